import type { Access } from '#server/access/index.ts';
import type { Visitor } from '#server/account/index.ts';
import { busRecovered } from '#server/platform/bus.ts';
import { HOUR, MINUTE, SECOND } from '#server/platform/clock.ts';
import { inTurns } from '#server/platform/in-turns.ts';
import type { Platform } from '#server/platform/index.ts';
import { outboxGrew } from '#server/platform/outbox.ts';
import { createSorter } from './audience.ts';
import type { Connection } from './connection.ts';
import { pruneEvents, readEvents, readHeads, toStored, type StoredEvent } from './events.ts';
import { Parcel } from './parcel.ts';
import type { Limits } from './settings.ts';

const PAGE = 200;

export interface Follower {
  readonly connection: Connection;
  readonly visitor: Visitor;
}

export interface Start {
  /** The follower is delivered everything after this. */
  head: number;
  /** What lies between its cursor and the head. Undefined if the cursor is unknown. */
  missed: Parcel | undefined;
}

/** Delivers the outbox to this process's sockets. */
export interface Feeds {
  /** The caller holds the connection until it has sent what was missed, or a snapshot. */
  follow: (follower: Follower, channel: string, cursor: number | undefined) => Promise<Start>;
  unfollow: (follower: Follower, channel: string) => void;
  /** Resolves once everything committed so far has been delivered. */
  catchUp: (channel: string) => Promise<void>;
}

interface Feed {
  channel: string;
  /** The last event delivered. It is undefined until the first read. */
  head: number | undefined;
  /** What this process has committed since the last read. */
  written: StoredEvent[];
  /** The highest number that anyone has asked for since the last read. */
  wanted: number;
  /** A null start means that the follower is still being attached. */
  followers: Map<Follower, number | null>;
  /** What is committed during one read shares the next, which is what batches a busy room. */
  read: () => Promise<void>;
}

function deliverToAll(followers: Feed['followers'], parcel: Parcel, last: number): void {
  followers.forEach((start, { connection }) => {
    if (start !== null && start < last) connection.deliver(parcel);
  });
}

export function createFeeds(platform: Platform, access: Access, limits: Limits): Feeds {
  const { db, bus, outbox, clock, jobs, log } = platform;
  const feeds = new Map<string, Feed>();

  async function deliverNew(feed: Feed): Promise<void> {
    const { channel, head, written, wanted } = feed;
    Object.assign(feed, { written: [], wanted: 0 });
    if (head === undefined) {
      feed.head = (await readHeads(db.root, [channel])).get(channel) ?? 0;
      return;
    }
    // Where another process wrote in between, the database has the whole order.
    if (written.every(({ seq }, at) => seq === head + 1 + at)) await deliver(feed, written);
    for (let isMore = (feed.head ?? 0) < wanted; isMore;) {
      const events = await readEvents(db.root, { channel, after: feed.head, limit: PAGE });
      isMore = events.length === PAGE;
      await deliver(feed, events);
    }
  }

  async function deliver(feed: Feed, events: StoredEvent[]): Promise<void> {
    const last = events.at(-1)?.seq;
    if (last === undefined) return;
    feed.head = last;
    if (events.some(({ audience }) => audience !== null)) await deliverSorted(feed, events, last);
    else deliverToAll(feed.followers, new Parcel(events.map(({ message }) => message)), last);
  }

  async function deliverSorted(
    { channel, followers }: Feed,
    events: StoredEvent[],
    last: number,
  ): Promise<void> {
    const parcelFor = createSorter(db.root, access, events);
    // Whoever attaches during this loop starts at the new head, and so is passed over.
    const isDue = (follower: Follower): boolean => (followers.get(follower) ?? last) < last;
    for (const follower of followers.keys()) {
      if (!isDue(follower)) continue;
      try {
        const parcel = await parcelFor(follower.visitor);
        if (isDue(follower)) follower.connection.deliver(parcel);
      } catch (error) {
        // It must not go on with a hole in its feed. It reconnects, and catches up from its cursor.
        log.warn({ err: error, channel }, 'an audience could not be checked');
        follower.connection.ws.terminate();
      }
    }
  }

  async function readIfBehind(channel: string, seq: number): Promise<void> {
    const feed = feeds.get(channel);
    if (!feed || (feed.head ?? -1) >= seq) return;
    feed.wanted = Math.max(feed.wanted, seq);
    await feed.read();
  }

  async function readAllBehind(): Promise<void> {
    if (feeds.size === 0) return;
    const heads = await readHeads(db.root, [...feeds.keys()]);
    await Promise.all([...heads].map(([channel, seq]) => readIfBehind(channel, seq)));
  }

  outbox.onWritten((event) => {
    const feed = feeds.get(event.channel);
    if (feed && event.seq > (feed.head ?? 0) && feed.written.length < PAGE)
      feed.written.push(toStored(event.channel, event));
  });
  bus.subscribe(outboxGrew, ({ channel, seq }) => readIfBehind(channel, seq));
  bus.subscribe(busRecovered, readAllBehind);
  jobs.every(5 * SECOND, 'feeds', readAllBehind);
  jobs.every(10 * MINUTE, 'events', () =>
    pruneEvents(db.root, clock.date(-limits.eventHours * HOUR)),
  );

  async function readMissed(
    { visitor }: Follower,
    channel: string,
    after: number,
    upTo: number,
  ): Promise<Parcel | undefined> {
    const count = upTo - after;
    if (count < 0 || count > limits.replayEvents) return undefined;
    const events =
      count > 0 ? await readEvents(db.root, { channel, after, upTo, limit: count }) : [];
    return events.length === count ? createSorter(db.root, access, events)(visitor) : undefined;
  }

  return {
    async follow(follower, channel, cursor) {
      const feed: Feed = feeds.get(channel) ?? {
        channel,
        head: undefined,
        written: [],
        wanted: 0,
        followers: new Map(),
        read: inTurns(() => deliverNew(feed)),
      };
      feeds.set(channel, feed);
      feed.followers.set(follower, null);
      // A cursor can be ahead of us, if it was read from another process.
      await readIfBehind(channel, cursor ?? 0);
      const head = feed.head ?? 0;
      feed.followers.set(follower, head);
      const missed =
        cursor === undefined ? cursor : await readMissed(follower, channel, cursor, head);
      return { head, missed };
    },
    unfollow(follower, channel) {
      const feed = feeds.get(channel);
      feed?.followers.delete(follower);
      if (feed?.followers.size === 0) feeds.delete(channel);
    },
    catchUp: (channel) => readIfBehind(channel, Infinity),
  };
}
