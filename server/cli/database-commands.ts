import { existsSync } from 'node:fs';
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
import { sendCommand, type CommandResult } from '#server/platform/command-socket.ts';
import { FolderInUse, lockDataFolder } from '#server/platform/data-folder.ts';
import type { Database } from '#server/platform/db/database.ts';
import { embeddedFolder, openDatabase } from '#server/platform/db/open.ts';
import { createRandom } from '#server/platform/random.ts';
import { OperatorError } from '#server/platform/settings.ts';
import { settleFact } from '#server/platform/site-facts.ts';
import { requireFlag, type Command, type Invocation } from './command.ts';

type Task = (db: Database, invocation: Invocation) => Promise<CommandResult>;

const tasks = {
  async 'ledger verify'(db) {
    const { ok, problems, summary } = await verifyLedger(db);
    return { isSuccess: ok, output: [...problems, summary].join('\n') };
  },

  async 'admin create'(db, invocation) {
    const [username, email] = [
      requireFlag(invocation, 'username'),
      requireFlag(invocation, 'email'),
    ];
    checkUsername(username);
    checkEmail(email);
    // Generated, so that no password ends up in a shell's history.
    const password = createRandom().token(15);
    const hash = await hashPassword(password);
    // A new database with a real admin in it must not be taken over by the demo.
    await settleFact(db, 'mode', 'production');
    const now = new Date();
    await db.transaction((tx) =>
      insertUser(
        tx,
        {
          username,
          email,
          email_confirmed: true,
          roles: ['ADMIN', 'SUPER_ADMIN'],
          age_verified_at: now,
          created_at: now,
        },
        hash,
      ),
    );
    return {
      isSuccess: true,
      output: `Created the admin ${username}, with the password: ${password}`,
    };
  },

  async 'two-factor reset'(db, invocation) {
    const username = requireFlag(invocation, 'username');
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
    return { isSuccess: true, output: `${user.username} can now log in with the password alone.` };
  },
} satisfies Record<string, Task>;

interface TaskRequest {
  name: keyof typeof tasks;
  invocation: Invocation;
}

export function runTask(db: Database, request: unknown): Promise<CommandResult> {
  const { name, invocation } = request as TaskRequest;
  return tasks[name](db, invocation);
}

/** Opens the database, or asks the server that has it open. */
async function runWhereTheDataIs(request: TaskRequest): Promise<CommandResult> {
  const { dataPath } = request.invocation;
  const url = process.env.DATABASE_URL || undefined;
  if (request.name !== 'admin create' && !url && !existsSync(embeddedFolder(dataPath))) {
    throw new OperatorError(
      `There is no database in ${dataPath}. Name the folder with --data DIR, or set DATABASE_URL.`,
    );
  }
  try {
    const folder = lockDataFolder(dataPath);
    const db = await openDatabase({ url, dataPath: folder.path, migrations, log: console });
    return await runTask(db, request).finally(() => db.root.destroy());
  } catch (error) {
    if (!(error instanceof FolderInUse) || !error.holder?.commandSocket) throw error;
    return sendCommand(error.holder.commandSocket, request);
  }
}

function command(name: TaskRequest['name'], details: Pick<Command, 'about' | 'flags'>): Command {
  return {
    name,
    ...details,
    async run(invocation) {
      const { isSuccess, output } = await runWhereTheDataIs({ name, invocation });
      if (!isSuccess) throw new OperatorError(output);
      console.log(output);
    },
  };
}

export const databaseCommands = [
  command('admin create', {
    about: 'Creates an admin and prints their password.',
    flags: {
      username: { value: 'NAME', about: 'The name to log in with.' },
      email: { value: 'ADDRESS', about: 'Where a password reset goes.' },
    },
  }),
  command('two-factor reset', {
    about: 'Turns two-factor login off for someone who has lost their phone and recovery codes.',
    flags: {
      username: { value: 'NAME', about: 'Whose it is. Make sure that it is they who ask.' },
    },
  }),
  command('ledger verify', {
    about: 'Recomputes every balance from the entries. Exits with 1 if any differs.',
  }),
];
