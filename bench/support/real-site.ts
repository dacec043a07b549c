import type { ChildProcess } from 'node:child_process';
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import getPort from 'get-port';
import { sql } from 'kysely';
import { CSRF_HEADER } from '#protocol/route.ts';
import type { Environment } from '#server/platform/settings.ts';
import { fingerprint } from '#server/platform/signer.ts';
import { footlight } from '#server/testing/command.ts';
import { startPostgres } from '#server/testing/postgres.ts';
import { ownMediaPorts, startTestSite, type TestSite } from '#server/testing/site.ts';
import type { Bench } from './benchmark.ts';
import { cpuSecondsOf, pidOf, PROBE } from './processes.ts';

const STARTING_TOKENS = 100_000;
const SEED_PAGE = 500;
const FAR_OFF = '100000000/10';

/** Every limit is still counted. One address plays a crowd here, so none may be reached. */
const LIMITS = {
  ...Object.fromEntries(
    ['READ', 'WRITE', 'SPEND', 'SOCKET_WORK'].map((name) => [`FOOTLIGHT_RATE_${name}`, FAR_OFF]),
  ),
  FOOTLIGHT_MAX_SOCKETS: '50000',
  FOOTLIGHT_MAX_SOCKETS_PER_ADDRESS: '50000',
};

/** Someone who is logged in and verified. */
export interface Person {
  id: number;
  name: string;
  cookies: Record<string, string>;
  /** What their browser would send with a call. */
  headers: Record<string, string>;
  nodeToken: string;
}

/** `footlight serve` in its own process, on a PostgreSQL of its own that syncs every commit. */
export interface RealSite {
  url: string;
  databaseUrl: string;
  server: ChildProcess;
  members: Person[];
  models: Person[];
  /** The server, its media programs and PostgreSQL together. */
  cpuSeconds: () => number;
}

interface Options {
  members: number;
  models?: number;
  env?: Environment;
  /** Stores more before the server starts. */
  prepare?: (site: TestSite, people: Pick<RealSite, 'members' | 'models'>) => Promise<void>;
}

/** Signing up would hash a password for each, which takes longer than the benchmark. */
async function addPeople(
  site: TestSite,
  type: 'member' | 'model',
  count: number,
): Promise<Person[]> {
  const { db, clock, random, signer } = site.platform;
  const { rows } = await sql<{ id: number; name: string }>`
    insert into users (username, display_name, email, email_confirmed, type, gender,
      compliance_status, age_verified_at, created_at)
    select name, name, name || '@example.com', true, ${type}, 'f', 'approved', now(), now()
    from (select ${type}::text || '_' || n as name from generate_series(1, ${count}::int) n) names
    returning id, username as name`.execute(db.root);
  const logins = rows.map((row) => ({
    ...row,
    loginId: random.token(12),
    secret: random.token(32),
  }));
  const stored = logins.map(({ id, loginId, secret }) => ({
    ...{ id: loginId, user_id: id, secret_hash: fingerprint(secret) },
    ...{ created_at: clock.date(), last_seen_at: clock.date(), expires_at: clock.date(86_400_000) },
  }));
  for (let from = 0; from < count; from += SEED_PAGE) {
    await db.transaction(async (tx) => {
      await tx
        .insertInto('logins')
        .values(stored.slice(from, from + SEED_PAGE))
        .execute();
      const bought = {
        kind: 'issue',
        type: 'purchase',
        funding: 'paid',
        tokens: STARTING_TOKENS,
      } as const;
      const buyers = rows.slice(from, from + SEED_PAGE);
      await site.ledger.post(
        tx,
        buyers.map(({ id }) => ({ ...bought, userId: id })),
      );
    });
  }
  return logins.map(({ id, name, loginId, secret }) => {
    const cookies = { footlight_login: secret, footlight_browser: loginId };
    const cookie = Object.entries(cookies)
      .map((pair) => pair.join('='))
      .join('; ');
    const visitor = { loginId, name, user: null, ip: '', place: { country: null, state: null } };
    return {
      ...{ id, name, cookies },
      headers: { cookie, [CSRF_HEADER]: signer.digest('csrf', loginId) },
      nodeToken: site.account.visitors.nodeTokenFor(visitor),
    };
  });
}

export async function startRealSite(bench: Bench, options: Options): Promise<RealSite> {
  const postgres = await startPostgres();
  bench.defer(postgres.stop);
  const port = await getPort();
  const url = `http://127.0.0.1:${port}`;
  const dataPath = join(await mkdtemp(join(bench.folder, 'site-')), 'data');
  const env = {
    DATABASE_URL: postgres.url,
    FOOTLIGHT_URL: url,
    FOOTLIGHT_SECRET: 'a secret for benchmarks, and nowhere else',
    ...(await ownMediaPorts()),
    ...LIMITS,
    ...options.env,
  };

  const storage = { dataPath, env: {}, remove: () => Promise.resolve() };
  const seeder = await startTestSite({ mode: 'production', storage, env });
  const people = { members: [] as Person[], models: [] as Person[] };
  let postgresPid: number;
  try {
    const { rows } = await sql<{ pid: string }>`
      select split_part(pg_read_file('postmaster.pid'), E'\\n', 1) as pid`.execute(
      seeder.platform.db.root,
    );
    postgresPid = Number(rows[0]?.pid);
    people.members = await addPeople(seeder, 'member', options.members);
    people.models = await addPeople(seeder, 'model', options.models ?? 1);
    await options.prepare?.(seeder, people);
    await sql`vacuum analyze`.execute(seeder.platform.db.root);
  } finally {
    await seeder.stop();
  }

  const command = footlight(['serve', '--port', port, '--data', dataPath], {
    ...env,
    NODE_OPTIONS: PROBE,
  });
  bench.defer(async () => {
    command.process.kill('SIGTERM');
    const errors = (await command.ended).output
      .split('\n')
      .filter((line) => line.includes('"level":50'));
    if (errors.length > 0)
      console.error(`The server logged errors:\n${errors.slice(0, 5).join('\n')}`);
  });
  await command.ready();
  return {
    ...{ url, ...people, databaseUrl: postgres.url, server: command.process },
    cpuSeconds: () => cpuSecondsOf(pidOf(command.process), postgresPid),
  };
}

export function theModelOf({ models: [model] }: Pick<RealSite, 'models'>): Person {
  if (!model) throw new Error('This site has no model.');
  return model;
}
