import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { verifyLedger, type Verdict } from '#server/ledger/index.ts';
import { lockDataFolder } from '#server/platform/data-folder.ts';
import { migrate } from '#server/platform/db/migrate.ts';
import { connectDatabase } from '#server/platform/db/open.ts';
import type { Migrations } from '#server/platform/db/tables.ts';
import { FILES_FOLDER, openFiles } from '#server/platform/open-files.ts';
import { OperatorError, type Environment } from '#server/platform/settings.ts';
import { DUMP_FOLDER, unpack } from './archive.ts';
import { holdsFiles, moveFromFolder } from './bucket-files.ts';
import { tablesOf, type Manifest } from './dump.ts';
import { loadDatabase, readManifest } from './load.ts';

interface Restoration {
  file: string;
  passphrase: string;
  dataPath: string;
  env: Environment;
  migrations: Migrations;
}

const NOT_EMPTY = 'A restore never overwrites a site.';

/** Fills an empty data folder and database from a backup, and brings it up to this release. */
export async function restore({
  file,
  passphrase,
  dataPath,
  env,
  migrations,
}: Restoration): Promise<{ dump: Manifest; ledger: Verdict }> {
  if (!existsSync(file)) throw new OperatorError(`There is no file at ${file}.`);
  const url = env.DATABASE_URL || undefined;
  const files = await openFiles(dataPath, env);
  const folder = lockDataFolder(dataPath);
  const staging = join(folder.path, 'restoring');
  const db = await connectDatabase({ url, dataPath: folder.path, log: console });
  try {
    if ((await tablesOf(db.root)).length > 0)
      throw new OperatorError(
        `${NOT_EMPTY} Give it ${url ? 'an empty database in DATABASE_URL' : 'a new folder with --data DIR'}.`,
      );
    if (await holdsFiles(files))
      throw new OperatorError(
        `${NOT_EMPTY} ${files.isShared ? 'The bucket' : join(folder.path, FILES_FOLDER)} is not empty.`,
      );

    await rm(staging, { recursive: true, force: true });
    await mkdir(staging);
    await unpack(file, staging, passphrase);
    const dump = await readManifest(join(staging, DUMP_FOLDER), migrations);
    // This makes only the table that records migrations.
    await migrate(db, {});
    await loadDatabase(db, join(staging, DUMP_FOLDER), dump, migrations);
    await moveFromFolder(join(staging, FILES_FOLDER), files);
    await migrate(db, migrations);
    return { dump, ledger: await verifyLedger(db) };
  } finally {
    await db.root.destroy();
    await rm(staging, { recursive: true, force: true });
    folder.release();
  }
}
