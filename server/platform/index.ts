import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pino, type Logger } from 'pino';
import { Gauge, Registry } from 'prom-client';
import type { MissingPart } from '#protocol/shell/routes.ts';
import { clientVersion } from './build.ts';
import { createLocalBus, openSharedBus, type Bus } from './bus.ts';
import { createClock, MINUTE, type Clock } from './clock.ts';
import { lockDataFolder, type DataFolder } from './data-folder.ts';
import type { Database } from './db/database.ts';
import { findWorkIn } from './db/find-work.ts';
import { openDatabase, vacuumAndCheckpoint } from './db/open.ts';
import type { Migrations } from './db/tables.ts';
import { createDomains, type Domains } from './domains.ts';
import type { FileStore } from './files.ts';
import { pruneIdempotencyKeys } from './idempotency.ts';
import { createJobs, type Jobs } from './jobs.ts';
import { createLifecycle, type Lifecycle } from './lifecycle.ts';
import { createLimiter, type Limiter } from './limiter.ts';
import { createMailer, type Mailer } from './mailer.ts';
import { BORROWED_FOLDER, openFiles } from './open-files.ts';
import { createOutbox, type Outbox } from './outbox.ts';
import { platformSettings } from './platform-settings.ts';
import { createRandom, type Random } from './random.ts';
import {
  readSettings,
  type Environment,
  type Mode,
  type SettingGroup,
  type ValuesOf,
} from './settings.ts';
import { createSigner, type Signer } from './signer.ts';
import { claimDatabase } from './site-facts.ts';
import { openValkey, type Valkey } from './valkey.ts';
import { createVault, type Vault } from './vault.ts';

export interface PlatformOptions {
  mode: Mode;
  port: number;
  dataPath: string;
  env: Environment;
}

/** Everything that touches the world outside the process. Areas get it passed in. */
export interface Platform extends Domains {
  mode: Mode;
  port: number;
  /** The origin that visitors use, without a final slash. */
  url: string;
  /** The client build that this server serves. */
  version: string;
  /** Tells this process from the others on the same database. */
  nodeId: string;
  config: ValuesOf<typeof platformSettings>;
  settings: <Group extends SettingGroup>(group: Group) => ValuesOf<Group>;
  /** An area adds to this when it has to start without something. */
  missingParts: MissingPart[];
  folder: DataFolder;
  db: Database;
  bus: Bus;
  outbox: Outbox;
  files: FileStore;
  mailer: Mailer;
  limiter: Limiter;
  jobs: Jobs;
  clock: Clock;
  random: Random;
  signer: Signer;
  vault: Vault;
  log: Logger;
  metrics: Registry;
  lifecycle: Lifecycle;
}

export async function openPlatform(
  options: PlatformOptions,
  migrations: Migrations,
): Promise<Platform> {
  const { mode, port, env } = options;
  const config = readSettings(platformSettings, env, mode);
  const log = pino({ level: config.logLevel, redact: UNLOGGED });
  const lifecycle = createLifecycle(log);
  const clock = createClock();
  const random = createRandom();
  const metrics = new Registry();
  const nodeId = random.token(6);
  const url = new URL(config.publicUrl ?? `http://localhost:${port}`);

  try {
    const folder = lockDataFolder(options.dataPath);
    lifecycle.onStop(folder.release);

    const db = await openDatabase({
      url: config.databaseUrl,
      dataPath: folder.path,
      migrations,
      log,
      isTrusting: mode === 'production',
    });
    lifecycle.onStop(() => db.root.destroy());
    const jobs = createJobs(log, findWorkIn(db.root), metrics);
    const { generatedSecret } = await claimDatabase(db, mode, random);
    if (db.engine === 'embedded') jobs.every(10 * MINUTE, 'vacuum', () => vacuumAndCheckpoint(db));

    await rm(join(folder.path, BORROWED_FOLDER), { recursive: true, force: true });
    const files = await openFiles(folder.path, env);

    const valkey = config.valkeyUrl
      ? await openValkey(config.valkeyUrl, generatedSecret, log)
      : undefined;
    lifecycle.onStop(() => valkey?.close());
    if (valkey) watchValkey(valkey, metrics);

    const sharedBus = config.databaseUrl
      ? await openSharedBus({ url: config.databaseUrl, db, valkey, nodeId, log })
      : undefined;
    lifecycle.onStop(() => sharedBus?.close());
    const bus = sharedBus ?? createLocalBus(log);

    const limiter = createLimiter(db, clock, valkey);
    jobs.every(10 * MINUTE, 'counters', limiter.prune);

    jobs.every(60 * MINUTE, 'idempotency keys', () => pruneIdempotencyKeys(db.root, clock));

    const from = config.mailFrom ?? { name: config.siteName, address: `no-reply@${url.hostname}` };
    const mailer = createMailer({ smtpUrl: config.smtpUrl, from, db, jobs, clock, log });

    return {
      ...{
        mode,
        port,
        nodeId,
        config,
        folder,
        db,
        bus,
        mailer,
        limiter,
        jobs,
        clock,
        random,
        log,
        lifecycle,
      },
      url: url.origin,
      ...createDomains(url, mode, config.siteName),
      version: clientVersion(),
      settings: (group) => readSettings(group, env, mode),
      missingParts: mailer.isOn ? [] : [MAIL_MISSING],
      outbox: createOutbox(bus, clock),
      files,
      signer: createSigner(config.secret ?? generatedSecret),
      vault: createVault([...config.encryptionKeys, config.secret ?? generatedSecret]),
      metrics,
    };
  } catch (error) {
    await lifecycle.stop();
    throw error;
  }
}

function watchValkey(valkey: Valkey, metrics: Registry): void {
  new Gauge({
    name: 'footlight_valkey_up',
    help: '1 while this process reaches Valkey',
    registers: [metrics],
    collect() {
      this.set(Number(valkey.isUp()));
    },
  });
}

/** Where libraries put passwords, addresses and rows in their errors. */
const UNLOGGED = ['err.command.args', 'err.input', 'err.detail', 'err.where'];

const MAIL_MISSING: MissingPart = {
  part: 'mail',
  effect: 'No mail is sent, so nobody can confirm an address or reset a password.',
  remedy: 'Set FOOTLIGHT_SMTP_URL and restart.',
};
