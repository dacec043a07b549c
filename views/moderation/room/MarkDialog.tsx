import type { ReactElement } from 'react';
import { Dialog } from '../../ui/Dialog.tsx';
import { t } from '../texts.ts';
import { MarkList } from './MarkList.tsx';
import { useRank } from './useRank.ts';

export default function MarkDialog({
  room,
  onClose,
}: {
  room: string;
  onClose: () => void;
}): ReactElement {
  return (
    <Dialog size="lg" title={t('list.title')} onClose={onClose}>
      <MarkList room={room} rank={useRank()} />
    </Dialog>
  );
}
