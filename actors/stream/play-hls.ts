import type HlsPlayer from 'hls.js/light';
import type { Viewing } from '#machines/stream/delivery.machine.ts';
import { releaseOn, type Connection } from './connection.ts';

/** How far a viewer may fall behind their usual distance from live before we jump. */
const MAX_DRIFT_SECONDS = 2.5;
const DRIFT_CHECK_MS = 1000;

/** Jumps forward after a hidden tab or a slow spell. `usualPosition` is where a newcomer starts. */
function stayLive({ grant, screen, signal }: Connection, usualPosition: () => number | null): void {
  if (grant.behindSeconds) return;
  const { video } = screen;
  const timer = setInterval(() => {
    if (document.hidden || video.seeking || video.played.length === 0) return;
    const position = usualPosition();
    if (position === null || position - video.currentTime < MAX_DRIFT_SECONDS) return;
    video.currentTime = position;
    screen.play();
  }, DRIFT_CHECK_MS);
  releaseOn(signal, () => clearInterval(timer));
}

/** An iPhone plays HLS by itself, inline, and ends its seekable range at the usual distance. */
function playNatively(connection: Connection, url: string): void {
  const { video } = connection.screen;
  video.src = url;
  stayLive(connection, () => {
    const { seekable } = video;
    return seekable.length > 0 ? seekable.end(seekable.length - 1) : null;
  });
}

export const loadHls = async (): Promise<typeof HlsPlayer> =>
  (await import('hls.js/light')).default;

async function playWithLibrary(connection: Connection, url: string): Promise<void> {
  const { screen, signal, fail } = connection;
  const Hls = await loadHls();
  const hls = new Hls({
    // Our parts are fragmented MP4 already, so a worker would have nothing to do.
    enableWorker: false,
    backBufferLength: 10,
    maxLiveSyncPlaybackRate: connection.grant.behindSeconds ? 1 : 1.1,
    // The first rendition is the model's own picture, which costs the server nothing to make.
    testBandwidth: false,
    abrEwmaDefaultEstimate: 10_000_000,
  });
  releaseOn(signal, () => hls.destroy());
  hls.on(Hls.Events.ERROR, (_, { fatal, response }) => {
    // Repeating a refused request cannot help, and the buffer must not play on.
    if (fatal || response?.code === 403) fail();
  });
  hls.attachMedia(screen.video);
  hls.loadSource(url);
  stayLive(connection, () => hls.liveSyncPosition);
}

function playlistOf({ stream, quality, behindSeconds }: Viewing): string {
  if (behindSeconds && stream.rewind_url) return `${stream.rewind_url}?behind=${behindSeconds}`;
  return `${stream.hls_url}${quality ? `?quality=${quality}` : ''}`;
}

/** Plays a broadcast over low-latency HLS. */
export async function playHls(connection: Connection): Promise<void> {
  const url = playlistOf(connection.grant);
  if ('MediaSource' in window) await playWithLibrary(connection, url);
  else playNatively(connection, url);
  connection.screen.play();
}
