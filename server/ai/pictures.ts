import { fileKey } from '#server/media/index.ts';
import { PICTURE_USE } from './generating.ts';
import type { AiParts } from './parts.ts';
import type { ExchangeRow } from './tables.ts';

/** The JPEG of an exchange, for as long as staff let it stand. */
export async function pictureOf(
  { platform, media }: AiParts,
  row: ExchangeRow,
): Promise<Buffer | undefined> {
  if (row.state !== 'delivered' || row.is_taken_down) return undefined;
  const [file] = await media.uploads.filesOf(platform.db.root, PICTURE_USE, [row.id]);
  return file?.status === 'approved' ? platform.files.get(fileKey(file.id, 'full')) : undefined;
}
