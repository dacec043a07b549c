import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contrast, isDarkEnough, isLightEnough, paletteOf } from './palette.ts';

const tokens = readFileSync(new URL('../../views/ui/tokens.css', import.meta.url), 'utf8');
const standard = (token, theme) =>
  new RegExp(`--${token}: (.*);`).exec(tokens)[1].match(/#\w{6}/g)[theme === 'dark' ? 1 : 0];

const colour = (min, max) =>
  fc
    .array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 })
    .map((channels) => `#${Buffer.from(channels).toString('hex')}`);

test.each(['light', 'dark'] as const)(
  'any colours that are accepted are readable when %s',
  (theme) => {
    const colours = fc.record({
      accent_color: colour(0, 255),
      light_color: colour(180, 255).filter(isLightEnough),
      dark_color: colour(0, 70).filter(isDarkEnough),
    });
    fc.assert(
      fc.property(colours, (chosen) => {
        const palette = paletteOf(chosen, theme);
        const inks = ['ink', 'muted', 'accent-ink', 'success', 'danger', 'warning', 'info'];
        const pairs = [
          ...inks.flatMap((ink) => ['canvas', 'surface', 'raised', 'soft'].map((on) => [ink, on])),
          ...['ink', 'muted', 'accent-ink'].map((ink) => [ink, 'accent-soft']),
          ...['accent', 'accent-hover'].map((on) => ['on-accent', on]),
        ];
        const ratio = ([ink, on]) => contrast(palette[ink] ?? standard(ink, theme), palette[on]);
        expect(pairs.filter((pair) => !(ratio(pair) >= 4.5))).toEqual([]);
      }),
      { numRuns: 300, seed: 1 },
    );
  },
);
