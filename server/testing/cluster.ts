import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { connect, createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import { expect, onTestFinished } from 'vitest';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { hashPassword, insertUser, type NewUser } from '../account/index.ts';
import { connectClient } from '../platform/client.ts';
import type { Database } from '../platform/db/database.ts';
import { connectDatabase } from '../platform/db/open.ts';
import type { Environment } from '../platform/settings.ts';
import { footlight, type RunningCommand } from './command.ts';
import { startNginx } from './nginx.ts';
import { startObs } from './obs.ts';
import { startPostgres, type TestPostgres } from './postgres.ts';
import { startTestSite, TEST_PASSWORD, type TestUser } from './site.ts';
import { startValkey, type TestValkey } from './valkey.ts';

const UNLIMITED = '1000000/1';
const RECONNECT_MS = 1000;
const FUNDED_MEMBERS = 16;
export const STARTING_TOKENS = 100_000;

/** One `footlight serve`. */
export interface SiteProcess {
  port: number;
  command: RunningCommand;
  /** Ends it without warning. */
  kill: () => Promise<unknown>;
  /** Starts it again with the same ports and folder. */
  start: () => Promise<unknown>;
}

export type MediaProcess = SiteProcess & { address: string; rtmpPort: number };

/** Two web processes behind nginx, and two media nodes behind a TCP balancer, all on loopback. */
export interface TestCluster {
  url: string;
  /** The settings that all its processes share. */
  env: Environment;
  db: Database;
  postgres: TestPostgres;
  valkey: TestValkey;
  webs: SiteProcess[];
  nodes: MediaProcess[];
  /** Logged in through nginx, and holding {@link STARTING_TOKENS}. */
  member: () => Promise<TestUser>;
  model: () => Promise<TestUser>;
  moderator: () => Promise<TestUser>;
  /** Runs `footlight nodes`. */
  operate: (...args: string[]) => RunningCommand;
  /** The node that holds the model's source. */
  nodeOf: (model: TestUser) => Promise<MediaProcess | undefined>;
  /** An encoder that dials again whenever it is cut off, as OBS does, until the test ends. */
  broadcast: (model: TestUser, firstOn: MediaProcess) => Promise<void>;
  stop: () => Promise<void>;
}

/** Hands each connection to the first port that takes it. */
async function startBalancer(ports: number[]): Promise<{ port: number; stop: () => unknown }> {
  const server = createServer((client) => {
    client.on('error', () => {});
    void (async () => {
      for (const port of ports) {
        const node = connect(port, '127.0.0.1').on('error', () => {});
        if (!(await once(node, 'connect').catch(() => undefined))) continue;
        client.once('close', () => node.destroy()).pipe(node);
        node.once('close', () => client.destroy()).pipe(client);
        return;
      }
      client.destroy();
    })();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port, stop: () => server.close() };
}

/** Ports in a row for a node's workers, below those that the system hands out at random. */
async function portsInARow(count: number): Promise<number> {
  for (;;) {
    const first = 20_000 + Math.floor(Math.random() * 10_000);
    const wanted = Array.from({ length: count }, (_, at) => first + at);
    const got = await Promise.all(wanted.map((port) => getPort({ port })));
    if (got.every((port, at) => port === wanted[at])) return first;
  }
}

export async function startCluster(extra: Environment = {}): Promise<TestCluster> {
  const undo: (() => unknown)[] = [];
  async function stop(): Promise<void> {
    for (let task = undo.pop(); task; task = undo.pop()) await task();
  }
  try {
    return { ...(await assemble(extra, undo)), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function assemble(extra: Environment, undo: (() => unknown)[]) {
  const folder = await mkdtemp(join(tmpdir(), 'footlight-cluster-'));
  undo.push(() => rm(folder, { recursive: true, force: true }));
  const postgres = await startPostgres();
  undo.push(postgres.stop);
  const valkey = await startValkey();
  undo.push(valkey.kill);
  const [port, rtmpPorts] = [await portsInARow(1), [await portsInARow(1), await portsInARow(1)]];
  const balancer = await startBalancer(rtmpPorts);
  undo.push(balancer.stop);

  const url = `http://127.0.0.1:${port}`;
  const env = {
    DATABASE_URL: postgres.url,
    VALKEY_URL: valkey.url,
    FOOTLIGHT_URL: url,
    FOOTLIGHT_SECRET: 'one secret for every process of this site',
    FOOTLIGHT_MEDIA_HOST: '127.0.0.1',
    FOOTLIGHT_RTMP_URL: `rtmp://127.0.0.1:${balancer.port}/live`,
    FOOTLIGHT_TRUSTED_PROXIES: '127.0.0.1',
    FOOTLIGHT_X264_PRESET: 'ultrafast',
    FOOTLIGHT_RATE_READ: UNLIMITED,
    FOOTLIGHT_RATE_WRITE: UNLIMITED,
    FOOTLIGHT_RATE_SPEND: UNLIMITED,
    ...extra,
  };

  // Only the ledger may issue tokens, so a site in this process does it, and is gone before the rest.
  const storage = { dataPath: join(folder, 'seeder'), env: {}, remove: async () => {} };
  const seeder = await startTestSite({
    mode: 'production',
    storage,
    env: { ...env, FOOTLIGHT_ROLE: 'web' },
  });
  const funded: TestUser['user'][] = [];
  try {
    while (funded.length < FUNDED_MEMBERS) {
      const { user } = await seeder.member({ compliance_status: 'approved' });
      const gift = { kind: 'issue', type: 'purchase', funding: 'paid', userId: user.id } as const;
      await seeder.platform.db.transaction((tx) =>
        seeder.ledger.post(tx, [{ ...gift, tokens: STARTING_TOKENS }]),
      );
      funded.push(user);
    }
  } finally {
    await seeder.stop();
  }
  const db = await connectDatabase({ url: postgres.url, dataPath: folder, log: { warn() {} } });
  undo.push(() => db.root.destroy());

  async function serve(name: string, own: Environment): Promise<SiteProcess> {
    const webPort = await portsInARow(1);
    const run = () =>
      footlight(['serve', '--port', webPort, '--data', join(folder, name)], { ...env, ...own });
    const one: SiteProcess = {
      port: webPort,
      command: run(),
      kill: () => (one.command.process.kill('SIGKILL'), one.command.ended),
      start: () => (one.command = run()).ready(),
    };
    undo.push(one.kill);
    return one;
  }

  const webs: SiteProcess[] = [];
  const nodes: MediaProcess[] = [];
  for (const [at, rtmpPort] of rtmpPorts.entries()) {
    webs.push(await serve(`web${at}`, { FOOTLIGHT_ROLE: 'web' }));
    const address = `127.0.0.1:${await portsInARow(1)}`;
    const node = await serve(`media${at}`, {
      FOOTLIGHT_ROLE: 'media',
      FOOTLIGHT_NODE_ADDRESS: address,
      FOOTLIGHT_RTMP_PORT: String(rtmpPort),
      FOOTLIGHT_WEBRTC_PORT: String(await portsInARow(Number(extra.FOOTLIGHT_MEDIA_WORKERS ?? 1))),
    });
    nodes.push(Object.assign(node, { address, rtmpPort }));
  }
  undo.push(
    await startNginx(
      port,
      webs.map((web) => web.port),
    ),
  );
  await Promise.all([...webs, ...nodes].map(({ command }) => command.ready()));

  async function logIn(user: TestUser['user'] | undefined): Promise<TestUser> {
    if (!user) throw new Error(`A test cluster has only ${FUNDED_MEMBERS} members with tokens.`);
    const client = await connectClient(url);
    await client.logIn(user.username, TEST_PASSWORD);
    return { ...client, user };
  }

  const hash = await hashPassword(TEST_PASSWORD);
  let added = 0;
  async function add(fields: Partial<NewUser>): Promise<TestUser> {
    const [username, now] = [`person${++added}`, new Date()];
    const standard = { username, email: `${username}@example.com`, email_confirmed: true };
    const user = { ...standard, age_verified_at: now, created_at: now, ...fields };
    return logIn(await db.transaction((tx) => insertUser(tx, user, hash)));
  }

  const nodeOf: TestCluster['nodeOf'] = async ({ user }) => {
    const holder = await db.root
      .selectFrom('transmissions')
      .innerJoin('media_nodes', 'media_nodes.node_id', 'transmissions.node_id')
      .select('address')
      .where('model_id', '=', user.id)
      .where('status', '=', 'online')
      .executeTakeFirst();
    return nodes.find(({ address }) => address === holder?.address);
  };

  const broadcast: TestCluster['broadcast'] = async (model, firstOn) => {
    const { obs: settings } = await model.call(broadcastRoutes.settings, {});
    const small = { ...settings, size: '160x90', frameRate: 10, audio: false };
    let obs = startObs({ ...small, server: `rtmp://127.0.0.1:${firstOn.rtmpPort}/live` });
    const ending = new AbortController();
    void (async () => {
      for (;;) {
        await obs.exited;
        await sleep(RECONNECT_MS);
        if (ending.signal.aborted) return;
        obs = startObs(small);
      }
    })();
    onTestFinished(async () => {
      ending.abort();
      await obs.stop();
    });
    await expect.poll(() => nodeOf(model)).toBeDefined();
  };

  return {
    ...{ url, env, db, postgres, valkey, webs, nodes, nodeOf, broadcast },
    member: () => logIn(funded.pop()),
    model: () => add({ type: 'model', gender: 'f', compliance_status: 'approved' }),
    async moderator() {
      const staff = await add({ roles: ['SITE_MOD'] });
      const update = db.root.updateTable('users').set({ two_factor_at: new Date() });
      await update.where('id', '=', staff.user.id).execute();
      return staff;
    },
    operate: (...args: string[]) => footlight(['nodes', ...args], { DATABASE_URL: postgres.url }),
  };
}

/** Fetches each new segment of a room's HLS, as a player does, and starts over after any failure. */
export function keepWatching(hlsUrlNow: () => Promise<string>): { seconds: () => number } {
  const ending = new AbortController();
  const fetched = new Set<string>();
  let seconds = 0;

  async function get(address: URL): Promise<string> {
    const response = await fetch(address, { signal: ending.signal });
    const text = await response.text();
    if (!response.ok) throw new Error(text);
    return text;
  }

  async function follow(): Promise<void> {
    const playlist = new URL('source/live.m3u8', await hlsUrlNow());
    for (; ; await sleep(500)) {
      const listed = [...(await get(playlist)).matchAll(/^#EXTINF:([\d.]+),\n(.+)$/gm)];
      for (const [, length, name = ''] of listed.slice(-3)) {
        const segment = new URL(name, playlist);
        if (fetched.has(segment.href)) continue;
        await get(segment);
        fetched.add(segment.href);
        seconds += Number(length);
      }
    }
  }

  void (async () => {
    while (!ending.signal.aborted) await follow().catch(() => sleep(500));
  })();
  onTestFinished(() => ending.abort());
  return { seconds: () => seconds };
}
