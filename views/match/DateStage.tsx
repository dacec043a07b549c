import clsx from 'clsx';
import { AlarmClock, Hourglass, Lock } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { ActorRefFrom, SnapshotFrom } from 'xstate';
import { newIdempotencyKey } from '#actors/shell/action.ts';
import type { speedDateMachine } from '#machines/match/speed-date.machine.ts';
import { FREE_SECONDS, type DateMatch } from '#protocol/match/speed-date.ts';
import { PerMinute } from '../shows/parts.tsx';
import { PayDialog } from '../shows/PayDialog.tsx';
import { PrivateTermsList } from '../shows/PrivateDialog.tsx';
import { t as showsText } from '../shows/texts.ts';
import { useSecondsSince } from '../shows/useShows.ts';
import { Button } from '../ui/Button.tsx';
import { Searching, Stage } from './Stage.tsx';
import { dateText } from './texts.ts';

const LAST_SECONDS = 10;

interface DateStageProps {
  snapshot: SnapshotFrom<typeof speedDateMachine>;
  send: ActorRefFrom<typeof speedDateMachine>['send'];
  /** What the search is called on this side. */
  searching: string;
  start: ReactNode;
}

/** A speed date as either side sees it. */
export function DateStage({ snapshot, send, searching, start }: DateStageProps): ReactElement {
  const { context } = snapshot;
  const { match, error } = context;
  const offer = match?.offer;

  function placeholder(): ReactNode {
    if (match) return snapshot.hasTag('timeUp') && <TimeUp match={match} />;
    if (!snapshot.hasTag('throttled')) return <Searching text={searching} />;
    return (
      <>
        <Hourglass className="size-8 text-accent-ink" />
        <p role="status">{dateText('throttled')}</p>
      </>
    );
  }

  return (
    <Stage
      kind="speed-date"
      isOn={snapshot.hasTag('on')}
      context={context}
      start={start}
      placeholder={placeholder()}
      onNext={({ block }) => send({ type: 'date.next', block })}
      onStop={() => send({ type: 'date.stop' })}
      action={
        offer && (
          <Button
            icon={Lock}
            className="@max-xl:w-full"
            disabled={!snapshot.hasTag('asking') && !snapshot.can({ type: 'offer.open' })}
            onClick={() => send({ type: 'offer.open' })}
          >
            {dateText('goPrivate')} <PerMinute price={offer.terms.tariff.pricePerMinute} />
          </Button>
        )
      }
    >
      {snapshot.hasTag('on') && <Timer match={match} />}
      {offer && snapshot.hasTag('asking') && (
        <PayDialog
          title={showsText('private.title', { name: match.displayName })}
          confirmLabel={dateText('accept')}
          needTokens={offer.tokensToStart}
          busy={snapshot.hasTag('busy')}
          error={error ?? undefined}
          onConfirm={() => send({ type: 'offer.accept', key: newIdempotencyKey() })}
          onClose={() => send({ type: 'offer.close' })}
        >
          <PrivateTermsList {...offer} />
        </PayDialog>
      )}
    </Stage>
  );
}

/** Runs on between the server's readings. */
const useSecondsLeft = (match: DateMatch | null): number =>
  Math.max(0, (match?.secondsLeft ?? 0) - useSecondsSince(match));

/** It keeps its room between dates, so that the buttons never move under the pointer. */
function Timer({ match }: { match: DateMatch | null }): ReactElement {
  const running = useSecondsLeft(match);
  const stopped = match?.timerExpired ? 0 : FREE_SECONDS;
  const seconds = match?.receiveLink ? running : stopped;
  const isLow = seconds <= LAST_SECONDS;
  return (
    <div className={clsx('flex items-center gap-3 text-sm', !match && 'invisible')}>
      <div className="h-2 flex-1 overflow-hidden rounded-full bg-soft">
        <div
          className={clsx(
            'h-full rounded-full ease-linear motion-safe:transition-[width] motion-safe:duration-1000',
            isLow ? 'bg-danger' : 'bg-accent',
          )}
          style={{ width: `${(100 * seconds) / FREE_SECONDS}%` }}
        />
      </div>
      <span
        role="timer"
        aria-label={dateText('timeLeft')}
        className={clsx('min-w-20 text-right font-semibold tabular-nums', isLow && 'text-danger')}
      >
        {showsText('seconds', { count: seconds })}
      </span>
    </div>
  );
}

function TimeUp({ match }: { match: DateMatch }): ReactElement {
  const values = { name: match.displayName, count: useSecondsLeft(match) };
  return (
    <>
      <AlarmClock className="size-8 text-accent-ink" />
      <p role="status" className="font-display text-xl font-bold">
        {dateText('timeUp')}
      </p>
      <p className="font-normal">{dateText(match.offer ? 'decide' : 'host.deciding', values)}</p>
    </>
  );
}
