import type { App, Unsubscribe } from '#actors/shell/app.ts';
import { trackingRoutes, type TrackedEvent } from '#protocol/tracking/routes.ts';
import { isWatchedStep } from '#protocol/tracking/rules.ts';
import { countEvent } from './calls.ts';

const REPORT_EVERY_MS = 60_000;
const DIALOGS: Record<string, TrackedEvent> = { signUp: 'sign_up_opened', purchase: 'shop_opened' };

function countThumbClicks(app: App, signal: AbortSignal): void {
  function count({ target }: MouseEvent): void {
    const card = target instanceof Element ? target.closest('a') : null;
    const thumbUrl = card?.querySelector<HTMLElement>('[data-thumb]')?.dataset.thumb;
    if (thumbUrl === undefined) return;
    app.api(trackingRoutes.thumbClick, { body: { thumbUrl }, keepalive: true }).catch(() => {});
  }
  document.addEventListener('click', count, { capture: true, signal });
}

function countVideoTime(app: App, signal: AbortSignal): void {
  const positions = new WeakMap<HTMLVideoElement, number>();
  let watchedMs = 0;
  function report(): void {
    if (watchedMs >= 1) countEvent(app, 'video_time', Math.floor(watchedMs));
    watchedMs = 0;
  }
  function add({ target: video }: Event): void {
    if (!(video instanceof HTMLVideoElement)) return;
    const step = 1000 * (video.currentTime - (positions.get(video) ?? video.currentTime));
    positions.set(video, video.currentTime);
    if (isWatchedStep(step)) watchedMs += step;
    if (watchedMs >= REPORT_EVERY_MS) report();
  }
  document.addEventListener('timeupdate', add, { capture: true, signal });
  document.addEventListener('visibilitychange', report, { signal });
}

export function trackStatistics(app: App): Unsubscribe {
  const stopping = new AbortController();
  countThumbClicks(app, stopping.signal);
  countVideoTime(app, stopping.signal);
  let shown: string | undefined;
  const dialogs = app.modals.subscribe(({ context: { modal } }) => {
    const event = modal?.name !== shown && DIALOGS[modal?.name ?? ''];
    shown = modal?.name;
    if (event) countEvent(app, event);
  });
  return () => {
    stopping.abort();
    dialogs.unsubscribe();
  };
}
