import { DAY, type Clock } from '#server/platform/clock.ts';

/** The UTC date, as the database stores days. */
export const dayOf = (clock: Clock, daysAgo = 0): string =>
  clock
    .date(-daysAgo * DAY)
    .toISOString()
    .slice(0, 10);

/** The date of this week's Monday. */
export const weekOf = (clock: Clock): string => dayOf(clock, (clock.date().getUTCDay() + 6) % 7);
