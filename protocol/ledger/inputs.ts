import * as z from 'zod/mini';

const DAY_MS = 86_400_000;
export const MAX_REPORT_DAYS = 366;

/** The day in UTC, as `2027-01-31`. Every report counts days so. */
export const dayOf = (instantMs: number): string => new Date(instantMs).toISOString().slice(0, 10);

export const daysAfter = (day: string, count: number): string =>
  dayOf(Date.parse(day) + count * DAY_MS);

export const countDays = ({ from, to }: Period): number =>
  (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;

const day = z.iso.date().check(z.regex(/^2/, 'expected a date from the year 2000 on'));

/** Both days count. */
export const period = z.object({ from: day, to: day }).check(
  z.refine(({ from, to }) => from <= to, {
    path: ['to'],
    error: 'must not be before the first day',
  }),
  z.refine((days) => !(countDays(days) > MAX_REPORT_DAYS), {
    path: ['to'],
    error: `a report covers at most ${MAX_REPORT_DAYS} days`,
  }),
);
export interface Period {
  from: string;
  to: string;
}

/** The days up to and including today, by the server's clock. */
export const lastDays = z.object({
  days: z._default(z.pipe(z.coerce.number(), z.int().check(z.gte(1), z.lte(MAX_REPORT_DAYS))), 30),
});

export const periodEnding = (nowMs: number, days: number): Period => ({
  from: daysAfter(dayOf(nowMs), 1 - days),
  to: dayOf(nowMs),
});

export const idParams = z.object({ id: z.pipe(z.coerce.number(), z.int().check(z.gte(1))) });

export const PER_PAGE = 25;
export const pageNumber = z._default(
  z.pipe(z.coerce.number(), z.int().check(z.gte(1), z.lte(1_000_000))),
  1,
);

/** Why staff did something. It is kept with the action. */
export const reason = z.string().check(z.trim(), z.minLength(3, 'give a reason'), z.maxLength(300));
