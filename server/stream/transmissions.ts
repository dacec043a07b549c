import type { Updateable } from 'kysely';
import type { ShowRef } from '#machines/stream/audience.machine.ts';
import {
  NEVER_LIVE,
  transmissionMachine,
  type EndingFact,
  type TransmissionEvent,
} from '#machines/stream/transmission.machine.ts';
import { streamEvents } from '#protocol/stream/events.ts';
import type { Audience, BroadcastState, Ending, VideoStatus } from '#protocol/stream/video.ts';
import { findUser, type User } from '#server/account/index.ts';
import { topic } from '#server/platform/bus.ts';
import { afterCommit, type Reader, type Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import { step } from '#server/platform/step.ts';
import type { Transmission } from './tables.ts';

/** A node forwards a broadcast for this long after it last confirmed that the room is its own. */
export const LEASE_MS = 5000;

/** The node that holds this source must close it. */
export const sourceDropped = topic<{ streamName: string }>('stream.sourceDropped');

/** What anyone who may see a room's page may know of its video. */
export interface VideoState {
  status: VideoStatus;
  /** The epoch that can be played. Null unless the status is `online`. */
  streamName: string | null;
  /** The node that holds the broadcast, for `origin_server`. */
  originServer: string | null;
  /** From the site's root. Null unless the picture is public and this server has ffmpeg. */
  thumbnailUrl: string | null;
  liveSince: Date | null;
  audience: Audience;
  show: ShowRef | null;
  /** The previous audience may still be getting the picture. */
  isSwitching: boolean;
}

export type StatusReaction = (tx: Tx, model: User, state: VideoState) => unknown;

/** It throws a refusal to keep a room off the air, and holds the row's lock. */
export type SourceGuard = (tx: Tx, modelId: number) => Promise<void>;

type WithoutTime<Event> = Event extends unknown ? Omit<Event, 'nowMs'> : never;
export type Happening = WithoutTime<TransmissionEvent>;

/** The rooms' rows, and the only code that moves their chart. */
export interface Transmissions {
  /** A model without a row reads as one who has never been live. */
  read: (db: Reader, modelId: number) => Promise<Transmission>;
  lock: (tx: Tx, modelId: number) => Promise<Transmission>;
  /** Takes one step from a locked row, tells everyone concerned, and gives the new row. */
  apply: (tx: Tx, row: Transmission, happening: Happening) => Promise<Transmission>;
  /** {@link lock} and {@link apply}, in a transaction of their own. */
  send: (modelId: number, happening: Happening) => Promise<Transmission>;
  /** Stores what this chart does not decide in a locked row, and tells the model. */
  change: (
    tx: Tx,
    row: Transmission,
    change: Updateable<Tables['transmissions']>,
  ) => Promise<Transmission>;
  videoStateOf: (row: Transmission) => VideoState;
  onStatusChange: (reaction: StatusReaction) => void;
  guardSources: (guard: SourceGuard) => void;
}

const endingOf = (fact: EndingFact | null): Ending | null =>
  fact && { reason: fact.reason, source: fact.source, at: new Date(fact.atMs).toISOString() };

const dateOf = (ms: number | null): Date | null => (ms === null ? null : new Date(ms));

export function broadcastStateOf(
  { status, context, health, audience, show, cut_due_at }: Transmission,
  nowMs: number,
): BroadcastState {
  return {
    video_status: status,
    stream_name: context.streamName,
    source: status === 'offline' ? null : context.source,
    audience,
    show_kind: show?.kind ?? null,
    is_switching: cut_due_at !== null,
    live_since: dateOf(context.liveSinceMs)?.toISOString() ?? null,
    live_seconds: context.liveSinceMs && Math.floor((nowMs - context.liveSinceMs) / 1000),
    health: status === 'online' ? health : null,
    last_end: endingOf(context.lastEnd),
    last_refused: endingOf(context.lastRefused),
  };
}

/** The columns that name a row's next epoch. */
export const epochColumns = (
  { audience, epoch_number }: Pick<Transmission, 'audience' | 'epoch_number'>,
  name: string | null,
): Pick<Transmission, 'epoch_name' | 'epoch_number' | 'stream_name'> => ({
  epoch_name: name,
  epoch_number: epoch_number + 1,
  stream_name: audience === 'public' ? name : null,
});

const blankRow = (modelId: number): Transmission => ({
  model_id: modelId,
  state: 'offline',
  context: NEVER_LIVE,
  status: 'offline',
  source_name: null,
  deadline_at: null,
  audience: 'public',
  show: null,
  cut_due_at: null,
  epoch_name: null,
  epoch_number: 0,
  stream_name: null,
  fenced_until: null,
  last_online_at: null,
  node_id: null,
  lease_until: null,
  health: null,
  streaming_tech: 'webrtc',
  key_version: 1,
});

export function createTransmissions(
  { db, bus, outbox, clock, nodeId }: Platform,
  addresses: { ingest: () => string; thumbnail: (streamName: string) => string | null },
): Transmissions {
  const reactions: StatusReaction[] = [];
  const guards: SourceGuard[] = [];

  const rowOf = (reader: Reader, modelId: number) =>
    reader.selectFrom('transmissions').selectAll().where('model_id', '=', modelId);
  const update = (tx: Tx, row: Transmission) =>
    tx.updateTable('transmissions').where('model_id', '=', row.model_id).returningAll();

  function videoStateOf(row: Transmission): VideoState {
    const streamName = row.status === 'online' ? row.epoch_name : null;
    return {
      status: row.status,
      streamName,
      originServer: streamName && row.node_id,
      thumbnailUrl: streamName && row.stream_name && addresses.thumbnail(streamName),
      liveSince: dateOf(row.context.liveSinceMs),
      audience: row.audience,
      show: row.show,
      isSwitching: row.cut_due_at !== null,
    };
  }

  function tellModel(tx: Tx, row: Transmission): void {
    outbox.publish(tx, channels.user(row.model_id), streamEvents.ingestInfo, {
      ingest_server: addresses.ingest(),
      streaming_tech: row.streaming_tech,
      key_version: row.key_version,
      broadcast: broadcastStateOf(row, clock.now()),
    });
  }

  const lock: Transmissions['lock'] = async (tx, modelId) => {
    await tx
      .insertInto('transmissions')
      .values({ model_id: modelId, context: JSON.stringify(NEVER_LIVE) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return rowOf(tx, modelId).forUpdate().executeTakeFirstOrThrow();
  };

  const apply: Transmissions['apply'] = async (tx, before, happening) => {
    if (happening.type === 'source.connected')
      for (const guard of guards) await guard(tx, before.model_id);
    const taken = step(transmissionMachine, before, { ...happening, nowMs: clock.now() });
    if (!taken.isAccepted) return before;

    const { state, context } = taken;
    const status = state === 'resuming' ? 'reconnecting' : state;
    const hasNewStatus = status !== before.status;
    const hasNewSource = context.streamName !== before.source_name;
    const holder = context.streamName
      ? { node_id: nodeId, lease_until: clock.date(LEASE_MS), streaming_tech: context.source }
      : { node_id: null, lease_until: null };
    const isElsewhere = before.node_id !== null && before.node_id !== nodeId;
    const row = await update(tx, before)
      .set({
        state,
        status,
        context: JSON.stringify(context),
        source_name: context.streamName,
        deadline_at: dateOf(context.deadlineMs),
        ...(hasNewSource && { ...holder, ...epochColumns(before, context.streamName) }),
        ...(hasNewSource && isElsewhere && { fenced_until: before.lease_until }),
        ...([status, before.status].includes('online') && { last_online_at: clock.date() }),
      })
      .executeTakeFirstOrThrow();

    const ended = hasNewSource && before.source_name;
    if (ended) afterCommit(tx, () => bus.publish(sourceDropped, { streamName: ended }));
    if (row.epoch_name && taken.effects.some(({ type }) => type === 'announceStart')) {
      outbox.publish(tx, channels.room(row.model_id), streamEvents.preloaderStart, {
        stream_name: row.epoch_name,
      });
    }
    tellModel(tx, row);
    const model = hasNewStatus && (await findUser(tx, row.model_id));
    if (model) for (const react of reactions) await react(tx, model, videoStateOf(row));
    return row;
  };

  return {
    lock,
    apply,
    videoStateOf,
    read: async (reader, modelId) =>
      (await rowOf(reader, modelId).executeTakeFirst()) ?? blankRow(modelId),
    send: (modelId, happening) =>
      db.transaction(async (tx) => apply(tx, await lock(tx, modelId), happening)),
    async change(tx, before, change) {
      const row = await update(tx, before).set(change).executeTakeFirstOrThrow();
      tellModel(tx, row);
      return row;
    },
    onStatusChange: (reaction) => void reactions.push(reaction),
    guardSources: (guard) => void guards.push(guard),
  };
}
