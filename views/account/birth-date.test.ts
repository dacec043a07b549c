import { expect, it } from 'vitest';
import { birthYears, choose, dayCount, toText } from './birth-date.ts';

it('offers the years from 18 to 99 years ago', () => {
  const years = birthYears(2026);
  expect([years[0], years.at(-1), years.length]).toEqual([2008, 1927, 82]);
});

it('offers as many days as the month has', () => {
  const days = Array.from({ length: 12 }, (_, index) =>
    dayCount({ year: 1999, month: index + 1, day: 0 }),
  );
  expect(days).toEqual([31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]);
});

it.each([
  [1996, 29],
  [2000, 29],
  [1900, 28],
  [0, 29],
])('gives February of the year %i %i days', (year, days) => {
  expect(dayCount({ year, month: 2, day: 0 })).toBe(days);
});

it('clears a day that the new month or year does not have', () => {
  expect(choose({ month: 1, day: 31, year: 1990 }, { month: 4 }).day).toBe(0);
  expect(choose({ month: 2, day: 29, year: 0 }, { year: 1999 }).day).toBe(0);
  expect(choose({ month: 1, day: 30, year: 1990 }, { month: 4 }).day).toBe(30);
});

it('gives a value only when all three parts are chosen', () => {
  const date = { month: 3, day: 1, year: 2000 };
  expect(toText(date)).toBe('2000-03-01');
  for (const part of Object.keys(date)) expect(toText({ ...date, [part]: 0 })).toBe('');
});
