import { useApp } from '#views/shell/useApp.ts';
import { useIdentity } from '#views/shell/useIdentity.ts';

/** Whether this visitor has the ratings section. */
export function useHasRatings(): boolean {
  const { flagList } = useIdentity().user;
  return useApp().config().isRatingsEnabled || flagList.includes('DICK_RATINGS');
}
