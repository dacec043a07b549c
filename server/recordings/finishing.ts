import { rm, rmdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { Refusal } from '#protocol/refusal.ts';
import { findUser } from '#server/account/index.ts';
import { HOUR, SECOND } from '#server/platform/clock.ts';
import { words, type Ffmpeg } from '#server/stream/index.ts';
import { recordingsIn, type Lifecycle, type RecordingParts } from './lifecycle.ts';
import type { Recorder } from './recorder.ts';
import type { Spool } from './spool.ts';
import type { Recording } from './tables.ts';

/** How long the process that has the pieces may stay away. */
const GIVE_UP_MS = 12 * HOUR;
const TITLES = { public: 'Live show', private: 'Private show', ticket: 'Ticket show' };

/** Joins the pieces without re-encoding. Undefined if none of them holds usable video. */
async function assemble(ffmpeg: Ffmpeg, folder: string, pieces: string[], stopping: AbortSignal) {
  async function copy(from: string[], to: string[]): Promise<boolean> {
    stopping.throwIfAborted();
    const options = [...from, ...words('-y -map 0:v -map 0:a? -c copy'), ...to];
    const run = ffmpeg.run(options, Readable.from([]), () => {});
    stopping.addEventListener('abort', run.kill);
    const hasWorked = await run.ended;
    stopping.removeEventListener('abort', run.kill);
    stopping.throwIfAborted();
    return hasWorked;
  }

  // A transport stream carries each piece's own picture size, and gives all of them one clock.
  const lines: string[] = [];
  for (const name of pieces) {
    const piece = join(folder, name);
    if (await copy(['-f', 'mp4', '-i', piece], [`${piece}.ts`])) lines.push(`file ${name}.ts`);
  }
  if (lines.length === 0) return undefined;
  const [list, whole] = [join(folder, 'list.txt'), join(folder, 'recording.mp4')];
  await writeFile(list, lines.join('\n'));
  return (await copy(['-f', 'concat', '-i', list], [whole])) ? whole : undefined;
}

/** Hands stopped recordings to the library. Each process finishes those on its own disk. */
export function finishRecordings(
  { platform, stream, media }: RecordingParts,
  { send }: Lifecycle,
  { spool, recorder }: { spool: Spool; recorder: Recorder },
): void {
  const { db, clock, jobs, log } = platform;

  async function deliver(recording: Recording, stopping: AbortSignal): Promise<number | undefined> {
    const { id, kind, model_id: modelId, buyer_ids: buyerIds, started_at } = recording;
    await spool.collect(id);
    const [folder, pieces] = [spool.folderOf(id), await spool.piecesOf(id)];
    const path = stream.ffmpeg && (await assemble(stream.ffmpeg, folder, pieces, stopping));
    const model = await findUser(db.root, modelId);
    if (!path || !model) return undefined;
    const name = `${TITLES[kind]} with ${model.username}, ${started_at.toISOString().slice(0, 10)}`;
    return media.addRecording({ modelId, path, name, buyerIds }).catch((err: unknown) => {
      // Anything but a refusal may pass, and is tried again.
      if (!(err instanceof Refusal)) throw err;
      log.warn({ err, id }, 'the library refused a recording');
      return undefined;
    });
  }

  /** Hands in this disk's pieces if the room has moved on. True if another disk will finish. */
  async function leaveToAnother({ id, state, spools }: Recording): Promise<boolean> {
    const others = state === 'running' ? spools.slice(-1) : spools;
    if (others.every((name) => name === spool.name())) return false;
    const pieces = await spool.piecesOf(id);
    await recorder.endPiece(id);
    if (!(await spool.handIn(id, pieces))) return false;
    // A room that has come back may have begun a new piece, and then the folder stays.
    if (state === 'running') await rmdir(spool.folderOf(id)).catch(() => {});
    else await rm(spool.folderOf(id), { recursive: true, force: true });
    return true;
  }

  async function finish(id: number, stopping: AbortSignal): Promise<void> {
    const recording = await db.root
      .selectFrom('recordings')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirst();
    if (recording?.state === 'running') return void (await leaveToAnother(recording));
    if (recorder.isWriting(id)) return;
    if (recording?.state === 'finishing') {
      if (await leaveToAnother(recording)) return;
      const media_id = await deliver(recording, stopping);
      const type = media_id ? 'file.made' : 'file.failed';
      await db.transaction((tx) => send(tx, id, { type }, { media_id }));
    }
    await spool.dropHandedIn(id);
    await rm(spool.folderOf(id), { recursive: true, force: true });
  }

  jobs.every(2 * SECOND, 'recordings', async (stopping) => {
    for (const id of await spool.list()) {
      await finish(id, stopping).catch((err: unknown) => {
        if (!stopping.aborted) log.error({ err, id }, 'a recording could not be finished');
      });
    }
    const lost = recordingsIn(db.root, 'finishing').where(
      'changed_at',
      '<',
      clock.date(-GIVE_UP_MS),
    );
    for (const { id } of stopping.aborted ? [] : await lost.execute()) {
      await db.transaction((tx) => send(tx, id, { type: 'file.failed' }));
      await spool.dropHandedIn(id);
    }
  });

  media.onReviewed(async (tx, mediaId, isPublished) => {
    const found = await recordingsIn(tx, 'inReview')
      .where('media_id', '=', mediaId)
      .executeTakeFirst();
    if (found) await send(tx, found.id, { type: isPublished ? 'review.passed' : 'review.failed' });
  });
}
