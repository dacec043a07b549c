import sharp from 'sharp';
import { sceneFor, type Look } from './scene.ts';
import { svgDocument } from './svg.ts';

export { LOOP, renderLoop } from './loop.ts';
export type { Look } from './scene.ts';

function picture(look: Look, width: number, height: number, viewBox?: string): Promise<Buffer> {
  const { palette, layers } = sceneFor(look);
  return sharp(svgDocument(palette, layers.join(''), { width, height }, viewBox))
    .removeAlpha()
    .webp({ quality: 84, effort: 1 })
    .toBuffer();
}

/** A square WebP: the middle of the scene. */
export const avatarFor = (look: Look): Promise<Buffer> => picture(look, 192, 192, '450 90 700 700');

/** A 16:9 WebP of the whole scene. */
export const offlinePictureFor = (look: Look): Promise<Buffer> => picture(look, 960, 540);

/** A larger square WebP, for a card. */
export const portraitFor = (look: Look): Promise<Buffer> =>
  picture(look, 512, 512, '350 0 900 900');
