import type { Value } from './amounts.ts';
import { faultAt } from './read.ts';

export type DateOrder = 'day_first' | 'month_first';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const TIME = /(?:T|,?\s+)\d{1,2}:\d\d.*$/i;
/** Spreadsheets count days from here. */
const SERIAL_START = [1899, 12, 30] as const;

function dayFrom(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year < 100 ? 2000 + year : year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day
    ? date.toISOString().slice(0, 10)
    : undefined;
}

/** The day that a cell names if its day comes first, and if its month does. */
function readingsOf(cell: string): Record<DateOrder, string | undefined> {
  const both = (day: string | undefined) => ({ day_first: day, month_first: day });
  const text = cell.replace(TIME, '');
  const numbers = (pattern: RegExp): number[] | undefined =>
    pattern.exec(text)?.slice(1).map(Number);

  const yearFirst =
    numbers(/^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/) ?? numbers(/^(\d{4})(\d\d)(\d\d)(?:\d{6})?$/);
  if (yearFirst) return both(dayFrom(...(yearFirst as [number, number, number])));

  const [serial] = numbers(/^(\d{5})(?:[.,]\d+)?$/) ?? [];
  if (serial) {
    const [year, month, day] = SERIAL_START;
    return both(new Date(Date.UTC(year, month - 1, day + serial)).toISOString().slice(0, 10));
  }

  const month = MONTHS.findIndex((name) => new RegExp(`\\b${name}`, 'i').test(text)) + 1;
  const [dayOfMonth = 0, ofYear] = numbers(/^\D*(\d\d?)\D+(\d{4}|\d\d)$/) ?? [];
  if (month > 0 && ofYear !== undefined) return both(dayFrom(ofYear, month, dayOfMonth));

  const [first = 0, second = 0, year = 0] = numbers(/^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)$/) ?? [];
  // No country writes the month first with dots.
  if (text.includes('.')) return both(dayFrom(year, second, first));
  return { day_first: dayFrom(year, second, first), month_first: dayFrom(year, first, second) };
}

/**
 * A column of dates, as `2027-01-31`, without their times. `01/02/2027` is refused unless `order`
 * or another cell shows which number is the day.
 */
export function readDays(values: Value[], order?: DateOrder): string[] {
  const readings = values.map(({ text }) => readingsOf(text));
  const telling = readings.find((one) => !one.day_first !== !one.month_first);
  const known = order ?? (telling && (telling.day_first ? 'day_first' : 'month_first'));

  return values.map(({ line, text }, index) => {
    const { day_first, month_first } = readings[index] ?? {};
    if (!day_first && !month_first) throw faultAt(line, `"${text}" is not a date`);
    if (!known && day_first !== month_first) {
      throw faultAt(
        line,
        `"${text}" could be ${day_first} or ${month_first}. Say whether the day or the month comes first`,
      );
    }
    const day = known === 'month_first' ? month_first : day_first;
    if (!day) throw faultAt(line, `"${text}" is not a date with the ${known?.replace('_', ' ')}`);
    return day;
  });
}
