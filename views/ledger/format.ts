import { TOKENS_PER_DOLLAR } from '#protocol/billing/rules.ts';
import { formatDollars } from '../billing/dollars.ts';
import { formatDate } from '../locales/format.ts';
import { currentLanguage } from '../locales/texts.ts';

export const formatCents = (cents: number): string => formatDollars(cents / 100);

/** What tokens are worth at the accounting rate. */
export const formatWorth = (tokens: number): string => formatDollars(tokens / TOKENS_PER_DOLLAR);

/** A day or a month of a report, which is the same in every time zone. */
export const formatDay = (
  day: string,
  options: Intl.DateTimeFormatOptions = { dateStyle: 'medium' },
): string => formatDate(day, { ...options, timeZone: 'UTC' });

export const formatShortDate = (instant: string): string =>
  formatDate(instant, { dateStyle: 'medium' });

export const countryName = (code: string): string =>
  new Intl.DisplayNames(currentLanguage(), { type: 'region' }).of(code) ?? code;
