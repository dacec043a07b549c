import { useSelector } from '@xstate/react';
import {
  CircleCheck,
  CircleHelp,
  CreditCard,
  Hourglass,
  SearchCheck,
  TimerOff,
} from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { ActorRefFrom } from 'xstate';
import type { paymentMachine } from '#machines/billing/payment.machine.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/States.tsx';
import { t } from './texts.ts';

const ICONS = {
  pending: Hourglass,
  declined: CreditCard,
  abandoned: TimerOff,
  review: SearchCheck,
  unknown: CircleHelp,
};
const UNPAID = Object.keys(ICONS) as (keyof typeof ICONS)[];

export function Paid({ tokens }: { tokens: number | undefined }): ReactElement {
  return (
    <EmptyState
      icon={CircleCheck}
      title={t('payment.paid')}
      text={t('payment.paidText', { count: tokens })}
    />
  );
}

/** Says where an order stands. Its parent is the live region, since success replaces it. */
export function PaymentStatus({
  payment,
}: {
  payment: ActorRefFrom<typeof paymentMachine>;
}): ReactNode {
  const snapshot = useSelector(payment, (current) => current);
  const { order, buyer } = snapshot.context;
  const status = UNPAID.find((tag) => snapshot.hasTag(tag));
  if (!status) return <Paid tokens={order?.tokens} />;

  const wording = status === 'pending' && buyer === 'away' ? 'away' : status;
  return (
    <EmptyState
      icon={ICONS[status]}
      title={t(`payment.${wording}`)}
      text={t(`payment.${wording}Text`, { id: order?.order_id })}
    >
      {status === 'abandoned' && (
        <Button variant="secondary" onClick={() => payment.send({ type: 'payment.check' })}>
          {t('payment.check')}
        </Button>
      )}
    </EmptyState>
  );
}
