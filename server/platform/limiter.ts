import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import * as z from 'zod/mini';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { SECOND, type Clock } from './clock.ts';
import type { Database } from './db/database.ts';
import { inBatches } from './in-turns.ts';
import { defineSettings, type Setting } from './settings.ts';
import { fingerprint } from './signer.ts';
import type { Valkey } from './valkey.ts';

export interface Rate {
  count: number;
  seconds: number;
}

const rate = z.pipe(
  z
    .string()
    .check(z.regex(/^[1-9]\d{0,8}\/[1-9]\d{0,6}$/, 'expected COUNT/SECONDS, such as 60/10')),
  z.transform((text): Rate => {
    const [count = 0, seconds = 0] = text.split('/').map(Number);
    return { count, seconds };
  }),
);

/** A setting written as COUNT/SECONDS. */
export function rateSetting(
  name: string,
  about: string,
  standard: string,
  demo?: string,
): Setting<Rate> {
  return {
    env: `FOOTLIGHT_RATE_${name}`,
    about,
    schema: rate,
    default: standard,
    demoDefault: demo,
  };
}

/** The demo's are looser, as all its visitors share one address. */
export const rateSettings = defineSettings({
  read: rateSetting(
    'READ',
    'Reading calls per account, or per address for guests.',
    '600/60',
    '20000/60',
  ),
  write: rateSetting(
    'WRITE',
    'Writing calls per account, or per address for guests.',
    '120/60',
    '3000/60',
  ),
  login: rateSetting(
    'LOGIN',
    'Failed logins per address and username. An address gets five times as many in all.',
    '10/900',
  ),
  signup: rateSetting('SIGNUP', 'Sign-up attempts per address.', '20/3600', '600/3600'),
  mail: rateSetting(
    'MAIL',
    'Requested mails per account or address, and per recipient.',
    '5/900',
    '60/900',
  ),
  spend: rateSetting('SPEND', 'Tips and purchases per account.', '30/10', '300/10'),
  log: rateSetting('LOG', 'Client error reports per account or address.', '30/60'),
});

/** Fixed-window counters that every server process shares. */
export interface Limiter {
  /** Counts one use, and throws `too_many_requests` if that is past the rate. */
  take: (key: string, rate: Rate) => Promise<void>;
  /** Takes back a use that turned out not to count, such as a login that succeeded. */
  giveBack: (key: string) => Promise<void>;
  prune: () => Promise<unknown>;
}

interface Window {
  count: number;
  resets_at: Date;
}

export interface Counters extends Omit<Limiter, 'take'> {
  add: (key: string, now: Date, resetsAt: Date) => Promise<Window>;
}

/** The embedded database has one process, and its one connection has better things to do. */
function countInMemory(): Counters {
  const windows = new LRUCache<string, Window>({ max: 200_000 });
  return {
    add(key, now, resetsAt) {
      const held = windows.get(key);
      const running = held && held.resets_at > now ? held : { count: 0, resets_at: resetsAt };
      const next = { ...running, count: running.count + 1 };
      windows.set(key, next);
      return Promise.resolve(next);
    },
    giveBack(key) {
      const held = windows.get(key);
      if (held) windows.set(key, { ...held, count: held.count - 1 });
      return Promise.resolve();
    },
    prune: () => Promise.resolve(),
  };
}

/** A key can hold what a stranger typed, and one that the database refused would fail its whole batch. */
const storable = (key: string): string => (/^[ -~]{1,200}$/.test(key) ? key : fingerprint(key));

function countInDatabase({ root }: Database, clock: Clock): Counters {
  const add = inBatches(async (uses: { key: string; resets_at: Date }[]) => {
    const now = clock.date();
    // In order of key, so that two processes cannot deadlock.
    const { rows } = await sql<Window & { key: string; added: number }>`
      with given as (
        select key, count(*)::int as added, min(resets_at) as resets_at
        from jsonb_to_recordset(${JSON.stringify(uses)}::jsonb) as (key text, resets_at timestamptz)
        group by key
      ), counted as (
        insert into counters (key, count, resets_at) select * from given order by key
        on conflict (key) do update set
          count = excluded.count + case when counters.resets_at > ${now} then counters.count else 0 end,
          resets_at = case when counters.resets_at > ${now} then counters.resets_at else excluded.resets_at end
        returning *
      )
      select counted.*, added from counted join given using (key)`.execute(root);
    const windows = new Map(rows.map((row) => [row.key, row]));
    return uses.map(({ key }): Window => {
      const window = windows.get(key);
      if (!window) throw new Error('A use was not counted.');
      return { count: window.count - --window.added, resets_at: window.resets_at };
    });
  });

  return {
    add: (key, _now, resetsAt) => add({ key: storable(key), resets_at: resetsAt }),
    async giveBack(key) {
      await root
        .updateTable('counters')
        .set({ count: sql`count - 1` })
        .where('key', '=', storable(key))
        .execute();
    },
    prune: () => root.deleteFrom('counters').where('resets_at', '<', clock.date()).execute(),
  };
}

export function createLimiter(db: Database, clock: Clock, valkey?: Valkey): Limiter {
  const counters = db.engine === 'embedded' ? countInMemory() : countInDatabase(db, clock);
  return limitWith(valkey?.counters(counters) ?? counters, clock);
}

/** Counts for this process alone, for limits whose purpose is to spare the database. */
export const createLocalLimiter = (clock: Clock): Limiter => limitWith(countInMemory(), clock);

function limitWith({ add, giveBack, prune }: Counters, clock: Clock): Limiter {
  return {
    giveBack,
    prune,
    async take(key, { count, seconds }) {
      const window = await add(key, clock.date(), clock.date(seconds * SECOND));
      if (window.count <= count) return;
      throw shellRefusals.too_many_requests({
        limit: `${count} in ${seconds} seconds`,
        retryAfterSeconds: Math.max(
          1,
          Math.ceil((window.resets_at.getTime() - clock.now()) / SECOND),
        ),
      });
    },
  };
}
