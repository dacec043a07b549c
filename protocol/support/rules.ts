export const TOPICS = [
  'account',
  'idverification',
  'payments',
  'video',
  'broadcasting',
  'privacy',
  'other',
] as const;
export const TICKET_STATES = ['waiting', 'answered', 'solved', 'closed'] as const;
export type TicketState = (typeof TICKET_STATES)[number];

export const DEPARTMENTS = ['Support', 'Model Support'] as const;
/** Who is asking, so that staff can take those whom they know how to help. */
export const QUEUES = ['guest', 'unverified', 'verified', 'studio'] as const;

export const MAX_MESSAGE_LENGTH = 4000;
export const TICKETS_PER_PAGE = 25;

export interface ChatAsker {
  isModel: boolean;
  hasCard: boolean;
  country: string | null;
  /** The slug of their studio. */
  studio: string | undefined;
}

export interface ChatPolicy {
  isForAll: boolean;
  studios: string[];
  excludedStudios: string[];
  excludedCountries: string[];
}

/** Whether a logged-in user is offered the chat. Anyone can send a request. */
export function mayChat(asker: ChatAsker, policy: ChatPolicy): boolean {
  const { studio = '', country } = asker;
  if (!policy.isForAll && !asker.hasCard && !asker.isModel) return false;
  if (policy.studios.includes(studio)) return true;
  return (
    !policy.excludedCountries.includes(country ?? '') && !policy.excludedStudios.includes(studio)
  );
}
