import { copyFile, mkdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { phrase } from '#protocol/phrase.ts';
import { Refusal } from '#protocol/refusal.ts';
import { MINUTE } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { MediaParts } from '../parts.ts';
import type { Upload } from '../tables.ts';
import { createAddresses, type Addresses } from './addresses.ts';
import {
  createUploadLifecycle,
  findUpload,
  scratchPath,
  type UploadLifecycle,
} from './lifecycle.ts';
import { createMarkedCopies, type MarkedCopy } from './marked-copies.ts';
import { createProcessing, refusalIn, type Processing } from './processing.ts';
import { serveReview } from './review.ts';
import { serveFiles } from './serve-files.ts';
import { cleanFilename, serveTus } from './tus.ts';
import type { Use, Uses } from './uses.ts';

export interface Submission {
  userId: number;
  use: string;
  /** Which thing of that use the files belong to. */
  ref: string | number;
  ids: string[];
  /** The words that are published with them, for the reviewer. */
  caption?: string;
  performerIds?: number[];
}

/** Files that are processed, hashed and reviewed before anybody but their owner sees them. */
export interface Uploads
  extends Pick<UploadLifecycle, 'advance' | 'undoTakedown'>, Pick<Addresses, 'addressOf'> {
  define: (name: string, use: Use) => void;
  /**
   * Adds a file that the server has, and takes over one given by its path. Call it outside any
   * transaction. A picture is processed by the time it resolves, and a video is queued.
   */
  add: (
    file: { userId: number; use: string; filename: string },
    content: { bytes: Uint8Array } | { path: string },
  ) => Promise<Upload>;
  /** Says what uploads are for, and so sends them to review. Throws if one cannot be used. */
  submit: (tx: Tx, submission: Submission) => Promise<Upload[]>;
  /** In the order in which they were submitted. */
  filesOf: (db: Reader, use: string, refs: (string | number)[]) => Promise<Upload[]>;
  /** Resolves once every queued file of this kind has been processed. */
  processQueued: Processing['run'];
  markedCopy: MarkedCopy;
}

export function createUploads(parts: MediaParts): Uploads {
  const { platform } = parts;
  const { db, jobs } = platform;
  const uses: Uses = new Map();
  const lifecycle = createUploadLifecycle(parts, uses);
  const { advance, undoTakedown } = lifecycle;
  const processing = createProcessing(platform, uses, lifecycle);
  const addresses = createAddresses(platform);
  const markedCopy = createMarkedCopies(platform);
  serveTus(parts, uses, lifecycle, processing);
  serveFiles(parts, uses, addresses, markedCopy);
  serveReview(parts, lifecycle, addresses);
  jobs.every(10 * MINUTE, 'erase uploads', lifecycle.eraseOverdue);

  /** A rename cannot cross from one disk to another. */
  const move = (from: string, to: string): Promise<void> =>
    rename(from, to).catch(() => copyFile(from, to).then(() => rm(from)));

  async function submitOne(tx: Tx, all: Submission, id: string, position: number): Promise<Upload> {
    const { userId, use, ref, caption = '', performerIds = [] } = all;
    const file = await findUpload(tx, id);
    if (file?.user_id !== userId || file.use !== use || file.is_submitted)
      throw uploadRefusals.upload_not_found();
    const facts = { ref: String(ref), position, caption, performer_ids: performerIds };
    const submitted = await advance(tx, id, { type: 'upload.submitted' }, facts);
    if (submitted) return submitted;
    const reason = file.reason ?? phrase`It has not finished uploading, or has expired.`;
    throw uploadRefusals.upload_unusable({ filename: file.filename, reason });
  }

  return {
    ...{ advance, undoTakedown, markedCopy, addressOf: addresses.addressOf },
    processQueued: processing.run,
    define: (name, use) => void uses.set(name, use),

    async add({ userId, use, filename }, content) {
      const size = 'bytes' in content ? content.bytes.length : (await stat(content.path)).size;
      const opened = await db.transaction((tx) =>
        lifecycle.open(tx, { user_id: userId, use, filename: cleanFilename(filename), size }),
      );
      const path = scratchPath(platform, opened.id);
      try {
        await mkdir(scratchPath(platform), { recursive: true });
        await ('bytes' in content ? writeFile(path, content.bytes) : move(content.path, path));
      } catch (error) {
        const refusal = refusalIn(error);
        await lifecycle.fail(opened.id, (refusal ?? uploadRefusals.file_unprocessable()).message);
        throw refusal ?? error;
      }
      if ((await processing.receive(opened, path)) === 'picture') await processing.run('picture');
      const file = (await findUpload(db.root, opened.id)) ?? opened;
      if (file.status === 'failed') throw new Refusal('file_unusable', 422, file.reason ?? '');
      return file;
    },

    async submit(tx, submission) {
      const files: Upload[] = [];
      for (const id of submission.ids)
        files.push(await submitOne(tx, submission, id, files.length));
      return files;
    },

    filesOf: (reader, use, refs) =>
      reader
        .selectFrom('uploads')
        .selectAll()
        .where('use', '=', use)
        .where('ref', 'in', ['', ...refs.map(String)])
        .orderBy('position')
        .orderBy('created_at')
        .execute(),
  };
}
