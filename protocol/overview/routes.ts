import * as z from 'zod/mini';
import { lastDays } from '../ledger/inputs.ts';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';

const crowd = { viewers: z.number(), rooms: z.number() };

/** Now, and at the busiest minute of each of the last 24 hours, oldest first. */
const audience = z.object({ ...crowd, hours: z.array(z.object({ ...crowd, at: timestamp })) });
export type Audience = z.output<typeof audience>;

const takings = {
  payments: z.number(),
  sales_cents: z.number(),
  /** Refunds and chargebacks, on the day when they happened. */
  reversed_cents: z.number(),
};

/** The first screen of the staff console. Each role has its own half. */
export const overviewRoutes = {
  safety: route({
    method: 'GET',
    path: '/admin/safety/overview',
    summary: 'The audience, and how much waits for a moderator.',
    access: 'moderator',
    limit: 'read',
    response: z.extend(ok, {
      audience,
      waiting: z.object({
        cases: z.number(),
        uploads: z.number(),
        identities: z.number(),
        tickets: z.number(),
      }),
      overdue_cases: z.number(),
    }),
  }),
  money: route({
    method: 'GET',
    path: '/finance/overview',
    summary: 'The audience, revenue by day, and how much waits for finance staff.',
    access: 'finance',
    limit: 'read',
    query: lastDays,
    response: z.extend(ok, {
      audience,
      waiting: z.object({ payments: z.number(), payouts: z.number(), affiliates: z.number() }),
      from: z.string(),
      to: z.string(),
      days: z.array(z.object({ ...takings, day: z.string() })),
      buyers: z.number(),
      sign_ups: z.number(),
      /** Sales less reversals in as many days before the period. */
      earlier_cents: z.number(),
    }),
  }),
};
