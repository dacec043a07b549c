import { useState, useSyncExternalStore, type RefObject } from 'react';

export interface FullScreen {
  isOn: boolean;
  /** The browser has no full screen for elements, as on an iPhone, so the frame covers the page. */
  coversPage: boolean;
  toggle: () => void;
}

function subscribe(onChange: () => void): () => void {
  document.addEventListener('fullscreenchange', onChange);
  return () => document.removeEventListener('fullscreenchange', onChange);
}

export function useFullScreen(frame: RefObject<HTMLElement | null>): FullScreen {
  const [coversPage, setCoversPage] = useState(false);
  const isNative = useSyncExternalStore(
    subscribe,
    () => frame.current !== null && document.fullscreenElement === frame.current,
  );

  function toggle(): void {
    if (isNative) void document.exitFullscreen();
    else if (coversPage || !document.fullscreenEnabled) setCoversPage(!coversPage);
    else frame.current?.requestFullscreen().catch(() => setCoversPage(true));
  }

  return { isOn: isNative || coversPage, coversPage, toggle };
}
