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
import type { Order } from '#protocol/billing/routes.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/States.tsx';
import { nameOfGoods } from './names.ts';
import { t } from './texts.ts';

const ICONS = {
  pending: Hourglass,
  declined: CreditCard,
  abandoned: TimerOff,
  review: SearchCheck,
  unknown: CircleHelp,
};
const UNPAID = Object.keys(ICONS) as (keyof typeof ICONS)[];

export function Paid(goods: Pick<Order, 'tokens' | 'membership'>): ReactElement {
  return (
    <EmptyState
      icon={CircleCheck}
      title={t('payment.paid')}
      text={
        goods.membership
          ? t('payment.member', { name: nameOfGoods(goods) })
          : t('payment.paidText', { count: goods.tokens })
      }
    />
  );
}

export function CheckoutLink({ link }: { link: string }): ReactElement {
  return (
    <a href={link} target="_blank" rel="noreferrer" className="link self-center text-sm">
      {t('payment.link')}
    </a>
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
  if (!status) return order && <Paid {...order} />;

  const isCharge = order?.status === 'unsure' || order?.status === 'charging';
  const waiting = buyer === 'away' && status === 'pending' ? 'away' : status;
  const wording = isCharge ? 'unsure' : waiting;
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
