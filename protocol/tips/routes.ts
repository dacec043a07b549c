import * as z from 'zod/mini';
import { balance } from '../billing/events.ts';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import { earnings } from './events.ts';
import { DEFAULT_TIP_TOKENS, MAX_TIP_TOKENS, TIP_COMMENT_LENGTH } from './rules.ts';

const AMOUNT = `expected a whole number of tokens from 1 to ${MAX_TIP_TOKENS}`;
const APP_DATA_LENGTH = 2000;

/** A choice within a room's app: a value, or a flat record or list of values. */
const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const appData = z
  .union([scalar, z.array(scalar), z.record(z.string(), scalar)], 'expected a value or flat record')
  .check(
    z.refine(
      (value) => JSON.stringify(value).length <= APP_DATA_LENGTH,
      `expected at most ${APP_DATA_LENGTH} characters of JSON`,
    ),
  );

export const tipRoutes = {
  send: route({
    method: 'POST',
    path: '/tip/:recipient',
    summary: 'Tips a model, live or not. The server sets `type`, whatever the caller sends.',
    access: 'member',
    limit: 'spend',
    idempotent: true,
    params: z.object({ recipient: z.string().check(z.maxLength(100)) }),
    body: z.object({
      amount: z._default(
        z.int(AMOUNT).check(z.gte(1, AMOUNT), z.lte(MAX_TIP_TOKENS, AMOUNT)),
        DEFAULT_TIP_TOKENS,
      ),
      comment: z.nullish(z.string().check(z.maxLength(TIP_COMMENT_LENGTH))),
      app_data: z.optional(appData),
      source_id: z.nullish(z.union([z.string().check(z.maxLength(100)), z.int()])),
      type: z.nullish(z.string().check(z.maxLength(100))),
      expected_price: z.nullish(z.number()),
    }),
    response: z.extend(ok, { tip_id: z.number(), balance }),
  }),
  earnings: route({
    method: 'GET',
    path: '/earnings',
    summary: "The caller's earnings today and in all, and their latest tips.",
    access: 'model',
    limit: 'read',
    response: z.extend(earnings, ok.shape),
  }),
};
