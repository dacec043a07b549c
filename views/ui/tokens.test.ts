import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { placeholderFor } from './placeholders.ts';

const css = readFileSync(new URL('tokens.css', import.meta.url), 'utf8');

function luminance(token, theme) {
  const [light, dark = light] = new RegExp(`--${token}: (.*);`).exec(css)[1].match(/#\w{6}/g);
  const [red, green, blue] = { light, dark }[theme]
    .match(/\w\w/g)
    .map((hex) => parseInt(hex, 16) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

describe.each(['light', 'dark'])('the %s theme', (theme) => {
  const contrast = (...pair) => {
    const levels = pair.map((token) => luminance(token, theme) + 0.05);
    return Math.max(...levels) / Math.min(...levels);
  };
  const tones = ['success', 'danger', 'warning', 'info'];
  const grounds = ['canvas', 'surface', 'raised', 'soft'];

  it('has AA contrast for every text colour on every ground that it is meant for', () => {
    const pairs = [
      ...['ink', 'muted', 'accent-ink', ...tones].flatMap((ink) =>
        grounds.map((ground) => [ink, ground]),
      ),
      ...tones.flatMap((tone) => [tone, 'ink', 'accent-ink'].map((ink) => [ink, `${tone}-soft`])),
      ['accent-ink', 'accent-soft'],
      ['on-accent', 'accent'],
      ['on-accent', 'accent-hover'],
    ];
    expect(pairs.filter((pair) => !(contrast(...pair) >= 4.5))).toEqual([]);
  });

  it('outlines its inputs at 3:1', () => {
    expect(contrast('line-strong', 'surface')).toBeGreaterThanOrEqual(3);
  });
});

it.each([
  ['4:3', 80],
  ['16:9', 50],
  ['1:1', 50],
])('has blur placeholders at %s: %i', (ratio, count) => {
  const drawn = Array.from({ length: 2000 }, (_, seed) => placeholderFor(ratio, `room${seed}`));
  expect(new Set(drawn).size).toBe(count);
});
