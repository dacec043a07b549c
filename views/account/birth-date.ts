import { daysInMonth, MINIMUM_AGE_YEARS } from '#protocol/account/rules.ts';

const MAXIMUM_AGE_YEARS = 99;
const A_LEAP_YEAR = 2000;

/** Zero is a part that has not been chosen. Never a Date, which time zones would shift. */
export interface BirthDate {
  month: number;
  day: number;
  year: number;
}

export const countFromOne = (length: number): number[] =>
  Array.from({ length }, (_, index) => index + 1);

/** Youngest first. */
export function birthYears(thisYear: number): number[] {
  return countFromOne(MAXIMUM_AGE_YEARS - MINIMUM_AGE_YEARS + 1).map(
    (step) => thisYear - MINIMUM_AGE_YEARS + 1 - step,
  );
}

/** How many days to offer. What is not chosen yet rules nothing out. */
export function dayCount({ month, year }: BirthDate): number {
  return daysInMonth(year || A_LEAP_YEAR, month || 1);
}

/** A day that the month no longer has is cleared, not moved: the date must be the visitor's own. */
export function choose(date: BirthDate, part: Partial<BirthDate>): BirthDate {
  const chosen = { ...date, ...part };
  return chosen.day > dayCount(chosen) ? { ...chosen, day: 0 } : chosen;
}

/** YYYY-MM-DD, or nothing until all three parts are chosen. */
export function toText({ month, day, year }: BirthDate): string {
  if (!month || !day || !year) return '';
  return [year, month, day].map((part) => String(part).padStart(2, '0')).join('-');
}
