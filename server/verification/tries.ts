import type { Platform } from '#server/platform/index.ts';
import { recordSettings } from './settings.ts';

/** Counts one try at something that a provider bills, or that could serve to test stolen cards. */
export function countTry(
  { limiter, settings }: Platform,
  userId: number,
  what = 'check',
): Promise<void> {
  const count = settings(recordSettings).triesPerHour;
  return limiter.take(`verification:${what}:${userId}`, { count, seconds: 3600 });
}
