import { expect, test } from 'vitest';
import {
  atMost,
  interleave,
  median,
  mediansOf,
  mergeRows,
  ratioAtLeast,
  ratioAtMost,
} from './report.ts';

const measured = (ours, peer, name = 'delay') => ({
  name,
  unit: 'ms',
  ours,
  peer,
  peerName: 'plain',
});

test('a ratio is judged before it is rounded', () => {
  expect(ratioAtMost(0.6, measured(600, 1000))).toMatchObject({
    ratio: 0.6,
    target: 0.6,
    met: true,
  });
  expect(ratioAtMost(0.6, measured(600.001, 1000))).toMatchObject({ ratio: 0.6, met: false });
});

test('a floor is missed from below', () => {
  expect([
    ratioAtLeast(2, measured(20, 10)).met,
    ratioAtLeast(2, measured(19.999, 10)).met,
  ]).toEqual([true, false]);
});

test('sides take turns to go first, and their rounds give a median and a spread', async () => {
  let calls = 0;
  const next = async () => ++calls;
  const { ours, peer } = await interleave(3, { ours: next, peer: next });
  expect(mediansOf(ours, peer)).toEqual({
    ours: 4,
    peer: 3,
    spread: { ours: [1, 5], peer: [2, 6], rounds: 3 },
  });
});

test('a budget becomes a bound on the ratio', () => {
  expect(atMost(170, measured(170, 100))).toMatchObject({ target: 1.7, met: true });
  expect(atMost(170, measured(171, 100))).toMatchObject({ target: 1.7, met: false });
});

test('a measurement of nothing is an error, not a success', () => {
  expect(() => atMost(170, measured(0, 100))).toThrow('cannot be right');
  expect(() => ratioAtMost(0.6, measured(median([]), 100))).toThrow('cannot be right');
});

test('the median of an even number of samples lies between the middle two', () => {
  expect([median([100, 9, 20]), median([100, 9, 20, 30])]).toEqual([20, 25]);
});

test('fresh rows replace only their namesakes', () => {
  const row = (name, ours) => ratioAtMost(1, measured(ours, 10, name));
  expect(mergeRows([row('a', 1), row('b', 2)], [row('a', 3)])).toEqual([row('a', 3), row('b', 2)]);
});
