import { useSelector } from '@xstate/react';
import type { ReactElement } from 'react';
import { checkoutOrigin, leaveCheckoutTab } from '#actors/billing/checkout-tab.ts';
import { bindPayment } from '#actors/billing/payment.ts';
import { billingRefusals, spendRefusals } from '#protocol/billing/refusals.ts';
import { LATEST_ORDER } from '#protocol/billing/rules.ts';
import type { ModalProps } from '../shell/Modals.tsx';
import { useApp } from '../shell/useApp.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { ErrorState } from '../ui/States.tsx';
import { BalanceLine } from './BalanceLine.tsx';
import { Declined } from './Declined.tsx';
import { PaymentStatus } from './PaymentStatus.tsx';
import { t } from './texts.ts';

/** Why a checkout link can send its buyer back instead of to the biller. */
const REFUSALS = [
  ...(
    [
      'earners_cannot_buy',
      'no_biller',
      'checkout_open',
      'biller_unreachable',
      'offer_unavailable',
      'verification_required',
      'too_many_declines',
      'contact_support',
    ] as const
  ).map((code) => billingRefusals[code]()),
  ...(['price_changed', 'over_daily_limit', 'user_daily_limit', 'self_excluded'] as const).map(
    (code) => spendRefusals[code](),
  ),
];

type Props = ModalProps<'paymentReturn'>;

function Refused({ ans, onClose }: Props): ReactElement {
  const app = useApp();
  const shop = (): void => app.openModal({ name: 'purchase' });
  return (
    <Dialog title={t('declined.title')} onClose={onClose}>
      <Declined code={ans} onOtherCard={shop} onAdjust={shop} />
    </Dialog>
  );
}

function Followed(props: Props): ReactElement {
  const app = useApp();
  const { orderId = LATEST_ORDER, ans, onClose } = props;
  const payment = useBoundActor(bindPayment, {
    orderId,
    buyer: ans?.startsWith('N') ? 'backDeclined' : 'back',
  });
  const isDeclined = useSelector(payment, (snapshot) => snapshot.hasTag('declined'));
  if (isDeclined) return <Refused {...props} />;
  return (
    <Dialog title={t('payment.title')} onClose={onClose}>
      <div role="status">
        <PaymentStatus payment={payment} />
      </div>
      <div className="flex flex-col gap-4">
        <BalanceLine />
        <Button size="lg" onClick={checkoutOrigin() ? () => leaveCheckoutTab(app) : onClose}>
          {t(checkoutOrigin() ? 'payment.back' : 'shop.done')}
        </Button>
      </div>
    </Dialog>
  );
}

/** What a buyer sees on coming back from a biller. Only the server's word shows success. */
export default function ReturnDialog(props: Props): ReactElement {
  const { refused, ans, orderId, onClose } = props;
  if (refused !== undefined) {
    return (
      <Dialog title={t('payment.title')} onClose={onClose}>
        <ErrorState
          title={t('payment.notOpened')}
          error={
            REFUSALS.find(({ code }) => code === refused) ?? billingRefusals.checkout_expired()
          }
        />
      </Dialog>
    );
  }
  return ans?.startsWith('N') && !orderId ? <Refused {...props} /> : <Followed {...props} />;
}
