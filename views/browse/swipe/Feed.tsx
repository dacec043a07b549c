import { useSelector } from '@xstate/react';
import clsx from 'clsx';
import { ChevronDown, ChevronsUp, ChevronUp, MoonStar } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { bindSwipe } from '#actors/browse/swipe.ts';
import { playersOf } from '#machines/browse/swipe.machine.ts';
import { RoomProvider } from '../../room/RoomProvider.tsx';
import { useBoundActor } from '../../shell/useBoundActor.ts';
import { TipProvider } from '../../tips/TipButton.tsx';
import { buttonClass, IconButton } from '../../ui/Button.tsx';
import { EmptyState, ErrorState, LoadingState } from '../../ui/States.tsx';
import { t as home } from '../texts.ts';
import { CollectDialog } from './CollectDialog.tsx';
import { Overlay } from './Overlay.tsx';
import { Slide } from './Slide.tsx';
import { t } from './texts.ts';
import { useLibrary } from './useLibrary.ts';
import { useSwipeGestures } from './useSwipeGestures.ts';
import { useSwipeRooms, type Source } from './useSwipeRooms.ts';

interface FeedProps extends Source {
  startAt?: number;
  /** Read once. */
  onArrive?: (id: number) => void;
}

export function Feed({ startAt, onArrive, ...source }: FeedProps): ReactElement {
  const listing = useSwipeRooms(source, true);
  const { library, change, setFlag } = useLibrary();
  const [isLoud, setLoud] = useState(false);
  const feed = useBoundActor(
    () =>
      bindSwipe({
        onHide: (id) => change({ type: 'hide', id, isOn: true }),
        onArrive(id, isNearEnd) {
          if (isNearEnd) listing.send({ type: 'listing.more' });
          onArrive?.(id);
        },
      }),
    { current: startAt },
  );
  const snapshot = useSelector(feed, (current) => current);
  const { current, step } = snapshot.context;

  const playable = listing.live.filter(
    ({ id, status }) => status === 'online' && !library.hides.includes(id),
  );
  const ids = JSON.stringify(playable.map(({ id }) => id));
  // Again after each step, so that a room which stopped while it was watched is let go.
  useEffect(
    () => feed.send({ type: 'rooms.changed', ids: JSON.parse(ids) as number[] }),
    [feed, ids, step],
  );

  // A list of live rooms drops one that has stopped, and the viewer may still be in it.
  const [watched, setWatched] = useState(listing.live[0]);
  const roomOf = (wanted: number | undefined) =>
    [...listing.live, watched].find((room) => room?.id === wanted);
  const room = roomOf(current);
  if (room && room !== watched) setWatched(room);

  function move(by: 1 | -1): void {
    feed.send({ type: by > 0 ? 'swipe.next' : 'swipe.previous' });
    if (!library.flags.hasSeenHint) setFlag('hasSeenHint', true);
  }
  const { draggedPx, handlers } = useSwipeGestures(move);

  if (listing.isFailed)
    return (
      <ErrorState
        error={listing.error}
        title={home('failed')}
        onRetry={() => listing.send({ type: 'listing.retry' })}
      />
    );
  if (!room || !snapshot.hasTag('watching')) {
    if (listing.isLoading || playable.length > 0) return <LoadingState />;
    return (
      <EmptyState icon={MoonStar} title={t('nobody')} text={t('nobodyText')}>
        <Link to="/swipe/cams" className={buttonClass({ variant: 'secondary' })}>
          {t('allCams')}
        </Link>
      </EmptyState>
    );
  }

  const players = playersOf(snapshot.context);
  return (
    <div
      {...handlers}
      data-step={step}
      className="relative min-h-0 flex-1 touch-none overflow-clip bg-stage select-none"
    >
      {players.map((player) => {
        const shown = roomOf(player.id);
        const isCurrent = player.step === step;
        return (
          <div
            key={`${player.step} ${player.id}`}
            className={clsx(
              'absolute inset-0',
              draggedPx === 0 && 'transition-[translate] duration-250 ease-out',
            )}
            style={{ translate: `0 calc(${(player.step - step) * 100}% + ${draggedPx}px)` }}
          >
            {shown && <Slide room={shown} isCurrent={isCurrent} isAudible={isCurrent && isLoud} />}
          </div>
        );
      })}
      {!library.flags.hasSeenHint && players.length > 1 && (
        <p className="pointer-events-none absolute top-24 left-1/2 flex -translate-x-1/2 items-center gap-2 rounded-full bg-black/75 px-4 py-2 text-sm font-medium whitespace-nowrap">
          <ChevronsUp className="size-4" />
          {t('hint')}
        </p>
      )}
      <RoomProvider username={room.username}>
        <TipProvider
          recipient={room.username}
          displayName={room.displayName}
          startAmount={library.tipTokens}
        >
          <Overlay
            listed={room}
            isLoud={isLoud}
            setLoud={setLoud}
            send={(event) => feed.send(event)}
          />
        </TipProvider>
      </RoomProvider>
      <div className="absolute top-1/3 left-2 flex flex-col gap-2 pointer-coarse:sr-only">
        <IconButton
          variant="overlay"
          icon={ChevronUp}
          label={t('previous')}
          disabled={players.length < 3}
          onClick={() => move(-1)}
        />
        <IconButton
          variant="overlay"
          icon={ChevronDown}
          label={t('next')}
          disabled={players.length < 2}
          onClick={() => move(1)}
        />
      </div>
      {snapshot.hasTag('collecting') && (
        <CollectDialog room={room} onClose={() => feed.send({ type: 'collections.close' })} />
      )}
    </div>
  );
}
