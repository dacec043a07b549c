import clsx from 'clsx';
import { useCallback, useEffect, useEffectEvent, type ReactElement } from 'react';
import { lastSound } from '#actors/stream/sound.ts';
import type { ListedRoom } from '#protocol/browse/routes.ts';
import { PlayerStatus } from '../../stream/PlayerStatus.tsx';
import { usePlayer } from '../../stream/usePlayer.ts';
import { useLibrary } from './useLibrary.ts';

/** The short side of the picture, in pixels. */
const SD_SIDE = 360;

interface SlideProps {
  room: ListedRoom;
  isCurrent: boolean;
  isAudible: boolean;
}

/** One room's video. Out of sight it plays silently, so that a swipe lands on a moving picture. */
export function Slide({ room, isCurrent, isAudible }: SlideProps): ReactElement {
  const { quality, flags } = useLibrary().library;
  // The thumbnail's address changes with the stream, which is all that the player needs to know.
  const player = usePlayer({ username: room.username, streamName: room.thumbUrl, isSilent: true });
  const { screen, playback } = player;
  const mountScreen = useCallback((host: HTMLElement | null) => host?.append(screen), [screen]);

  const setVolume = useEffectEvent((volume: number) =>
    player.sendSound({ type: 'sound.setVolume', volume }),
  );
  useEffect(() => {
    if (!isAudible) return;
    setVolume(lastSound.read().volume);
    return () => setVolume(0);
  }, [isAudible]);

  const tune = useEffectEvent(() =>
    player.send({ type: 'playback.tune', tuning: { quality: SD_SIDE } }),
  );
  useEffect(() => {
    if (quality === 'sd') tune();
  }, [quality]);

  return (
    <div
      data-room={room.username}
      data-playing={playback.hasTag('playing')}
      data-transport={playback.context.transport ?? 'none'}
      inert={!isCurrent}
      className="@container relative size-full overflow-hidden"
    >
      {room.offlinePictureUrl && (
        <img
          src={room.offlinePictureUrl}
          alt=""
          className="absolute size-full object-cover opacity-25"
        />
      )}
      <div
        ref={mountScreen}
        className={clsx(
          'pointer-events-none absolute inset-0',
          flags.fillsScreen && '**:object-cover!',
        )}
      />
      {isCurrent && <PlayerStatus {...player} />}
    </div>
  );
}
