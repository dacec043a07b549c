import { sql } from 'kysely';
import { hashPassword } from '#server/account/index.ts';
import { postMoves } from '#server/ledger/index.ts';
import { createLocalBus } from '#server/platform/bus.ts';
import { createClock } from '#server/platform/clock.ts';
import type { Database, Tx } from '#server/platform/db/database.ts';
import type { Migrations } from '#server/platform/db/tables.ts';
import { createOutbox } from '#server/platform/outbox.ts';
import { createRandom } from '#server/platform/random.ts';
import { OperatorError } from '#server/platform/settings.ts';
import { pino } from 'pino';
import type { ListedMember } from './member-file.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    /** Each member as they were listed, which a later rename or spend does not change. */
    imported_members: { username: string; email: string; tokens: number; user_id: number };
  }
}

export const operationsMigrations: Migrations = {
  '0093_imported_members': `
    create table imported_members (
      username text primary key,
      email text not null,
      tokens integer not null,
      user_id bigint not null references users
    );`,
};

const PAGE = 500;

export interface ImportSummary {
  added: number;
  tokens: number;
  /** Imported before, with the same address and balance. */
  known: number;
}

/** Those of a page who are new. Anyone who clashes with what the site has ends the import. */
async function newcomersIn(tx: Tx, page: ListedMember[]): Promise<ListedMember[]> {
  const { rows } = await sql<{
    email: string | null;
    tokens: number | null;
    isNameTaken: boolean;
    isEmailTaken: boolean;
  }>`
    select imported.email, imported.tokens,
      exists (select from users where lower(users.username) = lower(listed.username)) as "isNameTaken",
      exists (select from users where holds_email and lower(users.email) = lower(listed.email)) as "isEmailTaken"
    from rows from (jsonb_to_recordset(${JSON.stringify(page)}::jsonb) as (username text, email text))
      with ordinality listed (username, email, place)
    left join imported_members imported on imported.username = lower(listed.username)
    order by place`.execute(tx);

  return page.filter(({ line, username, email, tokens }, index) => {
    const found = rows[index];
    const clash = (cause: string): Error =>
      new OperatorError(`Line ${line}: ${cause}. Nothing was imported.`);
    if (found?.email) {
      if (found.email === email.toLowerCase() && found.tokens === tokens) return false;
      throw clash(
        `${username} was imported before, with ${found.tokens} tokens and ${found.email}`,
      );
    }
    if (found?.isNameTaken) throw clash(`the username ${username} belongs to another account`);
    if (found?.isEmailTaken) throw clash(`the address ${email} belongs to another account`);
    return true;
  });
}

/**
 * Adds members and their tokens, all or nothing. They are not age-verified, and choose a password
 * through "Forgot password".
 */
export async function importMembers(
  db: Database,
  members: ListedMember[],
  isDryRun: boolean,
): Promise<ImportSummary> {
  const clock = createClock();
  // Nobody is logged in to these accounts, so their balance events need no listener.
  const parts = { clock, outbox: createOutbox(createLocalBus(pino({ enabled: false })), clock) };
  const hash = await hashPassword(createRandom().token());

  async function add(tx: Tx, page: ListedMember[]): Promise<void> {
    const users = await tx
      .insertInto('users')
      .values(
        page.map(({ username, email, birthDate, joinedOn }) => ({
          ...{ username, email, display_name: username, birth_date: birthDate },
          created_at: joinedOn ? new Date(joinedOn) : clock.date(),
        })),
      )
      .returning(['id', 'username'])
      .execute();
    const ids = new Map(users.map(({ id, username }) => [username, id]));
    const rows = page.map(({ username, email, tokens }) => ({
      ...{ username: username.toLowerCase(), email: email.toLowerCase(), tokens },
      user_id: ids.get(username) as number,
    }));
    await tx.insertInto('imported_members').values(rows).execute();
    await tx
      .insertInto('passwords')
      .values(rows.map(({ user_id }) => ({ user_id, hash })))
      .execute();
    const outcomes = await postMoves(
      parts,
      tx,
      rows
        .filter(({ tokens }) => tokens > 0)
        .map(({ user_id: userId, tokens }) => ({
          kind: 'issue',
          funding: 'import',
          type: 'import',
          userId,
          tokens,
        })),
    );
    if (outcomes.some(({ ok }) => !ok)) throw new Error('The ledger refused an import.');
  }

  return db.transaction(async (tx) => {
    const summary = { added: 0, tokens: 0, known: members.length };
    for (let start = 0; start < members.length; start += PAGE) {
      const fresh = await newcomersIn(tx, members.slice(start, start + PAGE));
      if (fresh.length > 0 && !isDryRun) await add(tx, fresh);
      summary.added += fresh.length;
      summary.known -= fresh.length;
      summary.tokens += fresh.reduce((sum, { tokens }) => sum + tokens, 0);
    }
    return summary;
  });
}
