import * as z from 'zod/mini';
import { MAX_MOTION_SECONDS, type Pattern } from '../../toys/rules.ts';
import { defineApp, listOf, tokens, whole } from '../app.ts';

export const SPECIALS = ['pulse', 'wave', 'fireworks', 'earthquake'] as const;
const LABELS = { pulse: 'Pulse', wave: 'Wave', fireworks: 'Fireworks', earthquake: 'Earthquake' };

const seconds = whole(1, MAX_MOTION_SECONDS);
/** 0 takes a pattern off sale. */
const price = whole(0, 100_000);

export const lovense = defineApp({
  id: 53,
  slug: 'lovense',
  kind: 'module',
  needs: ['vibrate'],
  rivalry: 'tipped toy',
  settings: z.object({
    levels: listOf(z.object({ from: tokens, strength: whole(1, 100), seconds }), 1, 8),
    ...{ pulse: price, wave: price, fireworks: price, earthquake: price },
    patternSeconds: seconds,
  }),
  example: {
    levels: [
      { from: 1, strength: 25, seconds: 3 },
      { from: 15, strength: 50, seconds: 10 },
      { from: 100, strength: 100, seconds: 30 },
    ],
    ...{ pulse: 111, wave: 122, fireworks: 133, earthquake: 144 },
    patternSeconds: 20,
  },
  start: () => ({}),
  offers: (settings) =>
    SPECIALS.filter((name) => settings[name] > 0).map((name) => ({
      choice: name,
      label: LABELS[name],
      price: settings[name],
    })),
  onTip(settings, state, { tokens, choice, isPlain }) {
    const run = (pattern: Pattern, strength: number, seconds: number) => ({
      state,
      act: { kind: 'move', motion: { pattern, strength, seconds, rotation: 0 } } as const,
    });
    const special = SPECIALS.find((name) =>
      isPlain ? settings[name] === tokens : name === choice,
    );
    if (special) return run(special, 100, settings.patternSeconds);
    const [level] = settings.levels
      .filter(({ from }) => from <= tokens)
      .sort((a, b) => b.from - a.from);
    return level && run('steady', level.strength, level.seconds);
  },
  rows: () => [],
});
