import type { ReactElement } from 'react';
import { ErrorState, LoadingState } from '../ui/States.tsx';
import { t } from './texts.ts';
import { useRoom } from './useRoom.ts';

/** Stands in for a panel until the room is ready. */
export function RoomWait(): ReactElement {
  const { isFailed, error, retry } = useRoom();
  return isFailed ? (
    <ErrorState error={error} title={t('failed')} onRetry={retry} />
  ) : (
    <LoadingState label={t('loading')} />
  );
}
