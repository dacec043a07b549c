import type { ShowSummary } from '#protocol/shows/records.ts';
import { t } from '../texts.ts';

export function nameOfShow({ kind, username, audience: count }: ShowSummary): string {
  if (kind === 'limited') return t('history.limited', { count });
  return t(count > 0 ? 'history.spiedPrivate' : 'history.private', { name: username, count });
}
