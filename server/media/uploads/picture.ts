import { join } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { pdqOf } from './pdq.ts';

/** What processing learns of a file, having written `full`, `thumb` and `preview` to a folder. */
export interface Rendered {
  content_type: string;
  width: number;
  height: number;
  duration: number;
  muted: boolean;
  hashes: string[];
}

const FULL_SIDE = 8192;
const THUMB_SIDE = 480;
/** A preview is enlarged from this many pixels, so no sharpening can bring the picture back. */
const PREVIEW_DETAIL = 24;

const within = (picture: Sharp, side: number): Sharp =>
  picture.resize(side, side, { fit: 'inside', withoutEnlargement: true });

export const thumbnailOf = (picture: Sharp): Sharp =>
  within(picture, THUMB_SIDE).webp({ quality: 78, effort: 2 });

/** Writes an upright copy with no metadata, a thumbnail and a blurred preview. */
export async function renderPicture(
  source: string,
  folder: string,
  megapixels: number,
): Promise<Rendered> {
  const unreadable = (error: Error): never => {
    if (/no space left/i.test(error.message)) throw uploadRefusals.disk_full();
    throw uploadRefusals.file_truncated();
  };
  const facts = await sharp(source, { limitInputPixels: false }).metadata().catch(unreadable);
  const pages = facts.pages ?? 1;
  if (facts.width * facts.height * pages > megapixels * 1_000_000)
    throw uploadRefusals.too_many_pixels({ limit: megapixels });

  // Phones write files that decoders warn about, so only missing data counts as damage.
  const open = (animated: boolean): Sharp =>
    sharp(source, { autoOrient: true, failOn: 'truncated', animated });
  const isPhoto = pages === 1 && !facts.hasAlpha;
  const full = within(open(pages > 1), FULL_SIDE);
  const { width, height, pageHeight } = await (
    isPhoto ? full.jpeg({ quality: 92 }) : full.webp({ quality: 90, effort: 1 })
  )
    .toFile(join(folder, 'full'))
    .catch(unreadable);

  const thumb = join(folder, 'thumb');
  const small = await thumbnailOf(open(false)).toFile(thumb).catch(unreadable);
  const outline = await within(sharp(thumb), PREVIEW_DETAIL).png().toBuffer();
  await sharp(outline)
    .resize(small.width, small.height, { fit: 'fill' })
    .blur(8)
    .webp({ quality: 60, effort: 1 })
    .toFile(join(folder, 'preview'))
    .catch(unreadable);

  const hash = await pdqOf(open(false));
  return {
    content_type: isPhoto ? 'image/jpeg' : 'image/webp',
    ...{ width, height: pageHeight ?? height, duration: 0, muted: false },
    hashes: hash ? [hash] : [],
  };
}
