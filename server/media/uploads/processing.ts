import { createHash } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { mediaEvents } from '#protocol/media/events.ts';
import type { FileKind } from '#protocol/media/records.ts';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { variant } from '#protocol/media/upload-routes.ts';
import { Refusal } from '#protocol/refusal.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import { mediaSettings } from '../settings.ts';
import type { Upload } from '../tables.ts';
import { openAddress } from './addresses.ts';
import { createEncoder } from './encoder.ts';
import { LEASE_MS, whileRenewing } from './lease.ts';
import { scratchPath, type UploadLifecycle } from './lifecycle.ts';
import { bitsOf, copiesOf, knownFiles } from './matching.ts';
import { renderPicture, type Rendered } from './picture.ts';
import { checkSize, sniff } from './sniff.ts';
import { fileKey, type Uses } from './uses.ts';
import { renderVideo } from './video.ts';

export interface Processing {
  /** Checks a whole file, stores it and queues it. If it cannot be used, this throws why. */
  receive: (file: Upload, path: string) => Promise<FileKind>;
  /** Resolves once every queued file of this kind has been processed. */
  run: (kind: FileKind) => Promise<void>;
}

/** The refusal that an error amounts to, if it is not a fault of ours. */
export function refusalIn(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  const { code = '' } = error as NodeJS.ErrnoException;
  return ['ENOSPC', 'EDQUOT'].includes(code) ? uploadRefusals.disk_full() : undefined;
}

export function createProcessing(
  platform: Platform,
  uses: Uses,
  { advance, fail }: UploadLifecycle,
): Processing {
  const { db, clock, files, outbox, jobs, log } = platform;
  const config = platform.settings(mediaSettings);

  async function digestsOf(key: string): Promise<string[]> {
    const hashes = ['md5', 'sha1', 'sha256'].map((name) => createHash(name));
    for await (const bytes of files.read(key))
      for (const one of hashes) one.update(bytes as Buffer);
    return hashes.map((one) => one.digest('hex'));
  }

  const claim = (kind: FileKind): Promise<Upload | undefined> =>
    db.transaction(async (tx) => {
      const next = await tx
        .selectFrom('uploads')
        .select('id')
        .where((row) => row.and({ status: 'processing', kind }))
        .where((row) => row('lease_until', 'is', null).or('lease_until', '<', clock.date()))
        .orderBy('created_at')
        .limit(1)
        .forUpdate()
        .skipLocked()
        .executeTakeFirst();
      const lease = { lease_until: clock.date(LEASE_MS) };
      return next && advance(tx, next.id, { type: 'processing.started' }, lease);
    });

  async function render({ id, kind }: Upload, stopping: AbortSignal): Promise<Rendered> {
    const folder = scratchPath(platform, `${id}.work`);
    try {
      await mkdir(folder, { recursive: true });
      const rendered = await files.withPath(fileKey(id, 'original'), (source) =>
        kind === 'video'
          ? renderVideo(source, folder, createEncoder(platform, stopping))
          : renderPicture(source, folder, config.megapixels),
      );
      for (const name of variant.options) await files.moveIn(fileKey(id, name), join(folder, name));
      return rendered;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  async function process(file: Upload, stopping: AbortSignal): Promise<void> {
    const { id, user_id } = file;
    const digests = await digestsOf(fileKey(id, 'original'));
    const { hashes, ...facts } = await render(file, stopping);
    const after = await db.transaction(async (tx) => {
      await tx.updateTable('uploads').set({ digests }).where('id', '=', id).execute();
      for (const hash of hashes)
        await tx
          .insertInto('upload_hashes')
          .values({ upload_id: id, hash: bitsOf(hash) })
          .execute();

      const [known] = await knownFiles(tx, { id });
      if (!known && (await copiesOf(tx, id, 'removed')).length > 0)
        throw uploadRefusals.file_blocked();
      const done = known
        ? await advance(tx, id, { type: 'hash.matched' }, { ...facts, reason: known.list })
        : await advance(tx, id, { type: 'processing.finished' }, facts);
      outbox.publish(tx, channels.user(user_id), mediaEvents.encoded, {
        type: uses.get(file.use)?.encodedType ?? `${file.use}_${file.kind}`,
        url: openAddress(id, 'thumb'),
        upload_id: id,
      });
      return done;
    });
    // The original may say where it was taken, so it is kept only as evidence.
    if (!after) await files.deleteAll(`uploads/${id}`);
    else if (after.status !== 'quarantined') await files.delete(fileKey(id, 'original'));
  }

  async function work(kind: FileKind, stopping: AbortSignal): Promise<void> {
    while (!stopping.aborted) {
      const file = await claim(kind);
      if (!file) return;
      if (file.status !== 'processing') continue;
      const { id } = file;
      const renew = (): Promise<unknown> =>
        db.root
          .updateTable('uploads')
          .set({ lease_until: clock.date(LEASE_MS) })
          .where('id', '=', id)
          .execute();
      try {
        await whileRenewing(renew, () => process(file, stopping));
      } catch (error) {
        const refusal = refusalIn(error);
        if (stopping.aborted) {
          const event = { type: 'processing.interrupted' } as const;
          await db.transaction((tx) => advance(tx, id, event, { lease_until: null }));
        } else if (refusal) await fail(id, refusal.message);
        else log.error({ err: error, id }, 'processing failed, and will be tried again');
      }
    }
  }

  // Two queues, so that a picture never waits for an hour of video.
  const queues = {
    picture: jobs.every(5 * SECOND, 'process pictures', (stopping) => work('picture', stopping)),
    video: jobs.every(5 * SECOND, 'process videos', (stopping) => work('video', stopping)),
  };

  return {
    run: (kind) => queues[kind].run(),
    async receive({ id, use, filename, size }, path) {
      try {
        const kind = await sniff(path, filename);
        if (kind === 'video' && !uses.get(use)?.takesVideo)
          throw uploadRefusals.file_wrong_kind({ wanted: 'picture' });
        checkSize(config, kind, size);
        await files.moveIn(fileKey(id, 'original'), path);
        await db.transaction((tx) => advance(tx, id, { type: 'upload.received' }, { kind }));
        void queues[kind].run();
        return kind;
      } catch (error) {
        const refusal = refusalIn(error);
        if (refusal) await fail(id, refusal.message);
        throw refusal ?? error;
      }
    },
  };
}
