import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from '@playwright/test';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { startMediaMtx, type MediaMtx } from '../peers/mediamtx.ts';
import type { Bench } from './benchmark.ts';
import { encodeClock, rtmpOutput } from './clock-broadcast.ts';
import { call } from './http.ts';
import { startRealSite, theModelOf, type Person, type RealSite } from './real-site.ts';

const SETTLE_MS = 12_000;

/** One video-only encoding goes over RTMP to our site and to MediaMTX. The peer gets each frame first. */
export async function startTwinBroadcast(
  bench: Bench,
  { members = 1, peerConfig = {}, frameRate = 30 } = {},
): Promise<{ site: RealSite; peer: MediaMtx }> {
  const site = await startRealSite(bench, { members });
  const peer = await startMediaMtx(bench, peerConfig);
  const { obs } = await call(site, theModelOf(site), broadcastRoutes.settings, {});
  encodeClock(bench, [peer.rtmpUrl, `${obs.server}/${obs.stream_key}`].map(rtmpOutput), {
    hasSound: false,
    frameRate,
  });
  await sleep(SETTLE_MS);
  return { site, peer };
}

/** An empty page in which the site's first member is logged in. */
export async function memberPage(browser: Browser, { url, members }: RealSite): Promise<Page> {
  const context = await browser.newContext({ baseURL: url });
  const { cookies } = members[0] as Person;
  await context.addCookies(Object.entries(cookies).map(([name, value]) => ({ name, value, url })));
  return context.newPage();
}

export async function chooseTransport(page: Page, transport: 'webrtc' | 'hls'): Promise<void> {
  await page.getByRole('button', { name: 'Video settings' }).click();
  await page.getByRole('menuitemradio', { name: new RegExp(transport, 'i') }).click();
  await page.locator(`[data-transport=${transport}]`).waitFor();
}
