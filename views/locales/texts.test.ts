import { expect, it } from 'vitest';
import { formatDuration } from './format.ts';
import { defineTexts } from './texts.ts';

const t = defineTexts('sample', {
  tipped: '{{name}} tipped for {{item}}',
  viewers_one: '{{count}} viewer',
  viewers_other: '{{count}} viewers',
});

it.each([`L'été 1/2 <3 & more`, '$t(sample:viewers_one)', '{{name}}', '{{item}}', '$& $1'])(
  'shows a user’s text %s exactly',
  (text) => {
    expect(t('tipped', { name: 'Ada', item: text })).toBe(`Ada tipped for ${text}`);
    expect(t('tipped', { name: text, item: 'tea' })).toBe(`${text} tipped for tea`);
  },
);

it('chooses the plural by the count', () => {
  expect([1, 2].map((count) => t('viewers', { count }))).toEqual(['1 viewer', '2 viewers']);
});

it.each([
  [0, '0:00:00'],
  [59.9, '0:00:59'],
  [3599, '0:59:59'],
  [3661, '1:01:01'],
  [360_000, '100:00:00'],
  [-5, '0:00:00'],
  [NaN, '0:00:00'],
])('shows %d seconds as %s', (seconds, text) => expect(formatDuration(seconds)).toBe(text));
