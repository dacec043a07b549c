import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { findUser, type User } from '#server/account/index.ts';
import { DAY, HOUR, SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Upload } from '../tables.ts';
import { createEncoder, inputOf, typed } from './encoder.ts';
import { LEASE_MS, whileRenewing } from './lease.ts';
import { findUpload, scratchPath } from './lifecycle.ts';
import { stampOf } from './stamp.ts';
import { fileKey } from './uses.ts';

/** A copy that nobody has opened for this long is deleted, and made again when it is wanted. */
const KEPT_MS = 7 * DAY;

/**
 * The key of a copy with the viewer's name burnt into it. A picture's is made at once. A video's is
 * made by a job, and is undefined until then.
 */
export type MarkedCopy = (file: Upload, viewer: User) => Promise<string | undefined>;

const keyOf = (uploadId: string, userId: number): string => fileKey(uploadId, `marked-${userId}`);
const stampFor = (file: Upload, { username, id }: User): Promise<Buffer> =>
  stampOf(`${username} #${id}`, file);

export function createMarkedCopies(platform: Platform): MarkedCopy {
  const { db, clock, files, jobs } = platform;

  const update = (
    { upload_id, user_id }: { upload_id: string; user_id: number },
    change: { is_ready: true } | { lease_until: Date },
  ): Promise<unknown> =>
    db.root
      .updateTable('marked_copies')
      .set(change)
      .where((row) => row.and({ upload_id, user_id }))
      .execute();

  async function markPicture(file: Upload, viewer: User): Promise<void> {
    const stamp = { input: await stampFor(file, viewer), tile: true, gravity: 'northwest' };
    const marked = await files.withPath(fileKey(file.id, 'full'), (path) =>
      sharp(path, { animated: true })
        .composite([stamp])
        .toFormat(file.content_type === 'image/jpeg' ? 'jpeg' : 'webp', { quality: 92 })
        .toBuffer(),
    );
    await files.put(keyOf(file.id, viewer.id), marked);
  }

  async function markVideo(file: Upload, viewer: User, stopping: AbortSignal): Promise<void> {
    const folder = scratchPath(platform, `${file.id}.${viewer.id}.work`);
    const [stamp, marked] = [join(folder, 'stamp.png'), join(folder, 'marked')];
    try {
      await mkdir(folder, { recursive: true });
      await writeFile(stamp, await stampFor(file, viewer));
      await files.withPath(fileKey(file.id, 'full'), (path) =>
        createEncoder(platform, stopping).toMp4(
          [...inputOf(path), '-i', stamp],
          typed('-filter_complex [0:v][1:v]overlay[marked] -map [marked] -map 0:a? -c:a copy'),
          marked,
        ),
      );
      await files.moveIn(keyOf(file.id, viewer.id), marked);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  const claim = (): Promise<{ upload_id: string; user_id: number } | undefined> =>
    db.root
      .updateTable('marked_copies')
      .set({ lease_until: clock.date(LEASE_MS) })
      .where((eb) =>
        eb(
          eb.refTuple('upload_id', 'user_id'),
          'in',
          eb
            .selectFrom('marked_copies')
            .select(['upload_id', 'user_id'])
            .where('is_ready', '=', false)
            .where('lease_until', '<=', clock.date())
            .orderBy('lease_until')
            .limit(1)
            .forUpdate()
            .skipLocked()
            .$asTuple('upload_id', 'user_id'),
        ),
      )
      .returning(['upload_id', 'user_id'])
      .executeTakeFirst();

  const job = jobs.every(10 * SECOND, 'watermark videos', async (stopping) => {
    for (let next = await claim(); next; next = await claim()) {
      const copy = next;
      const file = await findUpload(db.root, copy.upload_id);
      const viewer = await findUser(db.root, copy.user_id);
      if (file?.status !== 'approved' || !viewer) continue;
      await whileRenewing(
        () => update(copy, { lease_until: clock.date(LEASE_MS) }),
        () => markVideo(file, viewer, stopping),
      );
      await update(copy, { is_ready: true });
    }
  });

  jobs.every(HOUR, 'delete watermarked copies', async () => {
    const stale = await db.root
      .deleteFrom('marked_copies')
      .where('asked_at', '<', clock.date(-KEPT_MS))
      .returning(['upload_id', 'user_id'])
      .execute();
    for (const { upload_id, user_id } of stale) await files.delete(keyOf(upload_id, user_id));
  });

  return async (file, viewer) => {
    const copy = { upload_id: file.id, user_id: viewer.id };
    const asked_at = clock.date();
    const { is_ready } = await db.root
      .insertInto('marked_copies')
      .values({
        ...{ ...copy, asked_at, is_ready: false },
        lease_until: file.kind === 'video' ? asked_at : null,
      })
      .onConflict((same) => same.columns(['upload_id', 'user_id']).doUpdateSet({ asked_at }))
      .returning('is_ready')
      .executeTakeFirstOrThrow();
    if (!is_ready && file.kind === 'video') return void job.run();
    if (!is_ready) {
      await markPicture(file, viewer);
      await update(copy, { is_ready: true });
    }
    return keyOf(file.id, viewer.id);
  };
}
