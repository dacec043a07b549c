import * as z from 'zod/mini';
import { phrase } from '../../phrase.ts';
import { MAX_MOTION_SECONDS, percent } from '../../toys/rules.ts';
import { defineApp, label, listOf, tokens, whole } from '../app.ts';

const seconds = whole(1, MAX_MOTION_SECONDS);
const ride = z.object({ label, tokens, strength: percent, rotation: percent, seconds });

export const motorbunny = defineApp({
  id: 69,
  slug: 'motorbunny',
  kind: 'module',
  needs: ['vibrate', 'rotate'],
  rivalry: 'tipped toy',
  settings: z.object({ rides: listOf(ride, 1, 8) }),
  example: {
    rides: [
      { label: 'Idle', tokens: 25, strength: 30, rotation: 0, seconds: 10 },
      { label: 'Carousel', tokens: 75, strength: 40, rotation: 80, seconds: 20 },
      { label: 'Full throttle', tokens: 200, strength: 100, rotation: 100, seconds: 30 },
    ],
  },
  start: () => ({}),
  offers: ({ rides }) =>
    rides.map(({ label, tokens }, ride) => ({ choice: `${ride}`, label, price: tokens })),
  onTip({ rides }, state, { name, choice }) {
    const chosen = rides.find((_, ride) => choice === `${ride}`);
    if (!chosen) return undefined;
    const { label, strength, rotation, seconds } = chosen;
    return {
      state,
      says: [phrase`${name} chose ${label}`],
      act: { kind: 'move', motion: { pattern: 'steady', strength, rotation, seconds } },
    };
  },
  rows: () => [],
});
