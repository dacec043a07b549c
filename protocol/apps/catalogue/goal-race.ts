import * as z from 'zod/mini';
import { phrase } from '../../phrase.ts';
import { defineApp, label, listOf, tokens } from '../app.ts';

interface State {
  totals: number[];
  winner: number | null;
}

export const goalRace = defineApp({
  id: 56,
  slug: 'goal-race',
  kind: 'goal',
  settings: z.object({ target: tokens, lanes: listOf(z.object({ label }), 2, 4) }),
  example: { target: 300, lanes: [{ label: 'Jazz' }, { label: 'Disco' }] },
  start: ({ lanes }): State => ({ totals: lanes.map(() => 0), winner: null }),
  offers: ({ lanes }, { winner }) =>
    winner === null
      ? lanes.map(({ label }, lane) => ({ choice: `${lane}`, label, price: null }))
      : [],
  onTip({ target, lanes }, state, { choice, tokens }) {
    if (choice === undefined) return undefined;
    const lane = Number(choice);
    const totals = state.totals.with(lane, (state.totals[lane] ?? 0) + tokens);
    const hasWon = (totals[lane] ?? 0) >= target;
    return {
      state: { totals, winner: hasWon ? lane : null },
      says: hasWon ? [phrase`The race is won: ${lanes[lane]?.label}`] : [],
    };
  },
  rows: ({ target, lanes }, { totals }) =>
    lanes
      .map(({ label }, lane) => ({ label, total: totals[lane] ?? 0 }))
      .sort((a, b) => b.total - a.total)
      .map(({ label, total }) => [label, `${total} / ${target}`]),
});
