import { expect, test } from 'vitest';
import { publicComment } from './rules.ts';
import { tipSoundFor } from './sounds.ts';

const ordinary = { easterEggSound: true, isWhitelabel: false };

test('a tip plays the sound of its level', () => {
  const levels = [1, 14, 15, 99, 100, 499, 500, 999, 1001].map((tokens) =>
    tipSoundFor(tokens, ordinary),
  );
  expect(levels).toEqual([1, 1, 2, 2, 3, 3, 4, 4, 5].map((level) => `level-${level}`));
});

test.each([9, 69, 169, 321, 420, 666, 777, 1000])(
  '%d has its own sound, where the room allows',
  (tokens) => {
    expect(tipSoundFor(tokens, ordinary)).toBe(`special-${tokens}`);
    expect(tipSoundFor(tokens, { ...ordinary, easterEggSound: false })).toMatch(/^level-/);
  },
);

test('a white-label has no special sound for 1000', () => {
  const sounds = [777, 1000].map((tokens) =>
    tipSoundFor(tokens, { ...ordinary, isWhitelabel: true }),
  );
  expect(sounds).toEqual(['special-777', 'level-5']);
});

test('the comment on something bought stays private', () => {
  const types = ['tip', 'media_purchase_credit', 'snapchat', 'private_message'];
  expect(types.map((type) => publicComment({ type, comment: 'hi' }))).toEqual(['hi', '', '', '']);
});
