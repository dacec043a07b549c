import getPort from 'get-port';
import { hashPassword, insertUser, type NewUser, type User } from '../account/index.ts';
import { startApp, type App } from '../app.ts';
import { reach } from '../opening/index.ts';
import type { Environment, Mode } from '../platform/settings.ts';
import { connectClient, type SiteClient } from '../platform/client.ts';
import { createStorage, ENGINES, type Engine, type Storage } from './databases.ts';

export { ENGINES };
export const TEST_PASSWORD = 'correct horse battery';

export type TestUser = SiteClient & { user: User };

/** The real server in this process, with an empty database and none of the demo's data. */
export interface TestSite extends App {
  url: string;
  storage: Storage;
  guest: () => Promise<SiteClient>;
  /** A logged-in, age-verified member with no tokens. */
  member: (fields?: Partial<NewUser>) => Promise<TestUser>;
  /** A logged-in, approved model. */
  model: (fields?: Partial<NewUser>) => Promise<TestUser>;
  /** Moves the clock forward and runs every job. */
  advance: (ms: number) => Promise<void>;
}

export interface TestSiteOptions {
  engine?: Engine;
  mode?: Mode;
  env?: Environment;
  /** Leaves a production site as it is before an admin has opened it. */
  isClosed?: boolean;
  /** For when something must know the address before the site starts. */
  port?: number;
  /** Storage to reuse, as for a restart. The caller removes it. */
  storage?: Storage;
}

/** Production's standard ports would clash between tests that run side by side. */
export const ownMediaPorts = async (): Promise<Environment> => ({
  FOOTLIGHT_RTMP_PORT: String(await getPort()),
  FOOTLIGHT_WEBRTC_PORT: String(await getPort()),
});

let passwordHash: Promise<string> | undefined;
let usersMade = 0;

export async function startTestSite(options: TestSiteOptions = {}): Promise<TestSite> {
  const { engine = ENGINES[0] ?? 'embedded', mode = 'demo', port = await getPort() } = options;
  const storage = options.storage ?? (await createStorage(engine));
  const url = `http://127.0.0.1:${port}`;
  const env = {
    FOOTLIGHT_URL: url,
    FOOTLIGHT_SECRET: 'a secret for tests, and nowhere else',
    FOOTLIGHT_LOG_LEVEL: 'error',
    ...(mode === 'production' && (await ownMediaPorts())),
    ...storage.env,
    ...options.env,
  };
  const app = await startApp({ mode, port, dataPath: storage.dataPath, env });
  const { db, clock, jobs } = app.platform;
  if (mode === 'production' && !options.isClosed)
    await db.transaction((tx) => reach(app.platform, tx, 'open'));

  async function member(fields: Partial<NewUser> = {}): Promise<TestUser> {
    const username = fields.username ?? `${fields.type ?? 'member'}${++usersMade}`;
    const hash = await (passwordHash ??= hashPassword(TEST_PASSWORD));
    const standard = {
      email: `${username}@example.com`,
      email_confirmed: true,
      age_verified_at: clock.date(),
      created_at: clock.date(),
    };
    const user = await db.transaction((tx) =>
      insertUser(tx, { ...standard, ...fields, username, two_factor_at: null }, hash),
    );
    const client = await connectClient(url);
    await client.logIn(username, TEST_PASSWORD);
    // Production gives staff their rights only with a second factor, which would stop the login.
    const isStaff = mode === 'production' && user.roles.length > 0;
    const { two_factor_at = isStaff ? clock.date() : null } = fields;
    if (two_factor_at) {
      await db.transaction((tx) => app.account.updateUser(tx, user.id, { two_factor_at }));
    }
    return { ...client, user };
  }

  return {
    ...app,
    url,
    storage,
    member,
    guest: () => connectClient(url),
    model: (fields) =>
      member({ type: 'model', gender: 'f', compliance_status: 'approved', ...fields }),
    async advance(ms) {
      clock.advance(ms);
      await jobs.runAll();
    },
    async stop() {
      await app.stop();
      if (!options.storage) await storage.remove();
    },
  };
}
