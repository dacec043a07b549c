import { Hourglass, Lock } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import type { Session } from '#protocol/shows/records.ts';
import { canRequestPrivate } from '#protocol/shows/rules.ts';
import { useIsShutOut } from '../room/useRoom.ts';
import { useIsWide } from '../room/useScreen.ts';
import { useApp } from '../shell/useApp.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Bar, MeterClock, PerMinute } from './parts.tsx';
import { t } from './texts.ts';
import { useSecondsSince, useShow } from './useShows.ts';

export function PrivateButton({ room }: { room: RoomRecord }): ReactNode {
  const [snapshot, send] = useShow('private');
  const isWide = useIsWide();
  const isShutOut = useIsShutOut();
  const isFree = snapshot && !snapshot.hasTag('waiting') && !snapshot.hasTag('running');
  if (!isFree || isShutOut || !canRequestPrivate(room)) return null;
  const discount = room.privateDiscount;
  return (
    <Button
      icon={Lock}
      variant="secondary"
      size={isWide ? 'md' : 'sm'}
      className={isWide ? 'h-11!' : undefined}
      aria-haspopup="dialog"
      onClick={() => send({ type: 'private.open' })}
    >
      {t('private.start')}
      <span className={isWide ? 'flex gap-2 max-xl:hidden' : 'flex gap-2'}>
        <PerMinute price={room.userSetting.private.pricePerMinuteInToken} />
        {discount && (
          <Badge tone="success">{t('private.off', { rate: discount.discountRate })}</Badge>
        )}
      </span>
    </Button>
  );
}

export function Countdown({ session }: { session: Session }): ReactElement {
  const count = Math.max(0, session.expiresInSeconds - useSecondsSince(session));
  return (
    <span role="timer" className="tabular-nums">
      {t('private.secondsLeft', { count })}
    </span>
  );
}

export function AddTokens(): ReactElement {
  const app = useApp();
  return (
    <Button size="sm" onClick={() => app.openModal({ name: 'purchase' })}>
      {t('addTokens')}
    </Button>
  );
}

export function PrivateBar({ room }: { room: RoomRecord }): ReactNode {
  const [snapshot, send] = useShow('private');
  const { session } = room.standing;
  if (!snapshot) return null;
  const stop = (label: string): ReactElement => (
    <Button
      size="sm"
      variant={snapshot.hasTag('running') ? 'danger' : 'secondary'}
      busy={snapshot.hasTag('busy')}
      onClick={() => send({ type: 'private.stop' })}
    >
      {label}
    </Button>
  );

  if (snapshot.hasTag('waiting')) {
    return (
      <Bar label={t('private.request')} icon={Hourglass} tone="info" actions={stop(t('cancel'))}>
        <span role="status" className="font-semibold">
          {t(session?.state === 'starting' ? 'private.accepted' : 'private.waiting', {
            name: room.user.displayName,
          })}
        </span>
        {session?.state === 'requested' && <Countdown session={session} />}
      </Bar>
    );
  }
  if (!snapshot.hasTag('running')) return null;
  const isLow = snapshot.hasTag('low');
  return (
    <Bar
      label={t('private.yours')}
      icon={Lock}
      tone={isLow ? 'warning' : 'accent'}
      actions={
        <>
          {isLow && <AddTokens />}
          {stop(t('private.end'))}
        </>
      }
    >
      <span className="font-semibold max-sm:sr-only">
        {t(session?.terms.isExclusive ? 'kinds.exclusive' : 'kinds.private')}
      </span>
      {session?.meter && <MeterClock meter={session.meter} />}
      {room.privateStats && <PerMinute price={room.privateStats.pricePerMinuteInToken} />}
      {isLow && <span className="font-semibold">{t('private.lowShort')}</span>}
    </Bar>
  );
}
