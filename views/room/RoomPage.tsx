import type { ReactElement } from 'react';
import { Navigate, useParams } from 'react-router-dom';
import { opponentName } from '#protocol/versus/rules.ts';
import { Page } from '../shell/Page.tsx';
import { ShowsProvider } from '../shows/ShowsProvider.tsx';
import { TipProvider } from '../tips/TipButton.tsx';
import { Skeleton } from '../ui/Skeleton.tsx';
import { PictureFirst } from './picture-first.tsx';
import { RoomFailure } from './RoomFailure.tsx';
import { RoomProvider } from './RoomProvider.tsx';
import { RoomScreen } from './RoomScreen.tsx';
import { t } from './texts.ts';
import { useRoom, useRoomChild } from './useRoom.ts';

export { warmUpPlayback as warmUp } from '#actors/stream/playback.ts';

function RoomSkeleton(): ReactElement {
  return (
    <div role="status" aria-label={t('loading')} className="flex min-h-0 flex-1 overflow-hidden">
      <div className="flex-1">
        <div className="aspect-video max-h-[calc(100dvh-13rem)] w-full bg-stage" />
        <div className="flex items-center gap-3 px-3 py-2 lg:px-5 lg:py-3">
          <Skeleton className="size-10 rounded-full! lg:size-12" />
          <div className="flex-1">
            <Skeleton className="h-4 w-40" />
            <Skeleton className="mt-2 h-3 w-1/2" />
          </div>
        </div>
      </div>
      <div className="w-88 border-l border-line bg-surface max-lg:hidden 2xl:w-104" />
    </div>
  );
}

function Room(): ReactElement {
  const { room, isFailed, error, retry } = useRoom();
  const chat = useRoomChild('chat');
  if (isFailed) return <RoomFailure error={error} retry={retry} />;
  return (
    <Page title={room?.user.displayName} layout="fill">
      {room && chat ? (
        <TipProvider recipient={room.user.username} displayName={room.user.displayName}>
          <ShowsProvider room={room}>
            <PictureFirst room={room}>
              <RoomScreen room={room} chat={chat} />
            </PictureFirst>
          </ShowsProvider>
        </TipProvider>
      ) : (
        <RoomSkeleton />
      )}
    </Page>
  );
}

export default function RoomPage(): ReactElement {
  const { username = '' } = useParams();
  if (/-ai$/i.test(username)) return <Navigate replace to={`/ai/${username}`} />;
  if (opponentName(username) !== username)
    return <Navigate replace to={`/${opponentName(username)}`} />;
  return (
    <RoomProvider username={username}>
      <Room />
    </RoomProvider>
  );
}
