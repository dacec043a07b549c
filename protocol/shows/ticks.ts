import * as z from 'zod/mini';

/** Video is billed in ticks of this many seconds, counted only while it is being delivered. */
export const TICK_SECONDS = 10;
export const TICKS_PER_MINUTE = 60 / TICK_SECONDS;
/** A show ends after this long without video reaching its viewer. */
export const SILENCE_SECONDS = 30;
/** How long, and how often in one show, a viewer may pause it to buy tokens. */
export const PAUSE = { seconds: 120, times: 3 };

export const showEnd = z.enum([
  'model_ended',
  'out_of_tokens',
  'unpublish',
  'user_ended',
  'user_left',
]);
export type ShowEnd = z.output<typeof showEnd>;

/** Prices are fixed when a show is asked for. */
export const tariff = z.object({
  pricePerMinute: z.number(),
  /** A lower price for the first ticks. */
  discount: z.optional(z.object({ pricePerMinute: z.number(), ticks: z.number() })),
});
export type Tariff = z.output<typeof tariff>;

/** What the first so many ticks cost together. It is rounded down once, never tick by tick. */
export function costOfTicks({ pricePerMinute, discount }: Tariff, ticks: number): number {
  const cheap = Math.min(ticks, discount?.ticks ?? 0);
  const sum = cheap * (discount?.pricePerMinute ?? 0) + (ticks - cheap) * pricePerMinute;
  return Math.floor(sum / TICKS_PER_MINUTE);
}

export const priceOfTick = ({ pricePerMinute, discount }: Tariff, tick: number): number =>
  discount && tick <= discount.ticks ? discount.pricePerMinute : pricePerMinute;

/** How many ticks, counted from the first, some tokens pay for. */
export function ticksFor({ pricePerMinute, discount }: Tariff, tokens: number): number {
  // The largest sum of prices that still rounds down to these tokens.
  const budget = (tokens + 1) * TICKS_PER_MINUTE - 1;
  const cheapSum = discount ? discount.ticks * discount.pricePerMinute : 0;
  if (discount && budget < cheapSum) return Math.floor(budget / discount.pricePerMinute);
  return (discount?.ticks ?? 0) + Math.floor((budget - cheapSum) / pricePerMinute);
}

/** Where the billing of one viewer stands. */
export const meterReading = z.object({
  id: z.number(),
  /** `free` is a preview, and `waiting` is before the first paid picture. */
  state: z.enum(['free', 'waiting', 'running', 'paused', 'ended']),
  tariff,
  /** Of paid video that has been delivered. */
  seconds: z.number(),
  ticks: z.number(),
  /** Charged so far, with any starting tip. */
  tokens: z.number(),
  /** Set aside and not yet charged. It is no longer in the balance. */
  heldTokens: z.number(),
  /** The pre-tip or startup tip. */
  fee: z.number(),
  prepaidSeconds: z.number(),
  freeSeconds: z.number(),
  pausesLeft: z.number(),
});
export type MeterReading = z.output<typeof meterReading>;

/** How much longer a balance keeps a show going, from the time of the reading. */
export function secondsAffordable(reading: MeterReading, balance: number): number {
  const { tariff, tokens, heldTokens, fee, seconds } = reading;
  return ticksFor(tariff, tokens + heldTokens + balance - fee) * TICK_SECONDS - seconds;
}
