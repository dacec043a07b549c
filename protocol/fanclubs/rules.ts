import * as z from 'zod/mini';

/** From the lowest up. */
export const FAN_LEVELS = ['supporter', 'insider', 'legend'] as const;
export type FanLevel = (typeof FAN_LEVELS)[number];
export const fanLevel = z.enum(FAN_LEVELS);

export const MEDIA_DISCOUNT_PERCENT: Record<FanLevel, number> = {
  supporter: 10,
  insider: 25,
  legend: 25,
};
export const MODEL_SHARE_PERCENT = 80;

/** Whether a fan at `level` may open what needs `needed`. A level includes those below it. */
export function reaches(level: FanLevel | null | undefined, needed: FanLevel): boolean {
  return !!level && FAN_LEVELS.indexOf(level) >= FAN_LEVELS.indexOf(needed);
}

/** A fan's price for the model's media. It rounds down, but a paid item never becomes free. */
export function discounted(price: number, level: FanLevel | null | undefined): number {
  if (!level || price === 0) return price;
  return Math.max(1, Math.floor((price * (100 - MEDIA_DISCOUNT_PERCENT[level])) / 100));
}

/** The same day and time some months later, in UTC, or the last day of a shorter month. */
export function monthsAfter(startMs: number, months: number): number {
  const date = new Date(startMs);
  const lastDay = new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months + 1, 0));
  return date.setUTCMonth(
    date.getUTCMonth() + months,
    Math.min(date.getUTCDate(), lastDay.getUTCDate()),
  );
}

export interface PaidMonth {
  /** What a whole month costs at the fan's level. */
  price: number;
  startedAtMs: number;
  months: number;
}

/** An upgrade costs the difference in price for what is left of the month, rounded up. */
export function upgradePrice(paid: PaidMonth, newPrice: number, nowMs: number): number {
  const start = monthsAfter(paid.startedAtMs, paid.months - 1);
  const end = monthsAfter(paid.startedAtMs, paid.months);
  const left = Math.min(1, Math.max(0, (end - nowMs) / (end - start)));
  return Math.max(0, Math.ceil((newPrice - paid.price) * left));
}
