import { findUser } from '#server/account/index.ts';
import { topic } from '#server/platform/bus.ts';
import { SECOND } from '#server/platform/clock.ts';
import { afterCommit, type Tx } from '#server/platform/db/database.ts';
import { outboxGrew } from '#server/platform/outbox.ts';
import type { RoomPeer } from '#server/realtime/index.ts';
import type { RoomParts } from './parts.ts';
import { recount, renewLease, sweepLeases, visitorKey, writePresence } from './presence-store.ts';
import type { Records, Standings } from './records.ts';
import { roomSettings } from './settings.ts';
import type { Announcer } from './status.ts';
import { lockRoom } from './tables.ts';

const RENEWAL_MS = 10 * SECOND;
const LEASE_MS = 3 * RENEWAL_MS;

export const presenceChanged = topic<{ modelId: number }>('room.presence');

/** Writes down who is on this process's room sockets, for every process to read. */
export interface Presence {
  /** Resolves once what is known of this room has been written. */
  settle: (modelId: number) => Promise<void>;
}

export function createPresence(
  { platform, realtime }: RoomParts,
  records: Records,
  announcer: Announcer,
  /** Hears of each socket whose standing has been read again. */
  onStanding: (peer: RoomPeer, standings: Standings) => void,
): Presence {
  const { db, bus, clock, jobs, lifecycle, nodeId } = platform;
  const { presenceMs } = platform.settings(roomSettings);
  /** Sockets by room and visitor. */
  const here = new Map<number, Map<string, Set<RoomPeer>>>();
  /** Visitors by room whose rows are out of date. */
  let stale = new Map<number, Set<string>>();
  /** Those that are being written now. */
  let due = stale;
  let pause: NodeJS.Timeout | undefined;
  let isStopping = false;

  function markStale(modelId: number, keys: Iterable<string>, into = stale): void {
    const marked = into.get(modelId) ?? new Set();
    for (const key of keys) marked.add(key);
    into.set(modelId, marked);
  }

  async function writeRoom(tx: Tx, modelId: number, keys: string[]): Promise<void> {
    const before = await lockRoom(tx, modelId);
    const model = await findUser(tx, modelId);
    if (!model) return;
    const tabsOf = (key: string): RoomPeer[] => [...(here.get(modelId)?.get(key) ?? [])];
    const goneKeys = keys.filter((key) => tabsOf(key).length === 0);
    const firstTabs = keys.flatMap((key) => tabsOf(key).slice(0, 1));
    const allTabs = keys.flatMap(tabsOf);
    const standings = await records.standings(
      tx,
      model,
      firstTabs.map((peer) => peer.visitor),
    );
    const present = firstTabs.map(({ visitor, id }) => ({
      visitor_key: visitorKey(visitor),
      record: visitor.user && standings.recordOf(visitor, id),
    }));
    await writePresence(tx, nodeId, modelId, { present, goneKeys });
    const room = await recount(tx, modelId);
    if (room.is_model_present !== before.is_model_present)
      await announcer.modelCameOrWent(tx, model, room);
    afterCommit(tx, () => {
      for (const peer of allTabs) onStanding(peer, standings);
      bus.publish(presenceChanged, { modelId });
    });
  }

  async function write(): Promise<void> {
    due = stale;
    stale = new Map();
    try {
      await db.transaction(async (tx) => {
        const hadLease = await renewLease(tx, nodeId, clock.date(LEASE_MS));
        if (!hadLease) for (const [modelId, people] of here) markStale(modelId, people.keys(), due);
        // One process holds an embedded database alone, so any other lease is a crashed one's.
        const lapsedBy = db.engine === 'embedded' ? 'infinity' : clock.date();
        for (const modelId of await sweepLeases(tx, nodeId, lapsedBy)) markStale(modelId, [], due);
        // In order, since every process locks several rooms.
        for (const [modelId, keys] of [...due].sort(([a], [b]) => a - b)) {
          await writeRoom(tx, modelId, [...keys]);
        }
      });
    } catch (error) {
      for (const [modelId, keys] of due) markStale(modelId, keys);
      throw error;
    } finally {
      due = stale;
    }
  }

  const writer = jobs.every(RENEWAL_MS, 'presence', write);

  /** The first change is written at once, and those that follow it share a write. */
  function writeSoon(): void {
    if (pause || isStopping || stale.size === 0) return;
    void writer.run();
    pause = setTimeout(() => {
      pause = undefined;
      writeSoon();
    }, presenceMs).unref();
  }

  function touch({ model, visitor }: RoomPeer): void {
    markStale(model.id, [visitorKey(visitor)]);
    writeSoon();
  }

  realtime.room.onJoin((peer) => {
    const people = here.get(peer.model.id) ?? new Map<string, Set<RoomPeer>>();
    const key = visitorKey(peer.visitor);
    here.set(peer.model.id, people.set(key, (people.get(key) ?? new Set()).add(peer)));
    touch(peer);
  });
  realtime.room.onChange(touch);
  realtime.room.onLeave((peer) => {
    const people = here.get(peer.model.id);
    const key = visitorKey(peer.visitor);
    people?.get(key)?.delete(peer);
    if (people?.get(key)?.size === 0) people.delete(key);
    if (people?.size === 0) here.delete(peer.model.id);
    touch(peer);
  });

  // Whatever changes a balance, a tip total or a purchase also tells its owner.
  bus.subscribe(outboxGrew, ({ channel }) => {
    for (const [modelId, people] of here) if (people.has(channel)) markStale(modelId, [channel]);
    writeSoon();
  });

  lifecycle.onStart(write);
  lifecycle.onStop(async () => {
    isStopping = true;
    clearTimeout(pause);
    for (const [modelId, people] of here) markStale(modelId, people.keys());
    here.clear();
    await write();
  });

  return {
    settle: (modelId) =>
      stale.has(modelId) || due.has(modelId) ? writer.run() : Promise.resolve(),
  };
}
