/** What a member can spend tokens on. Each is a type of transfer, and a source of earnings. */
export const SPEND_TYPES = [
  'tip',
  'tip_split',
  'private',
  'spy',
  'ticket',
  'cam2cam',
  'toy',
  'recording',
  'media',
  'fanclub',
  'order',
  'ai',
] as const;
export type SpendType = (typeof SPEND_TYPES)[number];

/** These move earnings to and from a payout. They change a balance, but not what was earned. */
export const PAYOUT_TYPES = ['payout', 'payout_returned'] as const;
