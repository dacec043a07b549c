import { useSelector } from '@xstate/react';
import { Lock, Ticket } from 'lucide-react';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { markPrivate } from '#actors/diagnostics/privates.ts';
import { endOwnPrivate, loadAudience, moveTicketShow } from '#actors/shows/calls.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { showEvents } from '#protocol/shows/events.ts';
import type { Receipt, Session } from '#protocol/shows/records.ts';
import { formatDuration } from '../../locales/format.ts';
import { useRoomActor, useRoomEvent } from '../../room/useRoom.ts';
import { useAction } from '../../shell/useAction.ts';
import { useApp } from '../../shell/useApp.ts';
import { useResource } from '../../shell/useResource.ts';
import { Button } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { Bar, MeterClock } from '../parts.tsx';
import { t } from '../texts.ts';
import { SplitBar } from '../TipSplit.tsx';
import { useSecondsSince } from '../useShows.ts';
import { IncomingRequest } from './IncomingRequest.tsx';
import { LastShow } from './RecentShows.tsx';

const CARD = 'md:rounded-card lg:px-3';

/** Who has a seat. The server speaks up whenever that changes. */
function useAudience(kind: Receipt['kind']) {
  const { data, reload } = useResource(loadAudience);
  useRoomEvent(showEvents.standing, reload);
  useRoomEvent(showEvents.state, reload);
  const names = data?.seats.filter((seat) => seat.kind === kind).map((seat) => seat.username) ?? [];
  return { data, reload, names };
}

const Names = ({ label, names }: { label: string; names: string[] }): ReactElement => (
  <span title={names.join(', ')} className="line-clamp-2 w-full text-xs">
    {label} {names.join(', ')}
  </span>
);

const Failure = ({ text }: { text: string | undefined }): ReactNode =>
  text && (
    <span role="alert" className="w-full font-semibold text-danger">
      {text}
    </span>
  );

function OwnPrivate({ session }: { session: Session }): ReactElement {
  useEffect(() => markPrivate(), []);
  const end = useAction(endOwnPrivate);
  const { names } = useAudience('spy');
  const isLive = useSelector(useRoomActor(), ({ context }) => context.streamName !== null);
  return (
    <Bar
      label={t('private.yours')}
      icon={Lock}
      className={CARD}
      actions={
        <Button size="sm" variant="danger" busy={end.isBusy} onClick={() => end.run()}>
          {t('private.end')}
        </Button>
      }
    >
      <span className="font-semibold">
        {t(session.state === 'running' ? 'history.private' : 'desk.starting', {
          name: session.username,
        })}
      </span>
      {session.meter && session.state === 'running' && <MeterClock meter={session.meter} />}
      {!isLive && session.meter?.state === 'waiting' && <span>{t('desk.goLive')}</span>}
      <Names label={t('desk.spies', { count: names.length })} names={names} />
      <Failure text={end.errorText} />
    </Bar>
  );
}

function OwnTicketShow({ show }: { show: NonNullable<RoomRecord['limited']> }): ReactElement {
  const [isEnding, setEnding] = useState(false);
  const move = useAction(moveTicketShow);
  const { data, reload, names } = useAudience('ticket');
  const isOn = show.state === 'running';
  const since = useSecondsSince(data);
  const seconds = (data?.seconds ?? 0) + (isOn ? since : 0);
  const toHalf = Math.max(0, show.minutes * 30 - seconds);
  const endLabel = t(isOn ? 'desk.endShow' : 'desk.callOff');

  return (
    <Bar
      label={t('kinds.limited')}
      icon={Ticket}
      className={CARD}
      actions={
        <div className="flex gap-1.5 max-sm:flex-col">
          {!isOn && (
            <Button size="sm" busy={move.isBusy} onClick={() => move.run('start')}>
              {t('desk.startShow')}
            </Button>
          )}
          <Button
            size="sm"
            variant={isOn ? 'danger' : 'secondary'}
            onClick={() => {
              reload();
              setEnding(true);
            }}
          >
            {endLabel}
          </Button>
        </div>
      }
    >
      <span className="font-semibold">{t(isOn ? 'limited.on' : 'desk.selling')}</span>
      {isOn && (
        <span role="timer" className="tabular-nums">
          {formatDuration(seconds)} / {formatDuration(show.minutes * 60)}
        </span>
      )}
      <Names label={t('desk.holders', { count: show.tickets_sold })} names={names} />
      <Failure text={move.errorText} />
      {isEnding && (
        <ConfirmDialog
          title={`${endLabel}?`}
          description={t(
            !isOn ? 'desk.callOffText' : toHalf > 0 ? 'desk.tooEarly' : 'desk.endText',
            {
              time: formatDuration(toHalf),
            },
          )}
          confirmLabel={endLabel}
          danger
          busy={move.isBusy}
          error={move.errorText}
          onConfirm={() => move.run('end')}
          onClose={() => setEnding(false)}
        />
      )}
    </Bar>
  );
}

/** Whatever paid show is asked for, on sale, running or just over in the model's own room. */
export function ShowBars({ room }: { room: RoomRecord }): ReactElement {
  const app = useApp();
  const { session } = room.standing;
  const say = (key: 'desk.missed' | 'desk.withdrawn' | 'desk.failed', name: string): void =>
    app.toast({ appearance: 'info', text: t(key, { name }), sticky: key === 'desk.missed' });
  useRoomEvent(showEvents.expired, ({ username, isWithdrawn }) =>
    say(isWithdrawn ? 'desk.withdrawn' : 'desk.missed', username),
  );
  useRoomEvent(showEvents.requestFailed, ({ username }) => say('desk.failed', username));
  return (
    <>
      {session?.state === 'requested' && <IncomingRequest key={session.id} session={session} />}
      {session && session.state !== 'requested' && <OwnPrivate session={session} />}
      {room.limited && <OwnTicketShow key={room.limited.id} show={room.limited} />}
      <SplitBar room={room} />
      <LastShow />
    </>
  );
}
