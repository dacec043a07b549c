import { expect, type Page } from '@playwright/test';

export const playerOf = (page: Page) => page.locator('[data-transport]');

export async function chooseTransport(page: Page, name: 'Automatic' | 'WebRTC' | 'HLS') {
  await page.getByRole('button', { name: 'Video settings' }).click();
  await page.getByRole('menuitemradio', { name }).click();
}

/** The frame count and a fingerprint of the pixels of the video that the player shows. */
function look(page: Page) {
  return playerOf(page).evaluate((player) => {
    const video = [...player.querySelectorAll('video')].find(({ style }) => style.opacity === '1');
    if (!video) return undefined;
    const context = new OffscreenCanvas(64, 36).getContext('2d');
    context.drawImage(video, 0, 0, 64, 36);
    return {
      transport: player.dataset.transport,
      frames: video.getVideoPlaybackQuality().totalVideoFrames,
      pixels: context
        .getImageData(0, 0, 64, 36)
        .data.reduce((hash, byte) => (hash * 31 + byte) | 0),
    };
  });
}

/** Waits until frames are really being decoded over a transport, and differ from each other. */
export async function expectMovingPicture(page: Page, transport: 'webrtc' | 'hls') {
  let looks = [];
  await expect
    .poll(
      async () => {
        const now = await look(page);
        const goesOn = now?.transport === transport && now.frames >= (looks.at(-1)?.frames ?? 0);
        looks = goesOn ? [...looks, now] : [];
        const pictures = new Set(looks.map(({ pixels }) => pixels)).size;
        return pictures >= 4 && now.frames - looks[0].frames >= 15 ? 'moving' : now;
      },
      { message: `a moving picture over ${transport}`, intervals: [200], timeout: 60_000 },
    )
    .toBe('moving');
}
