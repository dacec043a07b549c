import { sql } from 'kysely';
import { Gauge } from 'prom-client';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import type { EndReason, StreamingTech } from '#protocol/stream/video.ts';
import { mayBroadcast, type Access } from '#server/access/index.ts';
import { findUser, type Account, type Visitor } from '#server/account/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import { Broadcast } from './broadcast.ts';
import type { EpochFacts } from './epoch.ts';
import type { Feed, FeedHost } from './feed.ts';
import type { StreamConfig } from './settings.ts';
import type { Transmission } from './tables.ts';
import { LEASE_MS, sourceDropped, type Happening, type Transmissions } from './transmissions.ts';

/** How long past its lease a silent node keeps its rooms, in case it is only slow. */
const LEASE_GRACE_MS = 10 * SECOND;
/** After these the source may well come back, so the room waits for it. */
const MISHAPS: EndReason[] = ['connection_lost', 'no_video', 'server_restarted'];

export interface Applicant<F extends Feed> {
  modelId: number;
  source: StreamingTech;
  visitor?: Visitor;
  replaces?: string;
  /** Runs under the row's lock, and throws to turn the source away. */
  check?: (row: Transmission) => void;
  createFeed: (host: FeedHost) => F;
}

/** The broadcasts whose sources are connected to this process, kept in step with their rows. */
export interface MediaNode {
  /** Starts a new epoch, or throws `may_not_broadcast` or `already_live`. */
  admit: <F extends Feed>(applicant: Applicant<F>) => Promise<Broadcast<F>>;
  /** By the source's name. */
  find: (streamName: string) => Broadcast | undefined;
  /** The broadcast whose running epoch has this name. */
  playing: (epochName: string) => Broadcast | undefined;
  /** Moves the row's source on to the row's epoch. False if this node does not hold it. */
  follow: (row: EpochFacts & Pick<Transmission, 'source_name'>) => boolean;
  all: () => Broadcast[];
  /** Runs as each epoch opens, before it has any video. */
  onEpoch: (listener: (broadcast: Broadcast) => void) => void;
  stop: () => Promise<unknown>;
}

export function createMediaNode(
  { platform, account, access }: { platform: Platform; account: Account; access: Access },
  rows: Transmissions,
  config: StreamConfig,
): MediaNode {
  const { db, bus, clock, jobs, log, random, nodeId } = platform;
  const broadcasts = new Map<string, Broadcast>();
  const byEpoch = new Map<string, Broadcast>();
  const epochListeners: ((broadcast: Broadcast) => void)[] = [];
  const endings = new Set<Promise<unknown>>();
  const logFailure = (error: unknown): void => log.error({ err: error }, 'a broadcast step failed');

  /** The embedded database has one process, so any other node is known to be dead. */
  const isAbandoned = (row: Transmission, graceMs: number): boolean =>
    row.source_name !== null &&
    !broadcasts.has(row.source_name) &&
    ((db.engine === 'embedded' && row.node_id !== nodeId) ||
      (row.lease_until?.getTime() ?? 0) + graceMs < clock.now());
  const abandonment = ({ source_name }: Transmission): Happening => ({
    type: 'source.lost',
    streamName: source_name ?? '',
    reason: 'server_restarted',
  });

  /** If this fails, the lease lapses and the sweeper mends the row. */
  function recordEnd({ modelId, streamName, epoch }: Broadcast, reason: EndReason): void {
    broadcasts.delete(streamName);
    byEpoch.delete(epoch.name);
    log.info({ modelId, reason }, 'a broadcast ended');
    const type = MISHAPS.includes(reason) ? 'source.lost' : 'broadcast.stop';
    const ending = db
      .transaction(async (tx) => {
        const row = await rows.lock(tx, modelId);
        if (row.source_name === streamName) await rows.apply(tx, row, { type, streamName, reason });
      })
      .catch(logFailure)
      .finally(() => endings.delete(ending));
    endings.add(ending);
  }

  /** The row no longer names this source, and says why. */
  async function letGo(streamName: string): Promise<void> {
    const broadcast = broadcasts.get(streamName);
    if (!broadcast) return;
    const { context } = await rows.read(db.root, broadcast.modelId);
    broadcast.end(context.lastEnd?.reason ?? 'replaced');
  }

  const follow: MediaNode['follow'] = (row) => {
    const broadcast = broadcasts.get(row.source_name ?? '');
    if (!broadcast) return false;
    const before = broadcast.epoch.name;
    broadcast.follow(row);
    if (byEpoch.has(broadcast.epoch.name)) return true;
    byEpoch.delete(before);
    byEpoch.set(broadcast.epoch.name, broadcast);
    for (const listener of epochListeners) listener(broadcast);
    return true;
  };

  /** One statement renews every lease and stores every connection's health. */
  const leases = jobs.every(SECOND, 'stream leases', async () => {
    const held = [...broadcasts.values()];
    if (held.length === 0) return;
    const askedAtMs = performance.now();
    const reports = held.map(({ streamName, meter, isFlowing }) => ({
      name: streamName,
      health: meter.health(),
      is_flowing: isFlowing,
    }));
    const { rows: renewed } = await sql<EpochFacts & { source_name: string; is_due: boolean }>`
      update transmissions set lease_until = ${clock.date(LEASE_MS)}, health = report.health
      from jsonb_to_recordset(${JSON.stringify(reports)}::jsonb)
        as report (name text, health jsonb, is_flowing boolean)
      where source_name = report.name
      returning source_name, epoch_name, epoch_number, audience, show,
        is_flowing and status <> 'online' as is_due`.execute(db.root);

    // A lease is only ever renewed for the epoch that the row names.
    renewed.forEach(follow);
    const isDue = new Map(renewed.map(({ source_name, is_due }) => [source_name, is_due]));
    for (const one of held) if (isDue.has(one.streamName)) one.renewLease(askedAtMs);
    for (const { modelId, streamName } of held) {
      if (!isDue.has(streamName)) await letGo(streamName);
      if (isDue.get(streamName)) await rows.send(modelId, { type: 'source.flowing', streamName });
    }
  });

  /** It needs no database, so that it goes on while the database is away. */
  const watch = setInterval(() => {
    for (const broadcast of broadcasts.values()) {
      const { meter, feed, isFlowing } = broadcast;
      meter.sample();
      feed.tend();
      if (isFlowing && meter.frozenMs() >= config.frozenSeconds * SECOND) broadcast.end('no_video');
      if (meter.isSettled() && meter.health().bitrate_kbps > config.maxBitrateKbps) {
        broadcast.end('bitrate_too_high');
      }
    }
  }, SECOND);

  /** After the database has been away every lease has lapsed, and each node needs time to renew. */
  let patientUntilMs = -Infinity;
  const bePatient = (): void => void (patientUntilMs = performance.now() + LEASE_GRACE_MS);

  jobs.every(SECOND, 'stream deadlines', async () => {
    const stalled = db.engine === 'postgres' ? setInterval(bePatient, LEASE_MS) : undefined;
    const active = await db.root
      .selectFrom('transmissions')
      .selectAll()
      .where('status', '<>', 'offline')
      .where((row) =>
        row.or([row('deadline_at', '<=', clock.date()), row('lease_until', '<', clock.date())]),
      )
      .execute()
      .catch((error: unknown) => {
        bePatient();
        throw error;
      })
      .finally(() => clearInterval(stalled));
    const isPatient = performance.now() < patientUntilMs;
    for (const { model_id } of active) {
      await db.transaction(async (tx) => {
        const row = await rows.lock(tx, model_id);
        const isLost = !isPatient && isAbandoned(row, LEASE_GRACE_MS);
        await rows.apply(tx, row, isLost ? abandonment(row) : { type: 'deadline.passed' });
      });
    }
  });

  async function review(broadcast: Broadcast): Promise<void> {
    const { visitor, modelId } = broadcast;
    const model = visitor
      ? (await account.visitors.refresh(db.root, visitor))?.user
      : await findUser(db.root, modelId);
    if (!model || !mayBroadcast(model, clock.now())) broadcast.end('not_allowed');
  }

  async function reviewAll(userId?: number): Promise<void> {
    for (const one of [...broadcasts.values()]) {
      if (userId === undefined || one.modelId === userId) await review(one);
    }
  }

  access.onChange(reviewAll);
  // A message on the bus can be lost, and a login expires without one.
  jobs.every(10 * SECOND, 'stream publishers', () => reviewAll());
  bus.subscribe(sourceDropped, ({ streamName }) => letGo(streamName));

  new Gauge({
    name: 'footlight_broadcasts',
    help: 'Sources connected to this process.',
    registers: [platform.metrics],
    collect() {
      this.set(broadcasts.size);
    },
  });

  return {
    find: (streamName) => broadcasts.get(streamName),
    playing: (epochName) => byEpoch.get(epochName),
    follow,
    all: () => [...broadcasts.values()],
    onEpoch: (listener) => void epochListeners.push(listener),
    async admit({ modelId, source, visitor, replaces, check, createFeed }) {
      const streamName = random.token(12);
      const askedAtMs = performance.now();
      const row = await db.transaction(async (tx) => {
        let before = await rows.lock(tx, modelId);
        check?.(before);
        const model = await findUser(tx, modelId);
        if (!model || !mayBroadcast(model, clock.now())) throw streamRefusals.may_not_broadcast();
        if (isAbandoned(before, 0)) before = await rows.apply(tx, before, abandonment(before));
        return rows.apply(tx, before, { type: 'source.connected', streamName, source, replaces });
      });
      if (row.source_name !== streamName) {
        throw streamRefusals.already_live({ source: row.context.source });
      }

      const now = clock.now;
      const broadcast = new Broadcast({
        streamName,
        modelId,
        visitor,
        firstEpoch: row,
        now,
        createFeed,
      });
      broadcasts.set(streamName, broadcast);
      follow(row);
      broadcast.renewLease(askedAtMs);
      broadcast.on('flowing', () => void leases.run());
      broadcast.on('ended', (reason) => recordEnd(broadcast, reason));
      // A change that came during the transaction found no broadcast to stop.
      review(broadcast).catch(logFailure);
      return broadcast;
    },
    stop() {
      clearInterval(watch);
      for (const broadcast of [...broadcasts.values()]) broadcast.end('server_restarted');
      return Promise.all(endings);
    },
  };
}
