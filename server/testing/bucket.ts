import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import getPort from 'get-port';
import { Client } from 'minio';
import type { Environment } from '../platform/settings.ts';
import { cacheFolder, findProgram, isExecutable } from '../platform/tools.ts';

/** Debian has no package of it, so set-up puts conda-forge's here. */
export const seaweedFolder = (): string => join(cacheFolder(), 'seaweedfs');

export const findSeaweed = (): string | undefined =>
  findProgram('weed') ?? [join(seaweedFolder(), 'bin/weed')].find(isExecutable);

const KEYS = { accessKey: 'footlight', secretKey: 'a key for tests, and nowhere else' };

export interface TestStorage {
  /** Makes an empty bucket, and gives the settings that name it. */
  newBucket: () => Promise<Environment>;
  stop: () => Promise<void>;
}

/** Starts a throwaway SeaweedFS on loopback, with its S3 interface. */
export async function startSeaweed(): Promise<TestStorage> {
  const program = findSeaweed();
  if (!program) throw new Error('This test needs SeaweedFS. `npm run test:full` installs it.');
  const folder = await mkdtemp(join(tmpdir(), 'footlight-seaweed-'));
  const identities = [
    { name: 'site', credentials: [KEYS], actions: ['Admin', 'Read', 'Write', 'List'] },
  ];
  await writeFile(join(folder, 's3.json'), JSON.stringify({ identities }));

  const port = await getPort();
  const flags = [
    ...[
      'server',
      `-dir=${folder}`,
      '-ip=127.0.0.1',
      '-ip.bind=127.0.0.1',
      '-master.telemetry=false',
    ],
    ...['-master.volumeSizeLimitMB=64', '-volume.max=200', '-s3', '-s3.config=s3.json'],
    ...[`-s3.port=${port}`, '-s3.port.iceberg=0'],
  ];
  for (const part of ['master', 'volume', 'filer']) flags.push(`-${part}.port=${await getPort()}`);
  for (const part of ['master', 'volume', 'filer', 's3'])
    flags.push(`-${part}.port.grpc=${await getPort()}`);
  const server = spawn(program, flags, { cwd: folder, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(server, 'exit');
  let log = '';
  server.stderr.on('data', (chunk: Buffer) => (log = (log + chunk.toString()).slice(-4000)));

  const client = new Client({ ...KEYS, endPoint: '127.0.0.1', port, useSSL: false });
  while (!(await client.listBuckets().catch(() => undefined))) {
    if (server.exitCode !== null) throw new Error(`SeaweedFS did not start:\n${log}`);
    await setTimeout(200);
  }

  return {
    async newBucket() {
      const name = randomUUID();
      await client.makeBucket(name);
      return {
        FOOTLIGHT_S3_URL: `http://127.0.0.1:${port}/${name}`,
        FOOTLIGHT_S3_ACCESS_KEY: KEYS.accessKey,
        FOOTLIGHT_S3_SECRET_KEY: KEYS.secretKey,
      };
    },
    async stop() {
      server.kill('SIGKILL');
      await exited;
      await rm(folder, { recursive: true, force: true });
    },
  };
}
