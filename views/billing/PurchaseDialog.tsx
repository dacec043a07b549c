import { useSelector } from '@xstate/react';
import { CreditCard, ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { bindPurchase, purchaseFacts } from '#actors/billing/purchase.ts';
import { useApp } from '../shell/useApp.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { EmptyState, ErrorState, LoadingState } from '../ui/States.tsx';
import { BalanceLine } from './BalanceLine.tsx';
import { Packs } from './Packs.tsx';
import { Paid, PaymentStatus } from './PaymentStatus.tsx';
import { t } from './texts.ts';

interface PurchaseDialogProps {
  /** The whole price of whatever the member was about to do. */
  needTokens?: number;
  onClose: () => void;
}

export default function PurchaseDialog({ needTokens, onClose }: PurchaseDialogProps): ReactElement {
  const app = useApp();
  const purchase = useBoundActor(bindPurchase, purchaseFacts(app, needTokens));
  const snapshot = useSelector(purchase, (current) => current);
  const { shop, chosen, shortfall, error, isGuest } = snapshot.context;
  const { payment } = snapshot.children;
  const isChoosing = snapshot.hasTag('choosing');
  const restart = (): void => purchase.send({ type: 'purchase.restart' });

  return (
    <Dialog
      title={t('buy')}
      description={isChoosing && shortfall > 0 && t('shop.short', { count: shortfall })}
      onClose={onClose}
    >
      {snapshot.hasTag('busy') && <LoadingState />}
      {snapshot.hasTag('failed') && (
        <ErrorState title={t('shop.failed')} error={error} onRetry={restart} />
      )}
      {isChoosing && <Packs shop={shop} chosen={chosen} send={(event) => purchase.send(event)} />}
      <div role="status">
        {snapshot.hasTag('postPay') && (
          <EmptyState icon={CreditCard} title={t('shop.postPay')} text={t('shop.postPayText')} />
        )}
        {snapshot.hasTag('ageCheck') && (
          <EmptyState icon={ShieldCheck} title={t('shop.ageCheck')} text={t('shop.ageCheckText')}>
            {isGuest && (
              <Button onClick={() => app.openModal({ name: 'signUp', reason: 'purchase' })}>
                {t('shop.signUp')}
              </Button>
            )}
          </EmptyState>
        )}
        {snapshot.hasTag('barred') && (
          <EmptyState icon={CreditCard} title={t('shop.barred')} text={shop?.declined_reason} />
        )}
        {payment && <PaymentStatus payment={payment} />}
        {snapshot.hasTag('paid') && <Paid tokens={chosen?.tokens} />}
      </div>
      {snapshot.hasTag('paying') && (
        <div className="flex flex-col gap-4">
          <a
            href={chosen?.biller_link}
            target="_blank"
            rel="noreferrer"
            className="link self-center text-sm"
          >
            {t('payment.link')}
          </a>
          <Button variant="secondary" size="lg" onClick={restart}>
            {t('payment.restart')}
          </Button>
        </div>
      )}
      {snapshot.hasTag('paid') && (
        <div className="flex flex-col gap-4">
          <BalanceLine />
          <Button size="lg" autoFocus onClick={onClose}>
            {t(needTokens ? 'shop.continue' : 'shop.done')}
          </Button>
        </div>
      )}
    </Dialog>
  );
}
