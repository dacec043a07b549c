import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { canSpy } from '#protocol/shows/rules.ts';
import { TICKS_PER_MINUTE } from '#protocol/shows/ticks.ts';
import { Button } from '../ui/Button.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { Bar, Lines, MeterClock, PerMinute } from './parts.tsx';
import { PayDialog } from './PayDialog.tsx';
import { AddTokens } from './Private.tsx';
import { t } from './texts.ts';
import { useShow } from './useShows.ts';

export function SpyButton({ room }: { room: RoomRecord }): ReactNode {
  const [snapshot, send] = useShow('spy');
  if (!snapshot || !canSpy(room)) return null;
  return (
    <Button
      icon={Eye}
      aria-haspopup="dialog"
      busy={snapshot.hasTag('busy')}
      onClick={() => send({ type: 'spy.open' })}
    >
      {t(room.standing.isLegend ? 'spy.startFree' : 'spy.start')}
      {!room.standing.isLegend && <PerMinute price={room.userSetting.spy.pricePerMinuteInToken} />}
    </Button>
  );
}

export function SpyDialog({ room }: { room: RoomRecord }): ReactNode {
  const [snapshot, send] = useShow('spy');
  const quote = snapshot?.context.quote;
  if (!quote || !snapshot.hasTag('asking')) return null;
  const { seconds, cost_per_minute: price, startup_tip: tip } = quote;
  return (
    <PayDialog
      title={t('spy.title', { name: room.user.displayName })}
      confirmLabel={t('spy.confirm')}
      needTokens={seconds > 0 ? 0 : tip + Math.ceil(price / TICKS_PER_MINUTE)}
      busy={snapshot.hasTag('busy')}
      onConfirm={() => send({ type: 'spy.confirm' })}
      onClose={() => send({ type: 'spy.close' })}
    >
      <Lines
        lines={[
          seconds > 0 && [t('spy.preview'), t('seconds', { count: seconds })],
          [t('price'), price > 0 ? <PerMinute price={price} /> : t('spy.legend')],
          tip > 0 && [t('spy.tip'), <TokenAmount amount={tip} />],
        ]}
      />
      <p className="text-sm text-muted">
        {t('spy.about')} {price > 0 && t('private.billing')}
      </p>
    </PayDialog>
  );
}

export function SpyBar({ room }: { room: RoomRecord }): ReactNode {
  const [snapshot, send] = useShow('spy');
  if (!snapshot?.hasTag('watching')) return null;
  const meter = room.standing.session?.meter;
  const isLow = snapshot.hasTag('low');
  return (
    <Bar
      label={t('spy.spying')}
      icon={Eye}
      tone={isLow ? 'warning' : 'accent'}
      actions={
        <>
          {isLow && <AddTokens />}
          <Button
            size="sm"
            variant="danger"
            busy={snapshot.hasTag('busy')}
            onClick={() => send({ type: 'spy.stop' })}
          >
            {t('spy.stop')}
          </Button>
        </>
      }
    >
      <span className="font-semibold max-sm:sr-only">{t('spy.spying')}</span>
      {meter && <MeterClock meter={meter} />}
      {meter && <PerMinute price={meter.tariff.pricePerMinute} />}
      {isLow && (
        <span role="status" className="font-semibold">
          {t('spy.low')}
        </span>
      )}
    </Bar>
  );
}
