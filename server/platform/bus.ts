import pg from 'pg';
import { sql } from 'kysely';
import type { Logger } from 'pino';
import type { Database } from './db/database.ts';
import { inBatches } from './in-turns.ts';
import type { Valkey } from './valkey.ts';

/** A name, and the type of the messages under it. A message is JSON of at most 7 kB. */
export interface Topic<Message> {
  name: string;
  readonly message?: Message;
}

export const topic = <Message>(name: string): Topic<Message> => ({ name });

/**
 * Nudges every server process, this one included. A message can be lost, so it only ever says
 * "look again": the truth is in the database.
 */
export interface Bus {
  publish: <Message>(topic: Topic<Message>, message: Message) => void;
  subscribe: <Message>(
    topic: Topic<Message>,
    listener: (message: Message) => unknown,
  ) => () => void;
}

/** Published locally when messages may have been missed. Subscribers then check everything. */
export const busRecovered = topic<null>('bus.recovered');

/** Enough for the embedded database, which one process holds alone. */
export function createLocalBus(log: Logger): Bus {
  const listeners = new Map<string, Set<(message: never) => unknown>>();
  return {
    publish({ name }, message) {
      for (const listener of listeners.get(name) ?? []) {
        Promise.resolve(message as never)
          .then(listener)
          .catch((error: unknown) => log.error({ err: error, topic: name }, 'a listener failed'));
      }
    },
    subscribe({ name }, listener) {
      const ofTopic = listeners.get(name) ?? new Set();
      listeners.set(name, ofTopic.add(listener));
      return () => void ofTopic.delete(listener);
    },
  };
}

const RETRY_MS = 1000;
/** NOTIFY takes less than 8,000. */
const MAX_PAYLOAD_BYTES = 7900;

/** Packs messages into payloads, a line each. */
function pack(messages: string[]): string[] {
  const payloads: string[][] = [];
  let bytes = Infinity;
  for (const message of messages) {
    const size = Buffer.byteLength(message) + 1;
    if (bytes + size > MAX_PAYLOAD_BYTES) {
      payloads.push([]);
      bytes = 0;
    }
    payloads.at(-1)?.push(message);
    bytes += size;
  }
  return payloads.map((lines) => lines.join('\n'));
}

/** Sends an encoded message to the other processes. */
export type Relay = (payload: string) => Promise<unknown>;

/** Reaches the other processes through Valkey while it is there, or else LISTEN and NOTIFY. */
export async function openSharedBus({
  url,
  db,
  valkey,
  nodeId,
  log,
}: {
  url: string;
  db: Database;
  valkey: Valkey | undefined;
  nodeId: string;
  log: Logger;
}): Promise<Bus & { close: () => Promise<void> }> {
  const local = createLocalBus(log);
  let client: pg.Client | undefined;
  let retry: NodeJS.Timeout | undefined;
  let isClosed = false;

  function receive(payload: string): void {
    if (payload.startsWith(`["${nodeId}"`)) return;
    try {
      for (const line of payload.split('\n')) {
        const [, name, message] = JSON.parse(line) as [string, string, unknown];
        local.publish({ name }, message);
      }
    } catch {
      log.warn('ignored a notification that no Footlight sent');
    }
  }

  const notify: Relay = (payload) =>
    sql`select pg_notify('footlight', ${payload})`.execute(db.root);
  const relay: Relay = valkey
    ? (payload) => valkey.relay(payload).catch(() => notify(payload))
    : notify;
  const send = inBatches(async (messages: string[]) => {
    for (const payload of pack(messages)) {
      await relay(payload).catch(
        (error: unknown) => isClosed || log.warn({ err: error }, 'bus messages were lost'),
      );
    }
    return [];
  });
  let lastSent: Promise<unknown> | undefined;

  async function listen(): Promise<void> {
    client = new pg.Client({ connectionString: url, keepAlive: true });
    client.on('error', () => {});
    client.on('notification', ({ payload = '' }) => receive(payload));
    client.once('end', listenAgainSoon);
    await client.connect();
    await client.query('listen footlight');
  }

  function listenAgainSoon(): void {
    clearTimeout(retry);
    if (isClosed) return;
    retry = setTimeout(() => {
      listen().then(() => local.publish(busRecovered, null), listenAgainSoon);
    }, RETRY_MS);
  }

  await listen();
  await valkey?.feed(receive, local);
  return {
    subscribe: local.subscribe,
    publish(topic, message) {
      local.publish(topic, message);
      lastSent = send(JSON.stringify([nodeId, topic.name, message]));
    },
    async close() {
      isClosed = true;
      clearTimeout(retry);
      await lastSent;
      await client?.end();
    },
  };
}
