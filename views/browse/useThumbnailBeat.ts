import { useEffect, useState } from 'react';
import { THUMBNAIL_REFRESH_MS } from '#protocol/browse/rules.ts';

const currentBeat = (): number => Math.floor(Date.now() / THUMBNAIL_REFRESH_MS);

/** A number that changes whenever newer thumbnails are worth fetching, and the tab is in view. */
export function useThumbnailBeat(): number {
  const [beat, setBeat] = useState(currentBeat);
  useEffect(() => {
    const tick = (): void => {
      if (!document.hidden) setBeat(currentBeat());
    };
    const timer = setInterval(tick, THUMBNAIL_REFRESH_MS);
    document.addEventListener('visibilitychange', tick);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', tick);
    };
  }, []);
  return beat;
}
