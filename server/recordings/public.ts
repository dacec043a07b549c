import { sql } from 'kysely';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import {
  recordingEnded,
  recordingRefusals,
  recordingRoutes,
  type RunningRecording,
} from '#protocol/recordings/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { showRefusals } from '#protocol/shows/refusals.ts';
import type { ShowEnd } from '#protocol/shows/ticks.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { findUser, findUserByName, type User } from '#server/account/index.ts';
import { MINUTE, SECOND } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { recordingsIn, type Lifecycle, type RecordingParts } from './lifecycle.ts';
import type { Recording } from './tables.ts';

export const describe = ({ id, started_at, limit_ms }: Recording): RunningRecording => ({
  id,
  ends_at: new Date(started_at.getTime() + (limit_ms ?? 0)).toISOString(),
});

/** Recordings of public shows, which a viewer orders and pays for by the tick. */
export function servePublicRecordings(parts: RecordingParts, { open, send }: Lifecycle): void {
  const { platform, account, access, stream, tips, shows } = parts;
  const { db, jobs, outbox } = platform;
  const running = (reader: Reader) => recordingsIn(reader, 'running').where('kind', '=', 'public');
  const findOwn = (reader: Reader, modelId: number, userId: number) =>
    running(reader)
      .where('model_id', '=', modelId)
      .where(sql<boolean>`buyer_ids[1] = ${userId}`)
      .executeTakeFirst();

  const stop = ({ model_id, meter_id }: Recording, reason: ShowEnd) =>
    shows.inRoom(model_id, (tx) => shows.meters.stop(tx, meter_id ?? 0, reason));

  /** The price of a minute, if the room can be recorded now. */
  async function priceIn(reader: Reader, model: User): Promise<number | undefined> {
    const { public_recording_enabled, public_recording_cost } = await shows.pricesOf(reader, model);
    const { status, audience } = await stream.statusOf(reader, model.id);
    const isOffered = public_recording_enabled && audience === 'public' && status !== 'offline';
    return isOffered ? public_recording_cost : undefined;
  }

  shows.meters.define('recording', {
    async onEnd(tx, { id: meterId, model_id, user_id, tokens, delivered_ms }) {
      const { id } = await running(tx).where('meter_id', '=', meterId).executeTakeFirstOrThrow();
      const has_video = delivered_ms > 0;
      await send(tx, id, { type: 'recording.stop', isWanted: has_video });
      outbox.publish(tx, channels.user(user_id), recordingEnded, { id, tokens, has_video });
      await tips.tellEarnings(tx, model_id);
    },
  });

  // The recorder takes no more than was ordered and allowed, so this need only close the bill.
  const closing = jobs.every(SECOND, 'public recordings', async () => {
    for (const recording of await running(db.root).execute()) {
      const model = await findUser(db.root, recording.model_id);
      const isFull = recording.recorded_ms >= (recording.limit_ms ?? 0);
      if (isFull) await stop(recording, 'user_ended');
      else if (!model || !(await priceIn(db.root, model))) await stop(recording, 'model_ended');
    }
  });
  closing.onlyWhen(() => running(db.root));

  account.router.handle(recordingRoutes.start, async ({ visitor: viewer, params, body }) => {
    const { id: modelId } = await access.requireRoom(db.root, viewer, params.username, 'video');
    if (modelId === viewer.user.id) throw showRefusals.own_room();
    if (!stream.ffmpeg) throw streamRefusals.hls_off();
    const recording = await shows.inRoom(modelId, async (tx, model) => {
      const price = await priceIn(tx, model);
      if (!price) throw recordingRefusals.public_recording_unavailable();
      if (price !== body.price_per_minute) throw spendRefusals.price_changed({ price });
      if (await findOwn(tx, modelId, viewer.user.id)) throw recordingRefusals.already_recording();
      const tariff = { pricePerMinute: price };
      const meter = await shows.meters.start(tx, { kind: 'recording', model, viewer, tariff });
      return open(tx, {
        kind: 'public',
        model_id: modelId,
        meter_id: meter.id,
        limit_ms: body.minutes * MINUTE,
        buyer_ids: [viewer.user.id],
      });
    });
    return { ...OK, recording: describe(recording) };
  });

  /** Needs no access to the room: it concerns only what the caller is paying for. */
  async function ownIn(username: string, userId: number): Promise<Recording | undefined> {
    const model = await findUserByName(db.root, username);
    return model && findOwn(db.root, model.id, userId);
  }

  account.router.handle(recordingRoutes.stop, async ({ visitor, params }) => {
    const own = await ownIn(params.username, visitor.user.id);
    if (own) await stop(own, 'user_ended');
    return OK;
  });

  account.router.handle(recordingRoutes.mine, async ({ visitor, params }) => {
    const own = await ownIn(params.username, visitor.user.id);
    return { ...OK, recording: own ? describe(own) : null };
  });
}
