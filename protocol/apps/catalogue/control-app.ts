import * as z from 'zod/mini';
import { defineApp, whole } from '../app.ts';

/** It takes no tips. Its settings are the terms of a turn, which the toy's own chart sells. */
export const controlApp = defineApp({
  id: 72,
  slug: 'control-app',
  kind: 'module',
  needs: ['vibrate'],
  settings: z.object({
    pricePerMinute: whole(1, 10_000),
    maxMinutes: whole(1, 15),
    isInPublic: z.boolean(),
    isInPrivate: z.boolean(),
  }),
  example: { pricePerMinute: 60, maxMinutes: 3, isInPublic: true, isInPrivate: true },
  start: () => ({}),
  rows: () => [],
});
