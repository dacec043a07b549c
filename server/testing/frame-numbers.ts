/**
 * A test pattern whose every frame carries its own number: bars for the bits in the upper half, and
 * their opposites below, so that a damaged picture reads as no number. It also runs in Chromium.
 */
export const PATTERN = { bits: 12, width: 192, height: 108, frameRate: 15 };

/** Whether a point is white. Both coordinates run from 0 to 1. */
export const isLit = (number: number, x: number, y: number): boolean =>
  ((number >> Math.floor(x * PATTERN.bits)) & 1) === (y < 0.5 ? 1 : 0);

/** `brightnessAt` gives 0 to 255, for coordinates from 0 to 1. */
export function readNumber(brightnessAt: (x: number, y: number) => number): number | undefined {
  let number = 0;
  for (let bit = 0; bit < PATTERN.bits; bit++) {
    const x = (bit + 0.5) / PATTERN.bits;
    const contrast = brightnessAt(x, 0.25) - brightnessAt(x, 0.75);
    if (Math.abs(contrast) < 160) return undefined;
    if (contrast > 0) number += 2 ** bit;
  }
  return number;
}

export const pixelAt = (x: number, y: number): number =>
  Math.floor(y * PATTERN.height) * PATTERN.width + Math.floor(x * PATTERN.width);
