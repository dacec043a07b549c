import * as z from 'zod/mini';
import { phrase } from '../../phrase.ts';
import { defineApp, label, tokens } from '../app.ts';

interface State {
  total: number;
  largest: { name: string; tokens: number } | null;
}

export const tipGoal = defineApp({
  id: 1,
  slug: 'tip-goal',
  kind: 'goal',
  settings: z.object({ target: tokens, reward: label }),
  example: { target: 500, reward: 'A song of your choice' },
  start: (): State => ({ total: 0, largest: null }),
  onTip({ target, reward }, { total, largest }, { name, tokens }) {
    const isReached = total < target && total + tokens >= target;
    return {
      state: {
        total: total + tokens,
        largest: tokens > (largest?.tokens ?? 0) ? { name, tokens } : largest,
      },
      says: isReached ? [phrase`${name} reached the goal: ${reward}`] : [],
    };
  },
  rows: ({ target, reward }, { total, largest }) => [
    ['Goal', reward],
    ['Received', `${total} / ${target}`],
    ['Largest tip', largest ? `${largest.name} (${largest.tokens})` : '-'],
  ],
});
