import { expect, test } from 'vitest';
import { nextShows } from './schedule.ts';

const times = (slot, zone, now) =>
  nextShows([slot], zone, Date.parse(now)).map(({ startMs, endMs }) =>
    [startMs, endMs].map((ms) => new Date(ms).toISOString().slice(5, 16)),
  );

test('a slot that runs past midnight still counts on the next morning', () => {
  const sundayNight = { day: 6, from: '23:00', to: '02:00' };
  expect(times(sundayNight, 'Asia/Tokyo', '2026-06-07T16:00Z')).toEqual([
    ['06-07T14:00', '06-07T17:00'],
  ]);
  expect(times(sundayNight, 'Asia/Tokyo', '2026-06-07T17:00Z')).toEqual([
    ['06-14T14:00', '06-14T17:00'],
  ]);
});

test('a slot keeps its local hour when the clocks change', () => {
  const monday = { day: 0, from: '20:00', to: '21:00' };
  expect(times(monday, 'Europe/Paris', '2026-03-23T12:00Z')).toEqual([
    ['03-23T19:00', '03-23T20:00'],
  ]);
  expect(times(monday, 'Europe/Paris', '2026-03-25T12:00Z')).toEqual([
    ['03-30T18:00', '03-30T19:00'],
  ]);
});
