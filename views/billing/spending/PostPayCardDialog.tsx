import type { ReactElement } from 'react';
import type { ModalProps } from '../../shell/Modals.tsx';
import { useApp } from '../../shell/useApp.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Cards } from '../Cards.tsx';
import { Owed } from './PostPay.tsx';
import { t } from './texts.ts';
import { useSpending } from './useSpending.ts';

export default function PostPayCardDialog({
  needTokens,
  onClose,
}: ModalProps<'postPayCard'>): ReactElement {
  const app = useApp();
  const spending = useSpending();
  return (
    <Dialog title={t('postPay.cardTitle')} description={t('postPay.cardText')} onClose={onClose}>
      <div className="flex flex-col gap-4">
        <Loaded resource={spending}>
          {({ postpay }) => <Owed postpay={postpay} reload={spending.reload} />}
        </Loaded>
        <Cards />
        <Button
          variant="secondary"
          size="lg"
          onClick={() => app.openModal({ name: 'purchase', needTokens, despitePostPay: true })}
        >
          {t('postPay.buyPack')}
        </Button>
      </div>
    </Dialog>
  );
}
