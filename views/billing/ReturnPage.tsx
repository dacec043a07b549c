import { useSelector } from '@xstate/react';
import type { ReactElement } from 'react';
import { Link, useSearchParams } from 'react-router-dom';
import { bindPayment } from '#actors/billing/payment.ts';
import type { PaymentInput } from '#machines/billing/payment.machine.ts';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { billingRefusals, spendRefusals } from '#protocol/billing/refusals.ts';
import { LATEST_ORDER, TOKENS_PATH } from '#protocol/billing/rules.ts';
import { useApp } from '../shell/useApp.ts';
import { Page } from '../shell/Page.tsx';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { Button, buttonClass } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { ErrorState } from '../ui/States.tsx';
import { BalanceLine } from './BalanceLine.tsx';
import { PaymentStatus } from './PaymentStatus.tsx';
import { t } from './texts.ts';

/** Why a checkout link can send its buyer here instead of to the biller. */
const REFUSALS = [
  accessRefusals.age_verification_required(),
  billingRefusals.earners_cannot_buy(),
  billingRefusals.no_biller(),
  spendRefusals.price_changed(),
];

function BuyAgain(): ReactElement {
  const app = useApp();
  return (
    <Button size="lg" onClick={() => app.openModal({ name: 'purchase' })}>
      {t('payment.retry')}
    </Button>
  );
}

function Payment(input: PaymentInput): ReactElement {
  const payment = useBoundActor(bindPayment, input);
  const isDeclined = useSelector(payment, (snapshot) => snapshot.hasTag('declined'));
  return (
    <>
      <div role="status">
        <PaymentStatus payment={payment} />
      </div>
      <BalanceLine />
      {isDeclined && <BuyAgain />}
    </>
  );
}

/** Where a biller sends the buyer. Anyone can write its parameters, so they only pick a text. */
export default function ReturnPage(): ReactElement {
  const [query] = useSearchParams();
  const refused = query.get('refused');
  const orderId = query.get('order_id') || LATEST_ORDER;
  const buyer = query.get('ans')?.startsWith('N') ? 'backDeclined' : 'back';

  return (
    <Page title={t('payment.title')}>
      <Card className="mx-auto flex max-w-md flex-col gap-4 p-5 sm:p-7">
        <h1 className="font-display text-2xl font-bold">{t('payment.title')}</h1>
        {refused === null ? (
          <Payment key={orderId} orderId={orderId} buyer={buyer} />
        ) : (
          <>
            <ErrorState
              title={t('payment.notOpened')}
              error={
                REFUSALS.find(({ code }) => code === refused) ?? billingRefusals.checkout_expired()
              }
            />
            <BuyAgain />
          </>
        )}
        <div className="grid grid-cols-2 gap-2">
          <Link to="/" className={buttonClass({ variant: 'secondary' })}>
            {t('payment.browse')}
          </Link>
          <Link to={TOKENS_PATH} className={buttonClass({ variant: 'secondary' })}>
            {t('payment.tokens')}
          </Link>
        </div>
        <p className="text-center text-xs text-muted">{t('payment.closeTab')}</p>
      </Card>
    </Page>
  );
}
