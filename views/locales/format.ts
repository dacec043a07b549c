import { currentLanguage } from './texts.ts';

/** An elapsed or remaining time, as H:MM:SS. */
export function formatDuration(seconds: number): string {
  const whole = Number.isFinite(seconds) ? Math.max(0, Math.floor(seconds)) : 0;
  const twoDigits = (part: number): string => String(part % 60).padStart(2, '0');
  return `${Math.floor(whole / 3600)}:${twoDigits(Math.floor(whole / 60))}:${twoDigits(whole)}`;
}

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(currentLanguage(), options);
}

/** An instant, in the visitor's time zone. */
export function formatDate(
  instant: string | number,
  options: Intl.DateTimeFormatOptions = { dateStyle: 'medium', timeStyle: 'short' },
): string {
  return new Date(instant).toLocaleString(currentLanguage(), options);
}

/** The time if it is today, and otherwise the day. */
export function formatMoment(instant: string): string {
  const isToday = new Date(instant).toDateString() === new Date().toDateString();
  return formatDate(instant, isToday ? { timeStyle: 'short' } : { month: 'short', day: 'numeric' });
}

/** From 0 to 100. */
export const formatPercent = (percent: number): string =>
  formatNumber(percent / 100, { style: 'percent' });
