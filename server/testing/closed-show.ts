import { expect } from 'vitest';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { collect, type Collector, type Path } from './collector.ts';
import type { TestSite, TestUser } from './site.ts';
import type { VideoBrowser } from './video-tabs.ts';
import { broadcastOf } from './video.ts';

const EVERY_PATH: Path[] = ['webrtc', 'hls', 'rewind', 'thumbnail'];

export interface ClosedShow {
  /** Live with numbered frames, and with the flag `dvr`. */
  model: TestUser;
  buyer: TestUser;
  /** The number of the newest frame that the camera has taken. */
  painted: () => number | Promise<number>;
  start: () => Promise<unknown>;
  end: () => Promise<unknown>;
}

export async function untilNewer(viewer: Collector, paths: Path[], than: number): Promise<void> {
  for (const path of paths) {
    const newest = async () => Math.max(...(await viewer.numbers(path)));
    await expect.poll(newest, { interval: 500, message: path }).toBeGreaterThan(than);
  }
}

/** Runs a paid show, and proves by the frames' own numbers who got which of them. */
export async function proveShowIsClosed(
  { site, chrome }: { site: TestSite; chrome: VideoBrowser },
  { model, buyer, painted, start, end }: ClosedShow,
): Promise<void> {
  const room = { model, epochNames: new Set<string>() };
  const stranger = await site.member();
  const outsider = collect(stranger, { ...room, tab: await chrome.openTab(stranger) });
  const insider = collect(buyer, { ...room, tab: await chrome.openTab(buyer) });
  const monitor = collect(model, room);
  const paintedWhenTold = async (audience: string): Promise<number> => {
    await expect.poll(() => broadcastOf(model)).toMatchObject({ audience, is_switching: false });
    return painted();
  };

  await untilNewer(outsider, EVERY_PATH, 0);
  await start();
  const startedAt = await paintedWhenTold('show');
  await untilNewer(insider, ['webrtc', 'hls'], startedAt + 15);
  await end();
  const endedAt = await paintedWhenTold('held');
  // Once the model's own monitor has a frame, it is no longer on its way to the server.
  const heldUntil = endedAt + 15;
  await untilNewer(monitor, ['hls'], heldUntil);
  await model.call(broadcastRoutes.backToPublic, {});
  await untilNewer(outsider, EVERY_PATH, heldUntil);

  for (const path of EVERY_PATH) {
    const since = async (viewer: Collector, from: number) =>
      (await viewer.numbers(path)).filter((number) => number > from && number <= heldUntil);
    expect(await since(outsider, startedAt), `the outsider's ${path}`).toEqual([]);
    expect(await since(insider, endedAt), `the buyer's ${path}`).toEqual([]);
    if (path === 'rewind' || path === 'thumbnail')
      expect(await since(insider, startedAt)).toEqual([]);
  }
}
