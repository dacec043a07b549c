import { finishRecordings } from './finishing.ts';
import { createLifecycle, recordingsIn, type RecordingParts } from './lifecycle.ts';
import { describe, servePublicRecordings } from './public.ts';
import { startRecorder } from './recorder.ts';
import { createSpool } from './spool.ts';

export { recordingsMigrations } from './tables.ts';

/** Recordings of the model's own picture, in public and in paid shows. */
export function createRecordings(parts: RecordingParts): void {
  const { room, shows } = parts;
  const lifecycle = createLifecycle(parts);
  const spool = createSpool(parts.platform);
  finishRecordings(parts, lifecycle, { spool, recorder: startRecorder(parts, spool) });
  parts.stream.delayDrainWhile(async () => (await spool.list()).length > 0);
  servePublicRecordings(parts, lifecycle);

  shows.onStart(async (tx, { id, kind, modelId, isRecorded }) => {
    if (!isRecorded) return;
    const about = { model_id: modelId, show_id: id };
    await lifecycle.open(tx, { ...about, kind: kind === 'limited' ? 'ticket' : kind });
  });

  shows.onEnd(async (tx, { id, recordingBuyerIds: buyer_ids }) => {
    const recording = await recordingsIn(tx, 'running')
      .where('show_id', '=', id)
      .executeTakeFirst();
    if (!recording) return;
    const isWanted = buyer_ids.length > 0 && recording.recorded_ms > 0;
    await lifecycle.send(tx, recording.id, { type: 'recording.stop', isWanted }, { buyer_ids });
  });

  room.extendSettings(async (db, model) => {
    const running = await recordingsIn(db, 'running').where('model_id', '=', model.id).execute();
    const ends = running
      .filter(({ kind }) => kind === 'public')
      .map((one) => describe(one).ends_at);
    return {
      isRecorded: running.length > 0,
      public_recording: { isRecording: ends.length > 0, recordingEnd: ends.sort().at(-1) ?? null },
    };
  });
}
