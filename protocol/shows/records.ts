import * as z from 'zod/mini';
import { timestamp } from '../schemas.ts';
import { ticketTerms } from './prices.ts';
import { meterReading, showEnd, tariff } from './ticks.ts';

const id = z.nullable(z.number());

export const rating = z.enum(['RATE_UP', 'RATE_DOWN', 'RATE_NO']);
export type Rating = z.output<typeof rating>;

/** What a viewer agrees to in asking for a private. */
export const privateTerms = z.object({
  tariff,
  isExclusive: z.boolean(),
  isRecorded: z.boolean(),
  preTip: z.number(),
  minimumMinutes: z.number(),
  /** Whether a viewer who leaves early still pays the minimum. */
  keepsMinimum: z.boolean(),
});
export type PrivateTerms = z.output<typeof privateTerms>;

/** A private or a spell of spying, as its viewer and the model know it. */
export const session = z.object({
  kind: z.enum(['private', 'spy']),
  /** The private's. */
  id: z.number(),
  state: z.enum(['requested', 'starting', 'running']),
  /** The viewer's. */
  username: z.string(),
  terms: privateTerms,
  /** Of a request, when this was sent. */
  expiresInSeconds: z.number(),
  meter: z.nullable(meterReading),
});
export type Session = z.output<typeof session>;

const ticketShow = z.extend(ticketTerms, {
  id: z.number(),
  state: z.enum(['selling', 'running']),
  tickets_sold: z.number(),
});

const tipSplit = z.object({
  id,
  mode: z.enum(['available', 'proposed', 'canceled', 'success']),
  /** A member who tips anonymously has an empty name. */
  splitters: z.array(z.string()),
  target_splitters: z.number(),
  remaining: z.number(),
  split_amount: z.number(),
});

/** What everyone in a room knows of its paid shows. */
export const showState = z.object({
  /** Null also when the buyer is invisible. */
  privateUsername: z.nullable(z.string()),
  privateExclusive: z.boolean(),
  ticketShow: z.nullable(ticketShow),
  tipSplit,
});
export type ShowState = z.output<typeof showState>;

/** One visitor's part in them. Each id counts only while that show or split is the room's. */
export const standing = z.object({
  /** For the model, the room's private. */
  session: z.nullable(session),
  /** The model and site moderators see every show without paying. */
  isOverseer: z.boolean(),
  /** The top level of the fan club spies free, and gets recordings free. */
  isLegend: z.boolean(),
  ticketShowId: id,
  recordingShowId: id,
  splitId: id,
});
export type Standing = z.output<typeof standing>;

/** The room record's fields for shows. All but the first two follow from those. */
export const showFields = {
  shows: showState,
  standing,
  privateUsername: z.nullable(z.string()),
  privateExclusive: z.boolean(),
  privateStats: z.nullable(
    z.object({ privatePrepaidTimeLeftSeconds: z.number(), pricePerMinuteInToken: z.number() }),
  ),
  /** What is left of it in the visitor's private, or else what a new private would get. */
  privateDiscount: z.nullable(
    z.object({
      /** In percent. */
      discountRate: z.number(),
      timeLeftInSecond: z.number(),
      privatePricePerMinuteInToken: z.number(),
    }),
  ),
  limited: z.nullable(
    z.extend(ticketShow, { purchased_ticket: z.boolean(), purchased_recording: z.boolean() }),
  ),
  tipSplit,
};

/** How a ticket was settled. All but `delivered` are refunds. */
export const ticketOutcome = z.enum([
  'delivered',
  'never_started',
  'cut_short',
  'joined_late',
  'removed',
]);
export type TicketOutcome = z.output<typeof ticketOutcome>;

export const ending = z.enum([...showEnd.options, ...ticketOutcome.options]);
export type Ending = z.output<typeof ending>;

const settled = {
  id: z.number(),
  startedAt: timestamp,
  /** Of video that was delivered. */
  seconds: z.number(),
  /** All that was charged. */
  tokens: z.number(),
  reason: ending,
};

/** What one viewer paid for one show. */
export const receipt = z.object({
  ...settled,
  kind: z.enum(['private', 'spy', 'ticket']),
  broadcaster: z.string(),
  username: z.string(),
  /** The part of `tokens` that was a pre-tip, a startup tip or a recording. */
  fee: z.number(),
  refundedTokens: z.number(),
  /** Prepaid time that was not used, and was refunded. */
  refundedSeconds: z.number(),
});
export type Receipt = z.output<typeof receipt>;

/** What one show brought its model, from all its viewers. */
export const showSummary = z.object({
  ...settled,
  kind: z.enum(['private', 'limited']),
  /** A private's buyer. */
  username: z.nullable(z.string()),
  /** Spies, or ticket holders. */
  audience: z.number(),
  earned: z.number(),
});
export type ShowSummary = z.output<typeof showSummary>;
