import { formatDate } from '../locales/format.ts';

/** A calendar date, which no time zone may shift. */
export const formatDay = (date: string): string =>
  formatDate(date, { dateStyle: 'medium', timeZone: 'UTC' });
