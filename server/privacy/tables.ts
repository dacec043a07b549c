import type { Selectable } from 'kysely';
import type { DeletionContext } from '#machines/privacy/deletion.machine.ts';
import type { Deletion } from '#protocol/privacy/routes.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';

interface DeletionsTable {
  user_id: number;
  state: Deletion['state'];
  context: Json<DeletionContext>;
  deadline: Date | null;
  requested_at: Date;
  /** The user's row and logins as they were, encrypted. It is there from closing to erasing. */
  sealed: string | null;
}

export type DeletionRow = Selectable<DeletionsTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    account_deletions: DeletionsTable;
  }
}

export const privacyMigrations: Migrations = {
  '0300_account_deletions': `
    create table account_deletions (
      user_id bigint primary key references users,
      state text not null,
      context jsonb not null,
      deadline timestamptz,
      requested_at timestamptz not null,
      sealed text
    );
    create index account_deletions_due on account_deletions (deadline) where deadline is not null;`,
};
