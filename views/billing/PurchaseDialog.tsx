import { useSelector } from '@xstate/react';
import type { ReactElement } from 'react';
import { bindPurchase, purchaseFacts, type PurchaseRequest } from '#actors/billing/purchase.ts';
import { chosenOf, linkOf } from '#machines/billing/choices.ts';
import { isQuickOneClick } from '#protocol/billing/rules.ts';
import { Refusal } from '#protocol/refusal.ts';
import { useApp } from '../shell/useApp.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { ErrorState, LoadingState } from '../ui/States.tsx';
import { BalanceLine } from './BalanceLine.tsx';
import { Barred, Declined } from './Declined.tsx';
import { CheckoutLink, Paid, PaymentStatus } from './PaymentStatus.tsx';
import { Shelf } from './Shelf.tsx';
import { t } from './texts.ts';

export default function PurchaseDialog({
  onClose,
  ...request
}: PurchaseRequest & { onClose: () => void }): ReactElement {
  const { needTokens, sellsMemberships } = request;
  const purchase = useBoundActor(
    (app) => bindPurchase(app, needTokens),
    purchaseFacts(useApp(), request),
  );
  const snapshot = useSelector(purchase, (current) => current);
  const { context } = snapshot;
  const { payment } = snapshot.children;
  const followed = useSelector(payment, (current) => current);
  const { shop, shortfall, error } = context;
  const chosen = chosenOf(context);

  const isChoosing = snapshot.hasTag('choosing') || snapshot.hasTag('charging');
  const isDeclined = snapshot.hasTag('declined') || Boolean(followed?.hasTag('declined'));
  const isUnanswered = ['charging', 'unsure'].includes(followed?.context.order?.status ?? '');
  const refusal = snapshot.hasTag('declined') && error instanceof Refusal ? error.details : {};
  const restart = (): void => purchase.send({ type: 'purchase.restart' });
  const switchBiller = { type: 'purchase.switchBiller' } as const;
  const usualTitle = sellsMemberships
    ? 'membership.title'
    : snapshot.hasTag('barred')
      ? 'barred.title'
      : 'buy';

  return (
    <Dialog
      title={t(isDeclined ? 'declined.title' : usualTitle)}
      description={isChoosing && shortfall > 0 && t('shop.short', { count: shortfall })}
      onClose={onClose}
    >
      {snapshot.hasTag('busy') && <LoadingState />}
      {snapshot.hasTag('failed') && (
        <ErrorState title={t('shop.failed')} error={error} onRetry={restart} />
      )}
      {isChoosing && (
        <Shelf
          context={context}
          isQuick={
            snapshot.hasTag('quick') ||
            (snapshot.hasTag('charging') &&
              context.isMobile &&
              chosen !== undefined &&
              isQuickOneClick(chosen))
          }
          isCharging={snapshot.hasTag('charging')}
          send={(event) => purchase.send(event)}
        />
      )}
      {isDeclined && (
        <Declined
          code={
            followed?.context.order?.decline_code ?? (refusal.decline_code as string | undefined)
          }
          shouldVerify={refusal.shouldVerify === true}
          onOtherBiller={snapshot.can(switchBiller) ? () => purchase.send(switchBiller) : undefined}
          onOtherCard={() => purchase.send({ type: 'purchase.checkout' })}
          onAdjust={restart}
        />
      )}
      <div role="status">
        {snapshot.hasTag('barred') && <Barred reason={shop?.declined_reason} />}
        {payment && !isDeclined && <PaymentStatus payment={payment} />}
        {snapshot.hasTag('paid') && chosen && <Paid {...chosen} />}
      </div>
      {snapshot.hasTag('paying') && !isDeclined && (
        <div className="flex flex-col gap-4">
          {!isUnanswered && <CheckoutLink link={linkOf(context)} />}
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
