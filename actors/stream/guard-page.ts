import { releaseOn } from './connection.ts';

/** The part of the Navigation API that we use. Older browsers lack it. */
interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
}

/** Stops a phone from locking, which would cut the camera. A hidden page loses its lock. */
export function keepScreenAwake(signal: AbortSignal): void {
  function lock(): void {
    if (document.hidden || !('wakeLock' in navigator)) return;
    navigator.wakeLock
      .request('screen')
      .then((held) => releaseOn(signal, () => void held.release()))
      // A phone that is saving power says no, and the broadcast goes on without.
      .catch(() => {});
  }
  lock();
  document.addEventListener('visibilitychange', lock, { signal });
}

/** Holds back moves within the site for `onRequest`, and has the browser warn of the others. */
export function interceptLeaving(signal: AbortSignal, onRequest: (path: string) => void): void {
  function holdBack(event: Event, address: string): void {
    const { origin, pathname, search } = new URL(address);
    if (!event.cancelable || origin !== location.origin || pathname === location.pathname) return;
    event.preventDefault();
    onRequest(pathname + search);
  }

  function onClick(event: MouseEvent): void {
    const link = (event.target as Element).closest('a');
    const opensElsewhere = link?.target || event.ctrlKey || event.metaKey || event.shiftKey;
    if (link?.href && !opensElsewhere) holdBack(event, link.href);
  }

  function onNavigate(event: Event): void {
    const { destination } = event as NavigateEvent;
    if (destination.sameDocument) holdBack(event, destination.url);
  }

  addEventListener('beforeunload', (event) => event.preventDefault(), { signal });
  addEventListener('click', onClick, { capture: true, signal });
  (window as { navigation?: EventTarget }).navigation?.addEventListener('navigate', onNavigate, {
    signal,
  });
}
