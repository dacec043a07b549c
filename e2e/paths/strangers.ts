import { expect, type Page } from '@playwright/test';
import type { Seen } from '#machines/testing/chart.ts';
import { demoRoutes } from '#protocol/demo/routes.ts';
import { inboxRoutes } from '#protocol/inbox/routes.ts';
import { pathOf, type Route } from '#protocol/route.ts';
import type { World } from './driver.ts';

export const MEMBER = 'demo_member';

/** Runs in the page. The path answers the camera's prompt, and decides when a closed link is noticed. */
function takeOverInPage() {
  const { mediaDevices } = navigator;
  const open = mediaDevices.getUserMedia.bind(mediaDevices);
  window.tracks = [];
  window.prompt = Promise.withResolvers();
  mediaDevices.getUserMedia = async (wanted) => {
    await window.prompt.promise;
    // Small, since two browsers encode and decode on one machine.
    const stream = await open({ ...wanted, video: { width: 160, height: 120, frameRate: 10 } });
    window.tracks.push(...stream.getTracks());
    return stream;
  };
  for (const { prototype } of [RTCPeerConnection, RTCDtlsTransport]) {
    prototype.addEventListener = function (type, listener, options) {
      const hear = (event) => window.isDeaf || listener(event);
      EventTarget.prototype.addEventListener.call(this, type, hear, options);
    };
  }
}

export const framesOf = (page: Page, name: string) =>
  page
    .getByLabel(`${name}’s camera`)
    .evaluate((video) => video.getVideoPlaybackQuality().totalVideoFrames);

interface Meeting {
  path: string;
  /** The call by which the page asks how things stand. */
  follows: Route;
  /** Who is in the second browser, where, and which button puts them in the queue. */
  other: { username: string; path: string; start: string };
}

/** A member whose chart the path drives, and a second person in a real browser of their own. */
export async function openStrangers(
  { site, openAs, openOther }: World,
  { other, ...own }: Meeting,
) {
  const otherTab = await site.client(MEMBER);
  const passTime = (seconds: number) =>
    otherTab.call(demoRoutes.advanceClock, { body: { seconds } });
  await otherTab.call(inboxRoutes.unblock, { params: { username: other.username } });
  // Twice, so that the last path's chat has ended and is then long enough ago.
  await passTime(90);
  await passTime(90);

  const page = await openAs(MEMBER);
  await page.addInitScript(takeOverInPage);
  // Every heartbeat reaches the server, but the page gets only the answers that the path is ready for.
  let isWanted = (_standing) => false;
  await page.route(`**${pathOf(own.follows)}`, async (held) => {
    const json = await held.fetch().then(
      (answer) => answer.json(),
      () => undefined,
    );
    if (json && isWanted(json)) await held.fulfill({ json });
  });
  await page.goto(own.path);

  let second: Page | undefined;
  const press = (on: Page, name: string) => on.getByRole('button', { name, exact: true }).click();

  return {
    ...{ page, otherTab, passTime },
    press: (name: string) => press(page, name),
    hearOnly: (wanted: typeof isWanted) => void (isWanted = wanted),
    /** The next closing of the camera's link goes unnoticed, so that the server's word comes first. */
    deafen: () => page.evaluate(() => void (window.isDeaf = true)),

    async start(name: string) {
      await page.evaluate(() => void (window.prompt = Promise.withResolvers()));
      await press(page, name);
    },
    camera: {
      'camera.opened': () => page.evaluate(() => window.prompt.resolve()),
      'camera.failed': () =>
        page.evaluate(() => {
          window.prompt.reject(new DOMException('No', 'NotAllowedError'));
          for (const track of window.tracks) track.dispatchEvent(new Event('ended'));
        }),
    },

    async otherJoins() {
      second = await openOther(other.username);
      await second.addInitScript(takeOverInPage);
      await second.goto(other.path);
      await second.evaluate(() => window.prompt.resolve());
      const joined = second.waitForResponse(/\/(next|request)$/);
      await press(second, other.start);
      expect((await joined).ok()).toBe(true);
    },
    otherLeaves: () => press(second!, 'Stop'),

    async expectPictures() {
      await expect.poll(() => framesOf(page, other.username)).toBeGreaterThan(2);
      await expect.poll(() => framesOf(second!, MEMBER)).toBeGreaterThan(2);
    },
    /** What both features promise: off means off, here and on the other person's screen. */
    async check({ shows, is, step }: Seen, isSending: boolean) {
      const isFilming = () =>
        page.evaluate(() => window.tracks.some(({ readyState }) => readyState === 'live'));
      await expect.poll(isFilming, 'the camera').toBe(shows('on') && !is('on.opening'));
      if (second && !isSending)
        await expect(second.getByLabel(`${MEMBER}’s camera`)).toHaveCount(0);
      await expect(page.getByText(/You are banned/)).toHaveCount(Number(shows('banned')));
      if (step.startsWith('camera.failed'))
        await expect(page.getByRole('alert').first()).toBeVisible();
    },
    async expectBlocked() {
      await expect
        .poll(async () => (await otherTab.call(inboxRoutes.list, {})).blockedList)
        .toMatchObject([{ username: other.username }]);
    },
  };
}
