import type { ReactElement } from 'react';
import type { ModalProps } from '../../shell/Modals.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Cards } from '../Cards.tsx';
import { LeftToday } from './LowLimitDialog.tsx';
import { t } from './texts.ts';

export default function PostPayVerifyDialog({
  onClose,
}: ModalProps<'postPayVerify'>): ReactElement {
  return (
    <Dialog
      title={t('postPay.verifyTitle')}
      description={t('postPay.verifyText')}
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
        <LeftToday />
        <Cards />
      </div>
    </Dialog>
  );
}
