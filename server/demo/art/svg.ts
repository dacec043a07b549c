import { createHash } from 'node:crypto';
import type { Palette } from './palettes.ts';

/** Every scene is drawn on this canvas, with its subject near the middle. */
export const WIDTH = 1600;
export const HEIGHT = 900;

/** Gives a number between two others. The same seed gives the same sequence. */
export type Dice = (from: number, to: number) => number;

/** SVG fragments from back to front. In a video the last two drift, which gives depth. */
export type Layers = [back: string, middle: string, front: string];
export type Motif = (palette: Palette, dice: Dice) => Layers;

export function diceFor(seed: string): Dice {
  let throws = 0;
  return (from, to) => {
    const digest = createHash('sha256').update(`${seed}:${throws++}`).digest();
    return from + (digest.readUInt32BE() / 2 ** 32) * (to - from);
  };
}

export const repeat = (count: number, draw: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => draw(index)).join('');

export const cycle = (colours: string[], index: number): string =>
  colours[index % colours.length] ?? 'none';

export const circle = (x: number, y: number, radius: number, fill: string, opacity = 1): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}" opacity="${opacity}"/>`;

export const shape = (path: string, fill: string, opacity = 1): string =>
  `<path d="${path}" fill="${fill}" opacity="${opacity}"/>`;

export const stroke = (path: string, colour: string, width: number, opacity = 1): string =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" opacity="${opacity}"/>`;

export const box = (x: number, y: number, width: number, height: number): string =>
  `M${x} ${y}h${width}v${height}h${-width}z`;

/** A soft pool of light. Gradients stand in for blur filters, which render far slower. */
export const halo = (
  x: number,
  y: number,
  radiusX: number,
  colour: keyof Palette,
  opacity = 1,
  radiusY = radiusX,
): string =>
  `<ellipse cx="${x}" cy="${y}" rx="${radiusX}" ry="${radiusY}" fill="url(#halo-${colour})" opacity="${opacity}"/>`;

export const sky = shape(box(0, 0, WIDTH, HEIGHT), 'url(#sky)');
export const darkRoom = shape(box(0, 0, WIDTH, HEIGHT), 'url(#room)');

export const stars = ({ light }: Palette, dice: Dice, downTo: number): string =>
  repeat(90, () => circle(dice(0, WIDTH), dice(0, downTo), dice(1, 3.2), light, dice(0.25, 0.95)));

export const sparkle = (x: number, y: number, size: number, fill: string): string =>
  shape(
    `M${x} ${y - size}Q${x} ${y} ${x + size} ${y}Q${x} ${y} ${x} ${y + size}Q${x} ${y} ${x - size} ${y}Q${x} ${y} ${x} ${y - size}`,
    fill,
  );

/** The area below a line whose height is given for each x. */
export const below = (heightAt: (x: number) => number, step = 16): string =>
  `M0 ${HEIGHT}${repeat(WIDTH / step + 1, (i) => `L${i * step} ${heightAt(i * step)}`)}V${HEIGHT}z`;

/** The colour that lies `share` of the way from one to another. */
export function mix(from: string, to: string, share: number): string {
  const channel = (hex: string, i: number): number => parseInt(hex.slice(1 + i * 2, 3 + i * 2), 16);
  return `#${repeat(3, (i) =>
    Math.round(channel(from, i) * (1 - share) + channel(to, i) * share)
      .toString(16)
      .padStart(2, '0'),
  )}`;
}

function gradients(palette: Palette): string {
  const { night, deep, mid, glow, light } = palette;
  const stops = (list: [colour: string, opacity?: number][]): string =>
    list
      .map(
        ([colour, opacity = 1], i) =>
          `<stop offset="${i / (list.length - 1)}" stop-color="${colour}" stop-opacity="${opacity}"/>`,
      )
      .join('');
  const downward = (id: string, list: Parameters<typeof stops>[0]): string =>
    `<linearGradient id="${id}" x2="0" y2="1">${stops(list)}</linearGradient>`;
  const perColour = Object.entries(palette).map(
    ([name, c]) =>
      `<radialGradient id="halo-${name}">${stops([[c], [c, 0.5], [c, 0.16], [c, 0]])}</radialGradient>` +
      downward(`fade-${name}`, [[c], [c, 0.35], [c, 0]]) +
      downward(`rise-${name}`, [[c, 0], [c, 0.2], [c, 0.55], [c], [c, 0]]), // prettier-ignore
  );
  return (
    downward('sky', [[night], [deep], [mid], [glow], [glow]]) +
    downward('room', [[night], [deep], [night]]) +
    downward('orb', [[light], [glow], [mid]]) +
    perColour.join('')
  );
}

export function svgDocument(
  palette: Palette,
  content: string,
  size: { width: number; height: number },
  viewBox = `0 0 ${WIDTH} ${HEIGHT}`,
): Buffer {
  return Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}" viewBox="${viewBox}"><defs>${gradients(palette)}</defs>${content}</svg>`,
  );
}
