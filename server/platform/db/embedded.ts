import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chmod, rename, rm } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import { Mutex } from 'async-mutex';
import type { PostgresPool, PostgresPoolClient } from 'kysely';

export interface WorkerSetup {
  folder: string;
  syncCount: Int32Array;
}
export type Question = { sql: string; parameters: readonly unknown[] } | 'close';
export type Answer =
  | { rows: unknown[]; rowCount: number }
  | { error: { message: string; code?: string; constraint?: string; detail?: string } };

export interface EmbeddedPool extends PostgresPool {
  /** How often the database has asked the disk to sync. */
  syncCount: () => number;
}

const WORKER_ENTRY = new URL('./embedded-worker-entry.js', import.meta.url);

/**
 * PGlite in a worker thread, since it never yields, behind a pool that lends its one connection
 * to one caller at a time. The caller holds the data folder's lock.
 */
export async function openEmbeddedPool(folder: string): Promise<EmbeddedPool> {
  if (!existsSync(folder)) {
    // Made aside and then moved, so that an interrupted first start leaves no half of a database.
    const draft = `${folder}.new`;
    await rm(draft, { recursive: true, force: true });
    await (await openPool(draft)).end();
    await rename(draft, folder);
  }
  // PGlite lets everyone read and write its files, and the operator's data folder may be open too.
  await chmod(folder, 0o700);
  return openPool(folder);
}

async function openPool(folder: string): Promise<EmbeddedPool> {
  const syncCount = new Int32Array(new SharedArrayBuffer(4));
  const workerData: WorkerSetup = { folder, syncCount };
  const worker = new Worker(WORKER_ENTRY, { workerData, execArgv: [] });
  await once(worker, 'message');

  const connection = new Mutex();
  let failure: Error | undefined;
  worker.on('error', (error) => (failure = error));
  worker.on('exit', () => (failure ??= new Error('The embedded database has stopped.')));

  async function ask(question: Question): Promise<{ rows: unknown[]; rowCount: number }> {
    if (failure) throw failure;
    worker.postMessage(question);
    const [answer] = (await once(worker, 'message')) as [Answer];
    if ('error' in answer) throw Object.assign(new Error(), answer.error);
    return answer;
  }

  const client = {
    // Kysely reports a row count only for a writing command, and any of them will do.
    query: async (sql: string, parameters: readonly unknown[]) => ({
      command: 'UPDATE',
      ...(await ask({ sql, parameters })),
    }),
    release: () => connection.release(),
  } as PostgresPoolClient;

  return {
    async connect() {
      await connection.acquire();
      return client;
    },
    end: () =>
      connection.runExclusive(async () => {
        if (!failure) await ask('close');
        await worker.terminate();
      }),
    syncCount: () => Atomics.load(syncCount, 0),
  };
}
