import { useSyncExternalStore, type CSSProperties } from 'react';

const SIDE_BY_SIDE = '(min-width: 64rem), (min-width: 40rem) and (orientation: landscape)';
/** Browser bars take less than this from the window, and keyboards more. */
const KEYBOARD_PX = 150;

function subscribe(onChange: () => void): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener('resize', onChange, { signal });
  visualViewport?.addEventListener('resize', onChange, { signal });
  visualViewport?.addEventListener('scroll', onChange, { signal });
  return () => listening.abort();
}

/** Whether the chat fits beside the video. */
export const useIsWide = (): boolean =>
  useSyncExternalStore(subscribe, () => matchMedia(SIDE_BY_SIDE).matches);

function heightAboveKeyboard(): number {
  if (!visualViewport || visualViewport.scale > 1.01) return 0;
  const covered = document.documentElement.clientHeight - visualViewport.height;
  return covered > KEYBOARD_PX ? visualViewport.height : 0;
}

/**
 * iOS lays its keyboard over the page and pans the page behind it. While it does, this gives the
 * style that pins an element to the part that is still visible.
 */
export function useAboveKeyboard(): CSSProperties | undefined {
  const height = useSyncExternalStore(subscribe, heightAboveKeyboard);
  const top = useSyncExternalStore(
    subscribe,
    () => heightAboveKeyboard() && visualViewport?.offsetTop,
  );
  if (!height) return undefined;
  const style = { position: 'fixed', insetInline: 0, zIndex: 35, top, height } as const;
  return { ...style, '--screen': `${height}px` } as CSSProperties;
}
