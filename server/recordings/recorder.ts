import { createWriteStream, mkdirSync, type WriteStream } from 'node:fs';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { sql } from 'kysely';
import { SECOND } from '#server/platform/clock.ts';
import type { Fragment, VideoSource } from '#server/stream/index.ts';
import { recordingsChanged, recordingsIn, type RecordingParts } from './lifecycle.ts';
import type { Spool } from './spool.ts';
import type { Recording } from './tables.ts';

/** A disk that is this far behind loses the piece, and a new one starts at the next keyframe. */
const MAX_BACKLOG_BYTES = 64 * 1024 * 1024;

/** One running recording in this process. Each run of a source is a piece of its own. */
interface Tape {
  recording: Recording;
  piece?: { init: Fragment['init']; file: WriteStream };
  /** How much more it may hold. */
  leftMs: number;
  /** On disk, and not yet billed. */
  unreportedMs: number;
}

export interface Recorder {
  isWriting: (id: number) => boolean;
  /** Closes the piece that is open. Any further video starts a new one. */
  endPiece: (id: number) => Promise<unknown>;
}

/** A recording takes video only from the audience that it was made for. */
const isFor = ({ kind, show_id }: Recording, { audience, show }: VideoSource): boolean =>
  kind === 'public' ? audience === 'public' : show?.kind === kind && show.id === show_id;

/** Writes running recordings to disk. */
export function startRecorder({ platform, stream, shows }: RecordingParts, spool: Spool): Recorder {
  const { db, bus, jobs, log, clock, lifecycle } = platform;
  const tapes = new Map<number, Tape>();
  let byModel = new Map<number, Tape[]>();

  async function closePiece(tape: Tape): Promise<void> {
    const file = tape.piece?.file;
    tape.piece = undefined;
    // Its error has been logged.
    if (file) await finished(file.end()).catch(() => {});
  }

  function openPiece(tape: Tape, { init }: Fragment): void {
    const folder = spool.folderOf(tape.recording.id);
    mkdirSync(folder, { recursive: true });
    const file = createWriteStream(join(folder, `${clock.now()}.piece`));
    file.on('error', (err) => log.error({ err }, 'a recording could not be written'));
    file.write(init.bytes);
    tape.piece = { init, file };
  }

  function write(tape: Tape, fragment: Fragment): void {
    const { init, file } = tape.piece ?? {};
    if (init !== fragment.init || !file?.writable || file.writableLength > MAX_BACKLOG_BYTES) {
      void closePiece(tape);
      if (!fragment.startsWithKeyframe) return;
      openPiece(tape, fragment);
    }
    const ms = Math.min(Math.round(fragment.seconds * SECOND), tape.leftMs);
    tape.leftMs -= ms;
    tape.piece?.file.write(fragment.bytes, (error) => {
      if (error) tape.leftMs += ms;
      else tape.unreportedMs += ms;
    });
  }

  stream.onVideo((source, fragment) => {
    for (const tape of byModel.get(source.modelId) ?? []) {
      try {
        if (tape.leftMs > 0 && isFor(tape.recording, source)) write(tape, fragment);
      } catch (err) {
        log.error({ err }, 'a recording could not be written');
      }
    }
  });

  async function report(): Promise<void> {
    const grown = [...tapes.values()].filter(({ unreportedMs }) => unreportedMs > 0);
    if (grown.length === 0) return;
    const reports = grown.map(({ recording: { id, kind, model_id, buyer_ids }, unreportedMs }) => ({
      ...{ id, kind, ms: unreportedMs },
      ...{ modelId: model_id, userId: buyer_ids[0] ?? 0 },
    }));
    for (const tape of grown) tape.unreportedMs = 0;
    await shows.meters.report(
      'recording',
      reports.filter(({ kind }) => kind === 'public'),
    );
    await sql`
      update recordings set recorded_ms = recorded_ms + report.ms,
        spools = array_append(array_remove(spools, ${spool.name()}), ${spool.name()})
      from jsonb_to_recordset(${JSON.stringify(reports)}::jsonb) as report (id bigint, ms integer)
      where recordings.id = report.id`.execute(db.root);
  }

  const follow = jobs.every(SECOND, 'recorder', async () => {
    const running = await recordingsIn(db.root, 'running').execute();
    const ids = new Set(running.map(({ id }) => id));
    byModel = new Map();
    for (const recording of running) {
      const { id, model_id, limit_ms, recorded_ms } = recording;
      const leftMs = (limit_ms ?? Infinity) - recorded_ms;
      const tape = tapes.get(id) ?? { recording, leftMs, unreportedMs: 0 };
      // Another node may have recorded some since this one last did.
      if (!tape.piece) tape.leftMs = Math.min(tape.leftMs, leftMs);
      tapes.set(id, tape);
      byModel.set(model_id, [...(byModel.get(model_id) ?? []), tape]);
    }
    for (const [id, tape] of tapes) {
      if (ids.has(id)) continue;
      await closePiece(tape);
      tapes.delete(id);
    }
    await report();
  });
  follow.onlyWhen(() => tapes.size > 0 || recordingsIn(db.root, 'running'));
  bus.subscribe(recordingsChanged, follow.run);
  lifecycle.onStop(() => {
    byModel.clear();
    return Promise.all([...tapes.values()].map(closePiece));
  });

  return {
    isWriting: (id) => tapes.has(id),
    async endPiece(id) {
      const tape = tapes.get(id);
      if (tape) await closePiece(tape);
    },
  };
}
