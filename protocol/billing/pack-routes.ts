import * as z from 'zod/mini';
import { membership } from '../account/user.ts';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';

/** Any audience but `everyone` makes a pack an offer, which a member can buy once. */
export const audience = z.enum(['everyone', 'first_purchase', 'top_spender', 'age_check']);
export type Audience = z.output<typeof audience>;

export const pack = z.object({
  id: z.string().check(z.regex(/^[\w-]{1,40}$/, 'must be up to 40 letters, digits, - or _')),
  tokens: z.int().check(z.gte(0), z.lte(100_000)),
  price_cents: z.int().check(z.gte(100, 'must be at least $1'), z.lte(1_000_000)),
  is_on_sale: z.boolean(),
  is_promoted: z.boolean(),
  membership,
  audience,
  /** Only visitors from these adverts see it. Empty is everyone. */
  advert_ids: z.array(z.string().check(z.minLength(1), z.maxLength(50))).check(z.maxLength(50)),
  perks: z.array(z.string().check(z.minLength(1), z.maxLength(120))).check(z.maxLength(10)),
});
export type Pack = z.output<typeof pack>;

export const packRoutes = {
  list: route({
    method: 'GET',
    path: '/admin/packs',
    summary: 'Every pack, offer and membership, with what is left of the promotion budget.',
    access: 'finance',
    limit: 'read',
    response: z.extend(ok, { packs: z.array(pack), promotion_left: z.number() }),
  }),
  save: route({
    method: 'POST',
    path: '/admin/packs',
    summary: 'Adds or changes a pack. Orders and running memberships keep their terms.',
    access: 'finance',
    limit: 'write',
    body: z.extend(pack, { isNew: z.boolean() }),
    response: ok,
  }),
  buyer: route({
    method: 'GET',
    path: '/admin/buyers/:username',
    summary: "A member's standing as a buyer.",
    access: 'finance',
    limit: 'read',
    params: z.object({ username: z.string().check(z.maxLength(100)) }),
    response: z.extend(ok, {
      total: z.number(),
      fraud_percent: z.number(),
      isSuperWhale: z.boolean(),
    }),
  }),
};
