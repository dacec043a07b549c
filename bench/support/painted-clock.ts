import type { Writable } from 'node:stream';
import type { Page } from '@playwright/test';

/** The clock is the low bits of `Date.now()`, painted as bars that survive compression. */
export const CLOCK = { bits: 20, width: 640, height: 40 };

/** Writes raw grey frames in real time, each showing the moment at which it was written. */
export function paintClock(output: Writable, frameRate: number): () => void {
  const { bits, width, height } = CLOCK;
  const startMs = performance.now();
  let frames = 0;
  let timer: NodeJS.Timeout;

  function paint(): void {
    const now = Date.now() % 2 ** bits;
    const line = Uint8Array.from(
      { length: width },
      (_, x) => ((now >> Math.floor((x * bits) / width)) & 1) * 255,
    );
    output.write(Buffer.alloc(width * height, line));
    timer = setTimeout(paint, startMs + (++frames * 1000) / frameRate - performance.now());
  }
  paint();
  return () => clearTimeout(timer);
}

/** How old, in milliseconds, the frame is that a page's video shows next. */
export function readDelay(page: Page): Promise<number> {
  return page.locator('video').evaluate(async (video: HTMLVideoElement, { bits }) => {
    const context = new OffscreenCanvas(bits * 8, 1).getContext(
      '2d',
    ) as OffscreenCanvasRenderingContext2D;
    await new Promise((resolve, reject) => {
      video.requestVideoFrameCallback(resolve);
      setTimeout(() => reject(new Error('The picture has stopped.')), 20_000);
    });
    const now = Date.now();
    context.drawImage(video, 0, 8, video.videoWidth, 8, 0, 0, bits * 8, 1);
    const { data } = context.getImageData(0, 0, bits * 8, 1);
    let painted = 0;
    for (let bit = 0; bit < bits; bit++)
      if ((data[(bit * 8 + 4) * 4] ?? 0) > 127) painted += 2 ** bit;
    return (now - painted) % 2 ** bits;
  }, CLOCK);
}
