import * as z from 'zod/mini';
import { phrase } from '../../phrase.ts';
import { defineApp, label, listOf, tokens } from '../app.ts';

/** How far each step is filled, when tips fill them in order. */
export function fillsOf(steps: { tokens: number }[], total: number): number[] {
  let before = 0;
  return steps.map(({ tokens }) =>
    Math.min(tokens, Math.max(0, total - (before += tokens) + tokens)),
  );
}

const stepsDone = (steps: { tokens: number }[], total: number): number =>
  fillsOf(steps, total).filter((fill, step) => fill === steps[step]?.tokens).length;

export const multiGoal = defineApp({
  id: 63,
  slug: 'multi-goal',
  kind: 'goal',
  settings: z.object({ steps: listOf(z.object({ label, tokens }), 2, 10) }),
  example: {
    steps: [
      { label: 'Lights down', tokens: 100 },
      { label: 'Feather boa', tokens: 200 },
      { label: 'The big number', tokens: 400 },
    ],
  },
  start: () => ({ total: 0 }),
  onTip({ steps }, state, tip) {
    const total = state.total + tip.tokens;
    const reached = steps.slice(stepsDone(steps, state.total), stepsDone(steps, total));
    return {
      state: { total },
      says: reached.map(({ label }) => phrase`${tip.name} reached a goal: ${label}`),
    };
  },
  rows({ steps }, { total }) {
    const done = stepsDone(steps, total);
    const fills = fillsOf(steps, total);
    const ahead = steps.map(({ label, tokens }, step): [string, string] => [
      label,
      `${fills[step]} / ${tokens}`,
    ]);
    return [['Goals reached', `${done} / ${steps.length}`], ...ahead.slice(done)];
  },
});
