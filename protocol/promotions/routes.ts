import * as z from 'zod/mini';
import { event } from '../event.ts';
import { defineRefusals } from '../refusal.ts';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';

export const MIN_CODE_LENGTH = 3;
export const DEFAULT_CODE = 'FREE_TOKENS';

export const wheelName = z.enum(['promo', 'vault']);
export type WheelName = z.output<typeof wheelName>;

const code = z
  .string()
  .check(
    z.trim(),
    z.toUpperCase(),
    z.minLength(MIN_CODE_LENGTH, `must have at least ${MIN_CODE_LENGTH} characters`),
    z.regex(/^[\w-]{0,40}$/, 'must be up to 40 letters, digits, - or _'),
  );
const count = (max: number) => z.int().check(z.gte(0), z.lte(max));

/** A prize's chance is its share of all the weights. */
export const prize = z.object({ tokens: count(10_000), weight: count(10_000).check(z.gte(1)) });
export type Prize = z.output<typeof prize>;

export const promoCode = z.object({
  code,
  tokens: count(10_000),
  spins: count(100),
  max_uses: z.nullable(count(10_000_000).check(z.gte(1))),
  expires_at: z.nullable(z.iso.datetime()),
  is_active: z.boolean(),
});
export type PromoCode = z.output<typeof promoCode>;

export const wheel = z.extend(ok, {
  spins: z.number(),
  prizes: z.array(prize),
  /** When the vault gives its next free spin. */
  next_at: z.nullable(timestamp),
  wins: z.array(z.object({ id: z.number(), tokens: z.number(), created_at: timestamp })),
});
export type Wheel = z.output<typeof wheel>;

export const spin = z.extend(ok, {
  index: z.number(),
  tokens: z.number(),
  on_hold: z.boolean(),
  spins: z.number(),
});
export type Spin = z.output<typeof spin>;

export const redemption = z.extend(ok, {
  tokens: z.number(),
  spins: z.number(),
  on_hold: z.boolean(),
});
export type Redemption = z.output<typeof redemption>;

export const promotionRefusals = defineRefusals({
  code_unknown: [404, 'This code is not valid, or no longer is.'],
  code_used: [409, 'You have already used this code.'],
  no_spins: [409, 'You have no spins left.'],
  promotion_over: [409, 'There are no free tokens to give at the moment. Try again later.'],
  earners_get_no_gifts: [403, 'Promotions are for members, not for models and applicants.'],
});

export const promotionEvents = {
  spins: event(
    'v3.promo_wheel_count',
    "The member's spins of the promo wheel changed.",
    z.object({ count: z.number() }),
  ),
};

const wheelParams = z.object({ wheel: wheelName });

export const promotionRoutes = {
  redeem: route({
    method: 'POST',
    path: '/billing/promo-code',
    summary: 'Redeems a code, once for each account.',
    access: 'member',
    limit: 'write',
    body: z.object({ code }),
    response: redemption,
  }),
  spins: route({
    method: 'GET',
    path: '/promo-wheel/spins',
    summary: "The caller's spins of the promo wheel, as `spins` and as `count`.",
    access: 'member',
    limit: 'read',
    response: z.extend(ok, { spins: z.number(), count: z.number() }),
  }),
  wheel: route({
    method: 'GET',
    path: '/wheels/:wheel',
    summary: "A wheel's prizes and odds, with the caller's spins and latest wins.",
    access: 'member',
    limit: 'read',
    params: wheelParams,
    response: wheel,
  }),
  spin: route({
    method: 'POST',
    path: '/wheels/:wheel/spin',
    summary: 'Uses a spin. The server draws the prize.',
    access: 'member',
    limit: 'spend',
    idempotent: true,
    params: wheelParams,
    response: spin,
  }),
  overview: route({
    method: 'GET',
    path: '/admin/promotions',
    summary: "The promo codes with their uses, and the wheels' prizes.",
    access: 'finance',
    limit: 'read',
    response: z.extend(ok, {
      codes: z.array(z.extend(promoCode, { uses: z.number() })),
      prizes: z.record(wheelName, z.array(prize)),
    }),
  }),
  saveCode: route({
    method: 'POST',
    path: '/admin/promotions/codes',
    summary: 'Adds or changes a promo code.',
    access: 'finance',
    limit: 'write',
    body: z.extend(promoCode, { isNew: z.boolean() }),
    response: ok,
  }),
  savePrizes: route({
    method: 'POST',
    path: '/admin/promotions/wheels/:wheel',
    summary: "Replaces a wheel's prizes. Without any, the wheel is off.",
    access: 'finance',
    limit: 'write',
    params: wheelParams,
    body: z.object({ prizes: z.array(prize).check(z.maxLength(12)) }),
    response: ok,
  }),
};
