import { expect, test } from 'vitest';
import { createPacer } from './pacer.ts';

const pace = createPacer((viewers) => viewers);

test('in a large room, the first line goes at once and those after it go together', async () => {
  expect(pace(500)).toBeUndefined();
  const gap = pace(500);
  expect(gap).toBeInstanceOf(Promise);
  expect(pace(500)).toBe(gap);
  expect(pace(501), 'another room').toBeUndefined();

  await gap;
  const next = pace(500);
  expect(next, 'it is still busy').toBeInstanceOf(Promise);
  expect(next).not.toBe(gap);
  await next;
  await expect.poll(() => pace(500), { interval: 250 }).toBeUndefined();
});

test('in a room of three, no line waits', () => {
  expect([pace(3), pace(3), pace(3)]).toEqual([undefined, undefined, undefined]);
});
