import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { lockDataFolder } from '#server/platform/data-folder.ts';
import { FILES_FOLDER, openFiles } from '#server/platform/open-files.ts';
import { createRandom } from '#server/platform/random.ts';
import { OperatorError } from '#server/platform/settings.ts';
import type { Command } from './command.ts';

const PASSPHRASE = 'FOOTLIGHT_BACKUP_PASSPHRASE';

const defaultName = (): string =>
  `footlight-${new Date().toISOString().slice(0, 19).replaceAll(':', '')}.backup`;

/** Keeps two backups of one site from sharing a working folder. */
function takeTurn(dataPath: string): () => void {
  try {
    return lockDataFolder(join(dataPath, 'backup-turn')).release;
  } catch {
    throw new OperatorError(
      `Another backup of ${dataPath} is running, or this user cannot write there.`,
    );
  }
}

export const backupCommands: Command[] = [
  {
    name: 'backup',
    words: ['[FILE]'],
    about: `Writes the database and files to one file, encrypted with ${PASSPHRASE}. The site may be running.`,
    async run({ dataPath, words: [given = defaultName()] }) {
      const file = resolve(given);
      if (existsSync(file)) throw new OperatorError(`${file} exists already. Name a new file.`);
      if (!existsSync(dirname(file)))
        throw new OperatorError(`There is no folder ${dirname(file)}.`);
      const { requireDatabase, runWhereTheDataIs } = await import('./tasks.ts');
      const { copyToFolder, DUMP_FOLDER, pack } = await import('#server/operations/index.ts');
      requireDatabase(dataPath);
      const passphrase = process.env[PASSPHRASE] || createRandom().token();
      const files = await openFiles(dataPath, process.env);
      // A bucket's files are packed from a passing copy, and the data folder's from where they are.
      const root = resolve(dataPath, files.isShared ? 'backup-copy' : '.');
      const folder = join(root, DUMP_FOLDER);
      const tidy = (): Promise<void> =>
        rm(files.isShared ? root : folder, { recursive: true, force: true });
      const endTurn = takeTurn(dataPath);
      try {
        await tidy();
        await mkdir(folder, { mode: 0o700, recursive: true });
        const rows = await runWhereTheDataIs(dataPath, 'dump', { folder });
        if (files.isShared) await copyToFolder(files, join(root, FILES_FOLDER));
        await pack(root, file, passphrase);
        console.log(`Backed up ${rows} and the site's files to ${file}`);
      } finally {
        await tidy();
        endTurn();
      }
      if (!process.env[PASSPHRASE])
        console.log(`Keep this, as only it opens the backup: ${PASSPHRASE}=${passphrase}`);
    },
  },
  {
    name: 'restore',
    words: ['FILE'],
    about: `Restores a backup into a new data folder, and into DATABASE_URL and FOOTLIGHT_S3_URL if set. It needs ${PASSPHRASE}.`,
    async run({ dataPath, words: [file = ''] }) {
      const passphrase = process.env[PASSPHRASE];
      if (!passphrase)
        throw new OperatorError(`Set ${PASSPHRASE} to the passphrase of this backup.`);
      const { restore } = await import('#server/operations/index.ts');
      const { migrations } = await import('#server/migrations.ts');
      const { env } = process;
      const { dump, ledger } = await restore({ file, passphrase, dataPath, env, migrations });
      console.log(`Restored the site as it was at ${dump.createdAt}.`);
      if (!ledger.ok) throw new OperatorError([...ledger.problems, ledger.summary].join('\n'));
      console.log(ledger.summary);
    },
  },
];
