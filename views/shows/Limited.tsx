import { Ticket } from 'lucide-react';
import type { ReactNode } from 'react';
import { newIdempotencyKey } from '#actors/shell/action.ts';
import type { LimitedOrder } from '#machines/shows/limited.machine.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { canBuyRecording, canBuyTicket } from '#protocol/shows/rules.ts';
import { useIsShutOut } from '../room/useRoom.ts';
import { Button, type ButtonLook } from '../ui/Button.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { Bar, Lines } from './parts.tsx';
import { PayDialog } from './PayDialog.tsx';
import { t } from './texts.ts';
import { useShow } from './useShows.ts';

const IS_OFFERED = { ticket: canBuyTicket, recording: canBuyRecording };

export function BuyButton({
  room,
  item,
  ...look
}: { room: RoomRecord; item: LimitedOrder['item'] } & ButtonLook): ReactNode {
  const [snapshot, send] = useShow('limited');
  const isShutOut = useIsShutOut();
  if (!snapshot || !room.limited || isShutOut || !IS_OFFERED[item](room)) return null;
  const order = { item, showId: room.limited.id, price: room.limited[`${item}_price`] };
  return (
    <Button
      aria-haspopup="dialog"
      onClick={() => send({ type: 'limited.open', order: { ...order, key: newIdempotencyKey() } })}
      {...look}
    >
      {t(`limited.buy.${item}`)} <TokenAmount amount={order.price} />
    </Button>
  );
}

export function LimitedDialog({ room: { limited, user } }: { room: RoomRecord }): ReactNode {
  const [snapshot, send] = useShow('limited');
  const order = snapshot?.context.order;
  if (!order || !snapshot.hasTag('asking')) return null;
  const isTicket = order.item === 'ticket';
  const lateMinutes = limited?.refund_joined_minute_before_end ?? 0;
  return (
    <PayDialog
      title={t(`limited.title.${order.item}`, { name: user.displayName })}
      description={limited?.limited_message}
      confirmLabel={t(`limited.buy.${order.item}`)}
      needTokens={order.price}
      busy={snapshot.hasTag('busy')}
      error={snapshot.context.error}
      onConfirm={() => send({ type: 'limited.confirm' })}
      onClose={() => send({ type: 'limited.close' })}
    >
      <Lines
        lines={[
          [t('price'), <TokenAmount amount={order.price} />],
          limited !== null && [t('limited.length'), t('minutes', { count: limited.minutes })],
        ]}
      />
      <p className="text-sm text-muted">
        {isTicket && limited?.state === 'running' && `${t('limited.underWay')} `}
        {t(`limited.promise.${order.item}`)}
        {isTicket && lateMinutes > 0 && ` ${t('limited.promiseLate', { count: lateMinutes })}`}
      </p>
    </PayDialog>
  );
}

/** While a show runs without the viewer, the offer is where the video would be. */
export function LimitedBar({ room }: { room: RoomRecord }): ReactNode {
  const [snapshot] = useShow('limited');
  const { limited, mode } = room;
  if (!limited || (limited.state === 'running' && mode !== 'limited')) return null;
  const isOn = limited.state === 'running';
  return (
    <Bar
      label={t('kinds.limited')}
      icon={Ticket}
      actions={
        <BuyButton
          room={room}
          size="sm"
          item={isOn ? 'recording' : 'ticket'}
          variant={isOn ? 'secondary' : 'primary'}
        />
      }
    >
      <span role="status" className="font-semibold">
        {t(isOn ? 'limited.on' : snapshot?.hasTag('holding') ? 'limited.holding' : 'limited.soon')}
      </span>
      <bdi className="min-w-0 truncate max-sm:hidden">{limited.limited_message}</bdi>
      <span>{t('limited.sold', { count: limited.tickets_sold })}</span>
      {limited.purchased_recording && <span>{t('limited.recordingYours')}</span>}
    </Bar>
  );
}
