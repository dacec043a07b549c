import type { Command } from '#actors/shell/action.ts';
import type { Loader } from '#actors/shell/resource.ts';
import type { MediaItem } from '#protocol/media/records.ts';
import { togetherRoutes, type Position, type SharedVideo } from '#protocol/together/routes.ts';

/** `heardAtMs` is by `performance.now()`, so that a wrong clock in this browser does not matter. */
export type HeardVideo = SharedVideo & { heardAtMs: number };

export const loadSharedVideo: Loader<HeardVideo | null, string> = async (app, username, signal) => {
  const { video } = await app.api(togetherRoutes.current, { params: { username }, signal });
  return video && { ...video, heardAtMs: performance.now() };
};

export const loadChoices: Loader<MediaItem[], string> = async (app, username, signal) =>
  (await app.api(togetherRoutes.choices, { params: { username }, signal })).videos;

export const chooseVideo: Command<{ username: string; media_id: number | null }> = (
  app,
  { username, media_id },
) => app.api(togetherRoutes.choose, { params: { username }, body: { media_id } });

export const moveVideo: Command<Position & { username: string }> = (app, { username, ...body }) =>
  app.api(togetherRoutes.move, { params: { username }, body });

/** Where the video should be now. */
export const secondsOf = ({ seconds, is_playing, heardAtMs, duration }: HeardVideo): number =>
  Math.min(duration, seconds + (is_playing ? (performance.now() - heardAtMs) / 1000 : 0));

const MAX_DRIFT_SECONDS = 1;

/** Holds a video element to the shared position, also after it has stalled. Gives its cleanup. */
export function keepInStep(element: HTMLVideoElement, shared: HeardVideo): () => void {
  function follow(): void {
    if (element.seeking || element.readyState < HTMLMediaElement.HAVE_METADATA) return;
    const seconds = Math.min(secondsOf(shared), element.duration);
    if (Math.abs(element.currentTime - seconds) > MAX_DRIFT_SECONDS) element.currentTime = seconds;
    if (!shared.is_playing) element.pause();
    // A browser that refuses is asked again at the next turn.
    else if (element.paused && !element.ended) element.play().catch(() => {});
  }
  follow();
  const timer = setInterval(follow, 500);
  return () => clearInterval(timer);
}
