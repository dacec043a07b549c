import pg from 'pg';
import { sql } from 'kysely';
import type { Logger } from 'pino';
import type { Database } from './db/database.ts';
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
    try {
      const [sender, name, message] = JSON.parse(payload) as [string, string, unknown];
      if (sender !== nodeId) local.publish({ name }, message);
    } catch {
      log.warn('ignored a notification that no Footlight sent');
    }
  }

  const notify: Relay = (payload) =>
    sql`select pg_notify('footlight', ${payload})`.execute(db.root);
  const relay: Relay = valkey
    ? (payload) => valkey.relay(payload).catch(() => notify(payload))
    : notify;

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
      relay(JSON.stringify([nodeId, topic.name, message])).catch(
        (error: unknown) => isClosed || log.warn({ err: error }, 'a bus message was lost'),
      );
    },
    async close() {
      isClosed = true;
      clearTimeout(retry);
      await client?.end();
    },
  };
}
