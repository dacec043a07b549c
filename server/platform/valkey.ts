import { createHash } from 'node:crypto';
import type { Redis } from 'iovalkey';
import type { Logger } from 'pino';
import { busRecovered, type Bus, type Relay } from './bus.ts';
import type { Counters } from './limiter.ts';
import { OperatorError } from './settings.ts';

const RETRY_MS = 500;
const COMMAND_TIMEOUT_MS = 1000;

/** The site's clock decides when a window ends. The key's own expiry only tidies up. */
const ADD_TO_WINDOW = `
  local resets = tonumber(redis.call('hget', KEYS[1], 'resets'))
  if resets and resets > tonumber(ARGV[1]) then
    return { redis.call('hincrby', KEYS[1], 'count', 1), resets }
  end
  redis.call('hset', KEYS[1], 'count', 1, 'resets', ARGV[2])
  redis.call('pexpire', KEYS[1], ARGV[2] - ARGV[1])
  return { 1, tonumber(ARGV[2]) }`;
const TAKE_FROM_WINDOW = `
  if redis.call('exists', KEYS[1]) == 1 then redis.call('hincrby', KEYS[1], 'count', -1) end`;

/**
 * Takes bus messages and rate limits off PostgreSQL. It holds nothing that must last, and
 * PostgreSQL stands in for it while it is away.
 */
export interface Valkey {
  relay: Relay;
  counters: (standIn: Counters) => Counters;
  isUp: () => boolean;
  /** Hands what other processes publish to this bus. */
  feed: (receive: (payload: string) => void, local: Bus) => Promise<void>;
  close: () => void;
}

async function clientFor(url: string): Promise<Redis> {
  const { Redis } = await import('iovalkey');
  return new Redis(url, {
    lazyConnect: true,
    // A command must fail at once, so that the stand-in takes it.
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    autoResendUnfulfilledCommands: false,
    autoResubscribe: false,
    commandTimeout: COMMAND_TIMEOUT_MS,
    retryStrategy: () => RETRY_MS,
  });
}

/** Throws what is wrong, in words for an operator. */
export async function checkValkey(url: string): Promise<void> {
  const client = await clientFor(url);
  let cause = '';
  client.on('error', (error: Error) => (cause ||= error.message));
  try {
    await client.connect();
  } catch {
    throw new OperatorError(`Valkey does not answer (${cause}). Check VALKEY_URL.`);
  } finally {
    client.disconnect();
  }
}

/** `siteKey` keeps apart the sites that share one server. */
export async function openValkey(url: string, siteKey: string, log: Logger): Promise<Valkey> {
  const prefix = `footlight:${createHash('sha256').update(siteKey).digest('hex').slice(0, 12)}`;
  const [commands, listener] = [await clientFor(url), await clientFor(url)];

  let hasWarned = false;
  commands.on('ready', () => (hasWarned = false));
  commands.on('error', (error: Error) => {
    if (!hasWarned) log.warn({ err: error }, 'Valkey is away, and PostgreSQL stands in for it');
    hasWarned = true;
  });
  listener.on('error', () => {});
  await Promise.allSettled([commands.connect(), listener.connect()]);

  return {
    relay: (payload) => commands.publish(prefix, payload),
    isUp: () => commands.status === 'ready',

    counters: (standIn) => ({
      prune: standIn.prune,
      add: (key, now, resetsAt) =>
        commands.eval(ADD_TO_WINDOW, 1, `${prefix}:${key}`, now.getTime(), resetsAt.getTime()).then(
          (answer) => {
            const [count, resets] = answer as [number, number];
            return { count, resets_at: new Date(resets) };
          },
          () => standIn.add(key, now, resetsAt),
        ),
      async giveBack(key) {
        await commands
          .eval(TAKE_FROM_WINDOW, 1, `${prefix}:${key}`)
          .catch(() => standIn.giveBack(key));
      },
    }),

    async feed(receive, local) {
      const subscribe = (): Promise<unknown> =>
        listener.subscribe(prefix).then(
          () => local.publish(busRecovered, null),
          // A connection that is up but not subscribed would stay deaf for good.
          () => listener.status === 'ready' && listener.disconnect(true),
        );
      listener.on('message', (_channel: string, payload: string) => receive(payload));
      listener.on('ready', () => void subscribe());
      if (listener.status === 'ready') await subscribe();
    },

    close() {
      commands.disconnect();
      listener.disconnect();
    },
  };
}
