import type { Sharp } from 'sharp';

/**
 * PDQ, the 256-bit perceptual hash in which lists of known pictures are shared: blur, sample down
 * to 64 by 64, take the lowest 16 by 16 frequencies, and note which are above their median.
 */

/** Two hashes that differ in no more bits than this are of the same picture. */
export const PDQ_DISTANCE = 31;

const SIDE = 512;
const SAMPLES = 64;
const FREQUENCIES = 16;
/** A box of four, applied twice, as weights from two before a sample to four after it. */
const TENT = [1, 2, 3, 4, 3, 2, 1];
/** A picture whose frequencies are all weaker than this is blank, and its hash would be noise. */
const BLANK = 20;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

const COSINES = range(FREQUENCIES).map((i) =>
  range(SAMPLES).map(
    (j) => Math.sqrt(2 / SAMPLES) * Math.cos((Math.PI / 2 / SAMPLES) * (i + 1) * (2 * j + 1)),
  ),
);

const dot = (a: number[], b: number[]): number =>
  a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);

function sample(rgb: Buffer, row: number, column: number): number {
  const first = (index: number): number => (index + 0.5) * (SIDE / SAMPLES) - 2;
  let sum = 0;
  TENT.forEach((down, y) =>
    TENT.forEach((across, x) => {
      const at = ((first(row) + y) * SIDE + Math.min(first(column) + x, SIDE - 1)) * 3;
      const inside = at < rgb.length ? at : at - SIDE * 3;
      const [red = 0, green = 0, blue = 0] = [rgb[inside], rgb[inside + 1], rgb[inside + 2]];
      sum += down * across * (0.299 * red + 0.587 * green + 0.114 * blue);
    }),
  );
  return sum / 256;
}

/** As 64 hexadecimal digits. Undefined for a blank picture. */
export async function pdqOf(picture: Sharp): Promise<string | undefined> {
  const rgb = await picture
    .resize(SIDE, SIDE, { fit: 'fill' })
    .flatten()
    .toColourspace('srgb')
    .raw()
    .toBuffer();
  const columns = range(SAMPLES).map((x) => range(SAMPLES).map((y) => sample(rgb, y, x)));
  const strengths = COSINES.flatMap((down) => {
    const row = columns.map((column) => dot(down, column));
    return COSINES.map((across) => dot(across, row));
  });
  if (strengths.every((strength) => Math.abs(strength) < BLANK)) return undefined;
  const median = [...strengths].sort((a, b) => a - b)[strengths.length / 2 - 1] ?? 0;
  const bits = strengths.map((strength) => (strength > median ? 1 : 0)).reverse();
  return BigInt(`0b${bits.join('')}`)
    .toString(16)
    .padStart(64, '0');
}
