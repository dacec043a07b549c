import sharp from 'sharp';
import { pictureKind, type PictureKind } from '#protocol/verification/fields.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Vault } from '#server/platform/vault.ts';

const LONGEST_SIDE = 2000;
const SHORTEST_SIDE = 200;
const MAX_PIXELS = 50_000_000;
/** By their first bytes, so that no other decoder sees a stranger's file. */
const PHOTO = /^(\xff\xd8\xff|\x89PNG|RIFF.{4}WEBP)/s;

export interface Photo {
  kind: PictureKind;
  jpeg: Buffer;
}

const purposeOf = (userId: number, kind: PictureKind): string => `${kind} of ${userId}`;

async function toJpeg(field: PictureKind, bytes: Buffer): Promise<Buffer> {
  const unreadable = (): never => {
    throw verificationRefusals.picture_unreadable({ field });
  };
  if (!PHOTO.test(bytes.toString('latin1', 0, 12))) unreadable();
  const { data, info } = await sharp(bytes, { limitInputPixels: MAX_PIXELS })
    .rotate()
    .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: 'inside', withoutEnlargement: true })
    .jpeg({ quality: 85 })
    .toBuffer({ resolveWithObject: true })
    .catch(unreadable);
  if (Math.min(info.width, info.height) < SHORTEST_SIDE)
    throw verificationRefusals.picture_too_small({ field, pixels: SHORTEST_SIDE });
  return data;
}

/** Upright, and without the place and device that a camera writes in. Text is base64. */
export async function readPhotos(
  given: Partial<Record<PictureKind, string | Buffer>>,
): Promise<Photo[]> {
  const photos: Photo[] = [];
  for (const kind of pictureKind.options) {
    const file = given[kind];
    const bytes = typeof file === 'string' ? Buffer.from(file, 'base64') : file;
    if (bytes) photos.push({ kind, jpeg: await toJpeg(kind, bytes) });
  }
  return photos;
}

export async function storePhotos(
  tx: Tx,
  vault: Vault,
  owner: { user_id: number } & ({ application_id: number } | { age_check_id: string }),
  photos: Photo[],
): Promise<void> {
  const rows = photos.map(({ kind, jpeg }) => ({
    ...owner,
    kind,
    bytes: vault.encryptBytes(purposeOf(owner.user_id, kind), jpeg),
  }));
  await tx.insertInto('identity_pictures').values(rows).execute();
}

export const openPhoto = (
  vault: Vault,
  { user_id, kind, bytes }: { user_id: number; kind: PictureKind; bytes: Uint8Array },
): Buffer => vault.decryptBytes(purposeOf(user_id, kind), Buffer.from(bytes));
