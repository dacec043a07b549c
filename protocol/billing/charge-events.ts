import * as z from 'zod/mini';
import { event } from '../event.ts';

export const chargeEvents = {
  reUp: event(
    'v3.reUp.update',
    'An auto re-up was paid, or could not be.',
    z.object({ success: z.boolean(), tokens: z.number(), error: z.nullable(z.string()) }),
  ),
  oneClickError: event(
    'v3.epoch_oneclick_error',
    'A one-click purchase that had gone unanswered turned out to be declined.',
    z.object({ error: z.string() }),
  ),
};
