import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import {
  checkEmail,
  checkUsername,
  findUserByName,
  forgetSecondFactor,
  hashPassword,
  insertUser,
} from '#server/account/index.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { migrations } from '#server/migrations.ts';
import { adminFields } from '#server/opening/index.ts';
import { dumpDatabase, importMembers, readMembers } from '#server/operations/index.ts';
import { sendCommand, type CommandResult } from '#server/platform/command-socket.ts';
import type { DateOrder } from '#server/platform/csv/dates.ts';
import { FolderInUse, lockDataFolder } from '#server/platform/data-folder.ts';
import type { Database } from '#server/platform/db/database.ts';
import { embeddedFolder, openDatabase } from '#server/platform/db/open.ts';
import { createRandom } from '#server/platform/random.ts';
import { OperatorError } from '#server/platform/settings.ts';
import { settleFact } from '#server/platform/site-facts.ts';

const done = (output: string): CommandResult => ({ isSuccess: true, output });

/** What a command does with the database. Paths are absolute, as a server may be the one to run it. */
const tasks = {
  async verifyLedger(db: Database, _: null) {
    const { ok, problems, summary } = await verifyLedger(db);
    return { isSuccess: ok, output: [...problems, summary].join('\n') };
  },

  async createAdmin(db: Database, { username, email }: { username: string; email: string }) {
    checkUsername(username);
    checkEmail(email);
    // Generated, so that no password ends up in a shell's history.
    const password = createRandom().token(15);
    const hash = await hashPassword(password);
    // A new database with a real admin in it must not be taken over by the demo.
    await settleFact(db, 'mode', 'production');
    await db.transaction((tx) =>
      insertUser(tx, adminFields({ username, email }, new Date()), hash),
    );
    return done(`Created the admin ${username}, with the password: ${password}`);
  },

  async resetSecondFactor(db: Database, { username }: { username: string }) {
    const user = await findUserByName(db.root, username);
    if (!user) return { isSuccess: false, output: `Nobody is called ${username}.` };
    await db.transaction(async (tx) => {
      await tx
        .updateTable('users')
        .set({ two_factor_at: null })
        .where('id', '=', user.id)
        .execute();
      await tx.deleteFrom('logins').where('user_id', '=', user.id).execute();
      await forgetSecondFactor(tx, user.id);
    });
    return done(`${user.username} can now log in with the password alone.`);
  },

  async dump(db: Database, { folder }: { folder: string }) {
    const { tables } = await dumpDatabase(db, folder);
    return done(`${tables.reduce((sum, { rows }) => sum + rows, 0)} rows`);
  },

  async importMembers(
    db: Database,
    { file, isDryRun, order }: { file: string; isDryRun: boolean; order?: DateOrder },
  ) {
    const { members, skipped } = readMembers(await readFile(file), Date.now(), order);
    if (!isDryRun) await settleFact(db, 'mode', 'production');
    const { added, tokens, known } = await importMembers(db, members, isDryRun);
    const lines = [
      `${isDryRun ? 'Would import' : 'Imported'} ${added} members with ${tokens} tokens.`,
      known > 0 && `${known} were imported before, and are left as they are.`,
      skipped.length > 0 && `Left out as totals or notes: line ${skipped.join(', ')}.`,
    ];
    return done(lines.filter(Boolean).join('\n'));
  },
};

type TaskName = keyof typeof tasks;
const MAY_START_A_SITE: TaskName[] = ['createAdmin', 'importMembers'];

export function runTask(db: Database, request: unknown): Promise<CommandResult> {
  const { name, input } = request as { name: TaskName; input: never };
  return tasks[name](db, input);
}

export function requireDatabase(dataPath: string): void {
  if (process.env.DATABASE_URL || existsSync(embeddedFolder(dataPath))) return;
  throw new OperatorError(
    `There is no database in ${dataPath}. Name the folder with --data DIR, or set DATABASE_URL.`,
  );
}

async function runOrSend(dataPath: string, request: unknown): Promise<CommandResult> {
  try {
    const folder = lockDataFolder(dataPath);
    const url = process.env.DATABASE_URL || undefined;
    const db = await openDatabase({ url, dataPath: folder.path, migrations, log: console });
    return await runTask(db, request).finally(() => db.root.destroy().then(folder.release));
  } catch (error) {
    if (!(error instanceof FolderInUse) || !error.holder?.commandSocket) throw error;
    return sendCommand(error.holder.commandSocket, request);
  }
}

/** Opens the database, or asks the server that has it open. It throws what a failed task says. */
export async function runWhereTheDataIs<Name extends TaskName>(
  dataPath: string,
  name: Name,
  input: Parameters<(typeof tasks)[Name]>[1],
): Promise<string> {
  if (!MAY_START_A_SITE.includes(name)) requireDatabase(dataPath);
  const { isSuccess, output } = await runOrSend(dataPath, { name, input });
  if (!isSuccess) throw new OperatorError(output);
  return output;
}
