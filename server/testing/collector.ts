import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { pathOf } from '#protocol/route.ts';
import { playRoutes } from '#protocol/stream/routes.ts';
import { numbersIn } from './numbered-video.ts';
import type { TestUser } from './site.ts';
import type { VideoTab } from './video-tabs.ts';
import { play } from './video.ts';

export type Path = 'webrtc' | 'hls' | 'rewind' | 'thumbnail';

export interface Collector {
  /** The frame numbers that have come by one path so far. */
  numbers: (path: Path) => Promise<number[]>;
}

const PAUSE_MS = 150;

/**
 * A viewer who takes all the video that the server will give them. They keep trying every token
 * that they ever held, count through file names without a playlist, and ask for a thumbnail of
 * every epoch in `epochNames`, which all of a test's collectors share.
 */
export function collect(
  viewer: TestUser,
  { model, tab, epochNames }: { model: TestUser; tab?: VideoTab; epochNames: Set<string> },
): Collector {
  const files: Record<string, Buffer[][]> = { hls: [], rewind: [], thumbnail: [] };
  const loops: Promise<void>[] = [];
  let isOver = false;
  onTestFinished(async () => void ((isOver = true), await Promise.all(loops)));

  function repeat(attempt: () => Promise<unknown>): void {
    const loop = async (): Promise<void> => {
      while (!isOver) if (!(await attempt().catch(() => false))) await sleep(PAUSE_MS);
    };
    loops.push(loop());
  }

  async function bytesOf(url: URL | string): Promise<Buffer | undefined> {
    const { pathname } = new URL(url, 'http://site');
    const response = await viewer.fetch(pathname);
    const bytes = Buffer.from(await response.arrayBuffer());
    return response.ok ? bytes : undefined;
  }

  function countThrough(path: Path, base: URL | string, kind: string): void {
    const video: Buffer[] = [];
    files[path]?.push(video);
    repeat(async () => {
      const name = video.length === 0 ? 'init0.mp4' : `${kind}${video.length - 1}.m4s`;
      const bytes = await bytesOf(new URL(name, base));
      return bytes && video.push(bytes);
    });
  }

  let held: { token: string; stream_name: string } | undefined;
  repeat(async () => {
    const record = await play(viewer, model, held?.token);
    if (record.token === held?.token) return;
    const { token, stream_name, hls_url } = (held = record);
    epochNames.add(stream_name);
    countThrough('hls', new URL('source/', hls_url), 'part');
    countThrough(
      'rewind',
      new URL(pathOf(playRoutes.rewindPlaylist, { params: { token } }), hls_url),
      'segment',
    );
  });

  repeat(async () => {
    for (const stream_name of epochNames) {
      const jpeg = await bytesOf(pathOf(playRoutes.thumbnail, { params: { stream_name } }));
      if (jpeg && !files.thumbnail?.some(([known]) => known?.equals(jpeg)))
        files.thumbnail?.push([jpeg]);
    }
  });

  let isWatching = false;
  repeat(async () => {
    if (!tab || (isWatching && !(await tab.seen()).isCut)) return;
    isWatching = false;
    await tab.watch(model.user.username);
    isWatching = true;
  });

  return {
    async numbers(path) {
      if (path === 'webrtc') return (await tab?.numbersShown()) ?? [];
      const videos = files[path]?.filter(({ length }) => length > 0) ?? [];
      return (await Promise.all(videos.map((video) => numbersIn(Buffer.concat(video))))).flat();
    },
  };
}
