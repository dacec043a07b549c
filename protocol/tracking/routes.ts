import * as z from 'zod/mini';
import { lastDays } from '../ledger/inputs.ts';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import { DEVICE_FAULTS } from './rules.ts';

export const VISIT_EVENTS = ['page_view', 'sign_up_opened', 'shop_opened', 'video_time'] as const;
export const MAX_VIDEO_MS = 120_000;

const event = z.enum([...VISIT_EVENTS, ...DEVICE_FAULTS]);
export type TrackedEvent = z.output<typeof event>;

const count = { method: 'POST', access: 'anyone', limit: 'read', response: ok } as const;

export const trackingRoutes = {
  event: route({
    ...count,
    path: '/log/analytics',
    summary: "Adds an event to the day's total. Nothing about the caller is kept.",
    body: z.object({
      event,
      /** For `video_time`. */
      ms: z.optional(z.int().check(z.gte(1), z.lte(MAX_VIDEO_MS))),
    }),
  }),
  thumbClick: route({
    ...count,
    path: '/thumb-tracker/click',
    summary: "Counts a click on a live or an offline picture, under the caller's test variant.",
    body: z.object({ thumbUrl: z.string().check(z.maxLength(2000)) }),
  }),
  report: route({
    method: 'GET',
    path: '/admin/analytics',
    summary: 'The totals of a period. Video time is in milliseconds.',
    access: 'admin',
    limit: 'read',
    query: lastDays,
    response: z.extend(ok, {
      totals: z.record(z.string(), z.number()),
      /** Those who take no part in tests have no variant. */
      clicks: z.array(
        z.object({ variant: z.nullable(z.number()), live: z.number(), offline: z.number() }),
      ),
    }),
  }),
};
