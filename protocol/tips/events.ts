import * as z from 'zod/mini';
import { event } from '../event.ts';
import { timestamp } from '../schemas.ts';

/** A tip as its receiver sees it. */
export const earnedTip = z.object({
  id: z.number(),
  sender_name: z.string(),
  tokens: z.number(),
  /** The receiver's share, in tokens. It can be a fraction. */
  earned: z.number(),
  comment: z.string(),
  created_at: timestamp,
});
export type EarnedTip = z.output<typeof earnedTip>;

/** In tokens, with fractions. `today` covers `day`, which is a date in UTC. */
export const earnings = z.object({
  day: z.string(),
  today: z.number(),
  total: z.number(),
  /** Grows with every change, so that an older report never replaces a newer one. */
  version: z.number(),
  /** Newest first. */
  tips: z.array(earnedTip),
});
export type Earnings = z.output<typeof earnings>;

export const tipEvents = {
  received: event(
    'v3.tip.received',
    'Someone tipped in this room. `sender_name` is empty when `sender_invisible_mode` is 2.',
    z.object({
      tokens: z.number(),
      receiver_name: z.string(),
      sender_name: z.string(),
      sender_invisible_mode: z.number(),
      type: z.string(),
      comment: z.string(),
      id: z.number(),
      created_at: timestamp,
    }),
  ),
  earnings: event(
    'v3.earnings.update',
    "The model's new totals and the tips behind the change. Only the model gets it.",
    earnings,
  ),
};

export type ReceivedTip = z.output<typeof tipEvents.received.payload>;
