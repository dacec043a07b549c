import { useEffect, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { bindLimited } from '#actors/shows/limited.ts';
import { pauseWhileShopping } from '#actors/shows/pause.ts';
import { bindPrivate } from '#actors/shows/private.ts';
import { showRoomOf } from '#actors/shows/room.ts';
import { bindSpy } from '#actors/shows/spy.ts';
import { bindTipSplit } from '#actors/shows/tip-split.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useRoom, useRoomActor } from '../room/useRoom.ts';
import { useApp } from '../shell/useApp.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { LimitedDialog } from './Limited.tsx';
import { PrivateDialog } from './PrivateDialog.tsx';
import { RatingPrompt } from './RatingPrompt.tsx';
import { SpyDialog } from './Spy.tsx';
import { SplitDialog } from './TipSplit.tsx';
import { ShowsContext } from './useShows.ts';

interface ShowsProviderProps {
  room: RoomRecord;
  children: ReactNode;
}

function ForViewer({ room, children }: ShowsProviderProps): ReactElement {
  const [app, roomActor] = [useApp(), useRoomActor()];
  const [showRoom] = useState(() => showRoomOf(app, roomActor));
  useEffect(() => pauseWhileShopping(showRoom), [showRoom]);
  const input = { isGuest: !useIsLoggedIn() };
  const own = useBoundActor(() => bindPrivate(showRoom), input);
  const spy = useBoundActor(() => bindSpy(showRoom), input);
  const limited = useBoundActor(() => bindLimited(showRoom), input);
  const tipSplit = useBoundActor(() => bindTipSplit(showRoom), input);
  const actors = useMemo(
    () => ({ private: own, spy, limited, tipSplit }),
    [own, spy, limited, tipSplit],
  );
  return (
    <ShowsContext value={actors}>
      {children}
      <PrivateDialog room={room} />
      <SpyDialog room={room} />
      <LimitedDialog room={room} />
      <SplitDialog room={room} />
      {!input.isGuest && <RatingPrompt room={room} showRoom={showRoom} />}
    </ShowsContext>
  );
}

/** Holds the viewer's shows and their dialogs above the layout, which a turned phone changes. */
export function ShowsProvider(props: ShowsProviderProps): ReactNode {
  return useRoom().isStreamer ? props.children : <ForViewer {...props} />;
}
