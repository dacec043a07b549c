import { currentLanguage } from '../locales/texts.ts';
import { t } from './texts.ts';

const MINUTES_IN = [
  ['year', 525_600],
  ['month', 43_200],
  ['day', 1440],
  ['hour', 60],
  ['minute', 1],
] as const;

/** Such as "Last live 3 hours ago". */
export function lastLive(instant: string, nowMs = Date.now()): string {
  const minutes = (nowMs - Date.parse(instant)) / 60_000;
  const fit = MINUTES_IN.find(([, length]) => minutes >= length);
  const when = fit
    ? new Intl.RelativeTimeFormat(currentLanguage()).format(-Math.floor(minutes / fit[1]), fit[0])
    : t('justNow');
  return t('lastLive', { when });
}
