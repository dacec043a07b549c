import * as z from 'zod/mini';
import { phrase } from '../../phrase.ts';
import { defineApp, label, tokens, whole } from '../app.ts';

export const targetOfRound = (
  settings: { target: number; increase: number },
  done: number,
): number => settings.target + done * settings.increase;

export const autoReset = defineApp({
  id: 2,
  slug: 'auto-reset',
  kind: 'goal',
  settings: z.object({ target: tokens, increase: whole(0, 100_000), reward: label }),
  example: { target: 100, increase: 50, reward: 'A new hat' },
  start: () => ({ done: 0, progress: 0 }),
  onTip(settings, state, tip) {
    let { done } = state;
    let progress = state.progress + tip.tokens;
    while (progress >= targetOfRound(settings, done)) progress -= targetOfRound(settings, done++);
    const rounds =
      done === state.done + 1 ? phrase`round ${done}` : phrase`rounds ${state.done + 1} to ${done}`;
    return {
      state: { done, progress },
      says: done > state.done ? [phrase`${tip.name} finished ${rounds}: ${settings.reward}`] : [],
    };
  },
  rows: (settings, { done, progress }) => [
    ['Goal', settings.reward],
    [`Round ${done + 1}`, `${progress} / ${targetOfRound(settings, done)}`],
  ],
});
