import { sql } from 'kysely';
import type { PayloadOf, SocketEvent } from '#protocol/event.ts';
import { topic, type Bus } from './bus.ts';
import type { Clock } from './clock.ts';
import { afterCommit, beforeCommit, type Tx } from './db/database.ts';

/** An ordered stream of events. Sockets follow channels. */
export const channels = {
  /** Everyone in a model's room. */
  room: (modelId: number) => `room:${modelId}`,
  /** Every lobby socket of one user. */
  user: (userId: number) => `user:${userId}`,
  /** Every lobby socket that has asked for status updates. */
  status: () => 'status',
  /** Every lobby socket. */
  site: () => 'site',
};

/** Narrows an event to some of a channel's followers. It is checked again on replay. */
export interface Audience {
  userIds?: number[];
  /** Site moderators hear it as well as `userIds`. */
  andModerators?: true;
  exceptUserIds?: number[];
  loginId?: string;
  /** Only those whom the access function lets see this part of this model's room. */
  room?: { modelId: number; part: 'page' | 'thumbnail' | 'video' | 'chat' };
}

/** Says that a channel has committed events up to `seq`. */
export const outboxGrew = topic<{ channel: string; seq: number }>('outbox.grew');

export interface Outbox {
  /** The event is stored, numbered and sent if and only if the transaction commits. */
  publish: <E extends SocketEvent>(
    tx: Tx,
    channel: string,
    event: E,
    payload: PayloadOf<E>,
    audience?: Audience,
  ) => void;
  /** Hears what this process has committed, just before the bus does, and so need not read it back. */
  onWritten: (listener: (event: WrittenEvent) => void) => void;
}

interface Waiting {
  channel: string;
  name: string;
  payload: unknown;
  audience: Audience | undefined;
}

export type WrittenEvent = Waiting & { seq: number };

/** Counts back from each channel's head, as the statement did. */
function numbered(waiting: Waiting[], heads: { channel: string; seq: number }[]): WrittenEvent[] {
  const next = new Map(heads.map(({ channel, seq }) => [channel, seq]));
  return waiting
    .toReversed()
    .map((event) => {
      const seq = next.get(event.channel) ?? 0;
      next.set(event.channel, seq - 1);
      return { ...event, seq };
    })
    .reverse();
}

/**
 * Events are numbered by the transaction that writes them, as its last statement and under the
 * channel's row lock. Numbers therefore have no gaps and follow the order of commits, and any
 * process can deliver them without owning the room.
 */
export function createOutbox(bus: Bus, clock: Clock): Outbox {
  const waitingByTx = new WeakMap<Tx, Waiting[]>();
  const listeners: Parameters<Outbox['onWritten']>[0][] = [];

  async function write(tx: Tx, waiting: Waiting[]): Promise<void> {
    const { rows } = await sql<{ channel: string; seq: number }>`
      with fresh as (
        select * from rows from (
          jsonb_to_recordset(${JSON.stringify(waiting)}::jsonb)
            as (channel text, name text, payload jsonb, audience jsonb)
        ) with ordinality
      ), heads as (
        insert into channels (name, last_seq)
        select channel, count(*) from fresh group by channel order by channel
        on conflict (name) do update set last_seq = channels.last_seq + excluded.last_seq
        returning name as channel, last_seq as seq
      ), written as (
        insert into events (channel, seq, name, payload, audience, created_at)
        select channel, seq + 1 - row_number() over (partition by channel order by ordinality desc),
          name, payload, audience, ${clock.date()}::timestamptz
        from fresh join heads using (channel)
      )
      select channel, seq from heads`.execute(tx);
    afterCommit(tx, () => {
      for (const event of numbered(waiting, rows))
        for (const listener of listeners) listener(event);
      for (const head of rows) bus.publish(outboxGrew, head);
    });
  }

  function waitingIn(tx: Tx): Waiting[] {
    const known = waitingByTx.get(tx);
    if (known) return known;
    const waiting: Waiting[] = [];
    waitingByTx.set(tx, waiting);
    beforeCommit(tx, () => {
      waitingByTx.delete(tx);
      return write(tx, waiting);
    });
    return waiting;
  }

  return {
    onWritten: (listener) => void listeners.push(listener),
    publish(tx, channel, event, payload, audience) {
      // Parsing drops any field that the catalogue does not list, so nothing private slips out.
      const listed = event.payload.parse(payload);
      waitingIn(tx).push({ channel, name: event.name, payload: listed, audience });
    },
  };
}
