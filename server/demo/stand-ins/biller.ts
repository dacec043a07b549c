import { randomInt } from 'node:crypto';
import formbody from '@fastify/formbody';
import Fastify, { type FastifyInstance } from 'fastify';
import { DECLINE_CODES } from '#protocol/billing/declines.ts';

/**
 * What follows an approval. `ask` reports the sale properly, `decline` refuses the payment anyway,
 * `late` reports after the buyer is back, `duplicate` reports five times at once, and `silent`
 * never reports. With `late` and `silent`, the charge of a saved card also gets no answer.
 */
export const BILLER_ANSWERS = [
  'ask',
  'decline',
  'late',
  'duplicate',
  'badly_signed',
  'wrong_amount',
  'silent',
] as const;
/** A card biller can also decline with any one code. */
export const CARD_ANSWERS = [...BILLER_ANSWERS, ...DECLINE_CODES] as const;

export type Form = Record<string, string | undefined>;

export interface BillerStandIn {
  /** The settings that point the real adapter here. */
  env: Record<string, string>;
  setAnswer: (answer: string) => void;
  /** Sends the late notices now. */
  catchUp: () => Promise<void>;
  close: () => Promise<void>;
}

export interface Stage extends Omit<BillerStandIn, 'env'> {
  http: FastifyInstance;
  answer: () => string;
  /** The code to refuse a payment with, if the buyer or the tester has chosen a refusal. */
  refusalOf: (choice: string | undefined) => string | undefined;
  /** Reports a sale as often, and as late, as the chosen answer says. */
  report: (notify: () => Promise<void>) => Promise<void>;
  listen: () => Promise<string>;
}

const LATE_MS = 8000;
const COPIES = 5;

export const newId = (): string => `${Date.now()}${randomInt(100_000, 1_000_000)}`;

/** The buyer goes back to the site whether or not the notice arrives. */
export async function post(url: string, init: RequestInit): Promise<void> {
  await fetch(url, { ...init, method: 'POST' }).then(
    (response) => response.text(),
    () => undefined,
  );
}

/** The demo answers to several names of the loopback address, and a login belongs to one. */
export function backTo(
  siteUrl: string,
  wanted: string,
  query: Record<string, string> = {},
): string {
  const { port } = new URL(siteUrl);
  const origins = ['localhost', '127.0.0.1', '[::1]'].map((name) => `http://${name}:${port}`);
  const url = new URL(origins.some((origin) => wanted.startsWith(`${origin}/`)) ? wanted : siteUrl);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return url.href;
}

/** What the billers' stand-ins have in common. */
export async function createStage(): Promise<Stage> {
  const http = Fastify({ forceCloseConnections: true });
  await http.register(formbody);
  const late = new Map<NodeJS.Timeout, () => Promise<void>>();
  let answer = 'ask';

  async function sendLate(timer: NodeJS.Timeout): Promise<void> {
    const notify = late.get(timer);
    clearTimeout(timer);
    late.delete(timer);
    await notify?.();
  }

  return {
    http,
    answer: () => answer,
    setAnswer: (next) => void (answer = next),
    listen: () => http.listen({ host: '127.0.0.1', port: 0 }),
    refusalOf(choice) {
      if (answer.startsWith('N')) return answer;
      return choice === 'approve' && answer !== 'decline' ? undefined : 'NDECLINED';
    },
    async report(notify) {
      if (answer === 'late') {
        const timer: NodeJS.Timeout = setTimeout(() => void sendLate(timer), LATE_MS);
        late.set(timer, notify);
      } else if (answer === 'duplicate') await Promise.all(Array.from({ length: COPIES }, notify));
      else if (answer !== 'silent') await notify();
    },
    catchUp: async () => void (await Promise.all([...late.keys()].map(sendLate))),
    async close() {
      for (const timer of late.keys()) clearTimeout(timer);
      await http.close();
    },
  };
}
