import { closeSync, fsyncSync, openSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import type { Answer, Question, WorkerSetup } from './embedded.ts';
import { parsers } from './parsers.ts';

/** The part of Emscripten's file system that the sync hook relies on. PGlite is pinned for it. */
interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
  realPath: (node: unknown) => string;
}

const { folder, syncCount } = workerData as WorkerSetup;

/** PGlite's own file system ignores fsync, so a power cut could lose an acknowledged commit. */
class SyncingFS extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    const addSync = (module: unknown): void => {
      const { NODEFS } = module as { NODEFS: NodeFileSystem };
      NODEFS.stream_ops.fsync = ({ nfd, node }) => {
        // Only a file has a descriptor; a folder is opened for the moment.
        const descriptor = nfd ?? openSync(NODEFS.realPath(node), 'r');
        fsyncSync(descriptor);
        if (nfd === undefined) closeSync(descriptor);
        Atomics.add(syncCount, 0, 1);
        return 0;
      };
    };
    const preRun = [...(emscriptenOpts.preRun ?? []), addSync];
    return { emscriptenOpts: { ...emscriptenOpts, preRun } };
  }
}

const database = await PGlite.create({
  fs: new SyncingFS(folder),
  parsers,
  startParams: [
    ...PGlite.defaultStartParams.filter((flag) => flag !== '-F'),
    ...['-c', 'fsync=on', '-c', 'wal_sync_method=fsync'],
  ],
});

async function answer(question: Question): Promise<Answer> {
  try {
    if (question === 'close') {
      await database.close();
      return { rows: [], rowCount: 0 };
    }
    // Only the simple protocol takes several statements at once, as a migration has.
    const result =
      question.parameters.length > 0
        ? await database.query(question.sql, [...question.parameters])
        : (await database.exec(question.sql)).at(-1);
    return { rows: result?.rows ?? [], rowCount: result?.affectedRows ?? 0 };
  } catch (error) {
    const { message, code, constraint, detail } = error as Record<string, string | undefined>;
    return { error: { message: message ?? String(error), code, constraint, detail } };
  }
}

parentPort?.on('message', (question: Question) => {
  void answer(question).then((reply) => parentPort?.postMessage(reply));
});
parentPort?.postMessage('ready');
