import type { ReactElement } from 'react';
import type { ModalProps } from '../shell/Modals.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Barred } from './Declined.tsx';
import { t } from './texts.ts';

export default function PurchaseDeclinedDialog({
  reason,
  onClose,
}: ModalProps<'purchaseDeclined'>): ReactElement {
  return (
    <Dialog title={t('barred.title')} onClose={onClose}>
      <Barred reason={reason} />
    </Dialog>
  );
}
