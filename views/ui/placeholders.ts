export type Ratio = '4:3' | '16:9' | '1:1';

export const PLACEHOLDER_COUNT: Record<Ratio, number> = { '4:3': 80, '16:9': 50, '1:1': 50 };

/** The golden angle, which keeps neighbouring variants far apart in colour. */
const HUE_STEP = 137.508;

/** A number that is always the same for the same text. */
export function hashOf(text: string): number {
  let hash = 0;
  for (const character of text) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0;
  return hash;
}

/** A CSS background of out-of-focus stage lights. It costs no download, and `seed` picks which. */
export function placeholderFor(ratio: Ratio, seed: string): string {
  const variant = hashOf(seed) % PLACEHOLDER_COUNT[ratio];
  const hue = Math.round(variant * HUE_STEP);
  const light = (x: number, y: number, shift: number): string =>
    `radial-gradient(at ${x}% ${y}%, hsl(${(hue + shift) % 360} 55% 45% / 0.7), transparent 60%)`;
  return [
    light(10 + ((variant * 37) % 40), 10 + ((variant * 53) % 80), 0),
    light(55 + ((variant * 29) % 40), 10 + ((variant * 71) % 80), 50),
    `hsl(${hue % 360} 30% 14%)`,
  ].join(', ');
}
