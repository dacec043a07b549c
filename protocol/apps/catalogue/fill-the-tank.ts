import * as z from 'zod/mini';
import { phrase } from '../../phrase.ts';
import { defineApp, label, tokens, whole } from '../app.ts';

interface State {
  /** As it was at `atMs`. */
  level: number;
  atMs: number;
  fills: number;
}

export const levelAt = (
  { leak }: { leak: number },
  { level, atMs }: State,
  nowMs: number,
): number => Math.max(0, level - (leak * Math.max(0, nowMs - atMs)) / 60_000);

export const fillTheTank = defineApp({
  id: 52,
  slug: 'fill-the-tank',
  kind: 'goal',
  settings: z.object({ capacity: tokens, leak: whole(1, 10_000), reward: label }),
  example: { capacity: 300, leak: 10, reward: 'Five minutes of dancing' },
  start: (_, nowMs): State => ({ level: 0, atMs: nowMs, fills: 0 }),
  onTip(settings, state, tip, { nowMs }) {
    const level = levelAt(settings, state, nowMs) + tip.tokens;
    // Rounded as the panel shows it, so that "20 to go" is true.
    if (Math.ceil(level) < settings.capacity) return { state: { ...state, level, atMs: nowMs } };
    return {
      state: { level: 0, atMs: nowMs, fills: state.fills + 1 },
      says: [phrase`${tip.name} filled the tank: ${settings.reward}`],
    };
  },
  rows: ({ capacity, leak, reward }, { level }) => [
    ['Full tank', reward],
    ['After the last tip', `${Math.ceil(level)} / ${capacity}`],
    ['Leak', `${leak} a minute`],
  ],
});
