import * as z from 'zod/mini';
import { lastDays, pageNumber, reason } from '../ledger/inputs.ts';
import { route } from '../route.ts';
import { ok, usernameParams } from '../schemas.ts';
import { affiliateState, affiliateTerms, listedAffiliate, referral, tally } from './records.ts';
import { CODE } from './rules.ts';

const read = { method: 'GET', access: 'member', limit: 'read' } as const;
const write = { method: 'POST', access: 'member', limit: 'write', response: ok } as const;

/** From the address of a link. An id that is nobody's code is no mistake: adverts have them too. */
const arrival = z.object({
  id: z.string().check(z.maxLength(200)),
  cmp: z.optional(z.string().check(z.maxLength(200))),
});
export type Arrival = z.output<typeof arrival>;

export const affiliateRoutes = {
  programme: route({
    ...read,
    access: 'anyone',
    path: '/affiliates',
    summary: "The programme's terms, and the caller's place in it.",
    response: z.extend(ok, {
      is_open: z.boolean(),
      terms: affiliateTerms,
      own: z.nullable(
        z.object({ code: z.string(), state: affiliateState, reason: z.nullable(z.string()) }),
      ),
    }),
  }),
  apply: route({
    ...write,
    path: '/affiliates/application',
    summary: 'Apply to be an affiliate. Finance staff decide.',
    body: z.object({
      code: z
        .string()
        .check(z.trim(), z.regex(CODE, 'use 3 to 30 letters, digits, - or _'), z.toLowerCase()),
      plan: z
        .string()
        .check(z.trim(), z.minLength(10, 'say where your links will be'), z.maxLength(500)),
    }),
  }),
  visit: route({
    ...write,
    access: 'anyone',
    path: '/affiliates/visit',
    summary: "Counts a guest's arrival by an affiliate's link. Nothing about the guest is kept.",
    body: arrival,
    response: z.extend(ok, { is_affiliate: z.boolean() }),
  }),
  claim: route({
    ...write,
    path: '/affiliates/claim',
    summary: 'Says whose link brought the caller. It counts once, within an hour of signing up.',
    body: arrival,
  }),
  statistics: route({
    ...read,
    path: '/affiliates/statistics',
    summary: "The caller's visits, sign-ups, sales and commission, by day and by campaign.",
    query: lastDays,
    response: z.extend(ok, {
      from: z.string(),
      to: z.string(),
      total: tally,
      days: z.array(z.extend(tally, { day: z.string() })),
      campaigns: z.array(z.extend(tally, { campaign: z.string() })),
      /** These two do not depend on the period. */
      clearing_cents: z.number(),
      owed_cents: z.number(),
    }),
  }),
  referrals: route({
    ...read,
    path: '/affiliates/referrals',
    summary: 'The members whom the caller brought, without their names, newest first.',
    query: z.object({ page: pageNumber }),
    response: z.extend(ok, { referrals: z.array(referral), total: z.number() }),
  }),
};

export const affiliateStaffRoutes = {
  list: route({
    ...read,
    access: 'finance',
    path: '/finance/affiliates',
    summary: 'Every affiliate, with those who wait for a decision first.',
    query: z.object({ page: pageNumber }),
    response: z.extend(ok, { affiliates: z.array(listedAffiliate), total: z.number() }),
  }),
  decide: route({
    ...write,
    access: 'finance',
    path: '/finance/affiliates/:username/decision',
    summary: 'Approve, reject, pause or resume an affiliate.',
    params: usernameParams,
    body: z.discriminatedUnion('decision', [
      z.object({ decision: z.enum(['approve', 'resume']) }),
      z.object({ decision: z.enum(['reject', 'pause']), reason }),
    ]),
  }),
  setPercent: route({
    ...write,
    access: 'finance',
    path: '/finance/affiliates/:username/percent',
    summary: "Set an affiliate's percentage of future payments.",
    params: usernameParams,
    body: z.object({ percent: z.int().check(z.gte(1), z.lte(50)) }),
  }),
};
