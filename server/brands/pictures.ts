import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import sharp, { type Sharp } from 'sharp';
import { brandRefusals } from '#protocol/brands/refusals.ts';
import { brandRoutes, type PictureUse } from '#protocol/brands/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { BrandParts } from './parts.ts';

/** Private, as the answer may also set the browser's cookie. */
export const FOR_EVER = 'private, max-age=31536000, immutable';
const MAX_PIXELS = 25_000_000;
/** PNG, JPEG, GIF and WebP. An SVG is a document, and never reaches the decoder. */
const SIGNATURES = /^(89504e47|ffd8ff|47494638|52494646.{8}57454250)/;

/** Each at about twice the size at which it is shown. */
const FITTINGS: Record<PictureUse, (picture: Sharp) => Sharp> = {
  logo: (picture) => picture.resize(480, 96, { fit: 'inside', withoutEnlargement: true }).png(),
  favicon: (picture) => picture.resize(192, 192, { fit: 'contain', background: '#0000' }).png(),
  banner: (picture) => picture.resize(320, 180).webp(),
};

/** Re-encodes a picture without its metadata, and gives the name that it is stored under. */
export async function addPicture(
  db: Reader,
  use: PictureUse,
  given: Buffer,
  now: Date,
): Promise<string> {
  const unreadable = (): never => {
    throw brandRefusals.site_picture_unreadable();
  };
  if (!SIGNATURES.test(given.toString('hex', 0, 12))) unreadable();
  const { data: bytes, info } = await FITTINGS[use](
    sharp(given, { limitInputPixels: MAX_PIXELS }).rotate(),
  )
    .toBuffer({ resolveWithObject: true })
    .catch(unreadable);
  const name = `${createHash('sha256').update(bytes).digest('hex').slice(0, 32)}.${info.format}`;
  await db
    .insertInto('site_pictures')
    .values({ name, bytes, width: info.width, height: info.height, added_at: now })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ added_at: now }))
    .execute();
  return name;
}

export function servePictures({ platform: { db, clock, jobs }, account }: BrandParts): void {
  account.router.handle(brandRoutes.addPicture, async ({ body: { use, base64 } }) => ({
    ...OK,
    name: await addPicture(db.root, use, Buffer.from(base64, 'base64'), clock.date()),
  }));

  account.router.handle(brandRoutes.picture, async ({ params: { name }, reply }) => {
    const picture = await db.root
      .selectFrom('site_pictures')
      .select('bytes')
      .where('name', '=', name)
      .executeTakeFirst();
    if (!picture) throw shellRefusals.not_found();
    reply.type(`image/${name.split('.')[1]}`).header('cache-control', FOR_EVER);
    return Buffer.from(picture.bytes);
  });

  jobs.every(HOUR, 'unused site pictures', () =>
    sql`
      delete from site_pictures where added_at < ${clock.date(-DAY)}
        and not exists (select from brands where name in (logo, favicon))
        and not exists (select from banners where name = picture)`.execute(db.root),
  );
}
