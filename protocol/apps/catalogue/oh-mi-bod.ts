import * as z from 'zod/mini';
import { defineApp, tokens, whole } from '../app.ts';

export const ohMiBod = defineApp({
  id: 50,
  slug: 'oh-mi-bod',
  kind: 'module',
  needs: ['vibrate'],
  rivalry: 'tipped toy',
  settings: z.object({
    tokensPerSecond: tokens,
    streakStep: whole(5, 100),
    streakSeconds: whole(5, 600),
  }),
  example: { tokensPerSecond: 2, streakStep: 20, streakSeconds: 30 },
  start: () => ({ streak: 0, untilMs: 0 }),
  onTip({ tokensPerSecond, streakStep, streakSeconds }, before, { tokens }, { nowMs }) {
    const seconds = Math.floor(tokens / tokensPerSecond);
    if (seconds === 0) return undefined;
    const streak = (nowMs <= before.untilMs ? before.streak : 0) + 1;
    const strength = Math.min(100, streak * streakStep);
    return {
      state: { streak, untilMs: nowMs + streakSeconds * 1000 },
      act: { kind: 'move', motion: { pattern: 'steady', strength, seconds, rotation: 0 } },
    };
  },
  rows: () => [],
});
