import clsx from 'clsx';
import { useCallback, type ReactElement } from 'react';
import { usePlayer } from '../stream/usePlayer.ts';

/** Silent live video without controls, which stays invisible until it plays. */
export default function Preview({ username }: { username: string }): ReactElement {
  const { screen, playback } = usePlayer({ username, streamName: null, isSilent: true });
  const mountScreen = useCallback((host: HTMLElement | null) => host?.append(screen), [screen]);
  return (
    <div
      ref={mountScreen}
      aria-hidden
      className={clsx(
        'pointer-events-none absolute inset-0 transition-opacity duration-300 [&_video]:object-cover!',
        !playback.hasTag('playing') && 'opacity-0',
      )}
    />
  );
}
