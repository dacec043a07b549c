import * as z from 'zod/mini';
import { phrase } from '../../phrase.ts';
import { defineApp, tokens, whole } from '../app.ts';

interface State {
  rings: number;
  quietUntilMs: number | null;
}

const MAX_PRICE = 100_000;

export const disturbSleep = defineApp({
  id: 75,
  slug: 'disturb-sleep',
  kind: 'module',
  needs: ['chime'],
  settings: z.object({
    price: tokens,
    priceRise: whole(0, 10_000),
    seconds: whole(1, 15),
    quietMinutes: whole(10, 720),
  }),
  example: { price: 100, priceRise: 50, seconds: 5, quietMinutes: 30 },
  start: (): State => ({ rings: 0, quietUntilMs: null }),
  offers({ price: first, priceRise }, { rings, quietUntilMs }) {
    const price = Math.min(first + rings * priceRise, MAX_PRICE);
    return quietUntilMs === null ? [{ choice: 'ring', label: 'Ring the chime', price }] : [];
  },
  onTip({ seconds, quietMinutes }, { rings }, { name, choice }, { nowMs }) {
    if (!choice) return undefined;
    return {
      state: { rings: rings + 1, quietUntilMs: nowMs + quietMinutes * 60_000 },
      says: [phrase`${name} rang the chime`],
      act: { kind: 'chime', seconds },
    };
  },
  dueAt: (_, { quietUntilMs }) => quietUntilMs ?? undefined,
  onDue: (_, state) => ({ state: { ...state, quietUntilMs: null } }),
  rows: () => [],
});
