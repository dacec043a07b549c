import { OK } from '#protocol/schemas.ts';
import { signInRefusals } from '#protocol/signin/refusals.ts';
import { signInRoutes } from '#protocol/signin/routes.ts';
import type { User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { SignInParts } from './parts.ts';
import type { Vouched } from './progress.ts';

export interface Connections {
  /** Within a transaction, a password reset waits until it has ended. */
  userOf: (db: Reader, person: Vouched) => Promise<User | undefined>;
  /** Replaces the user's connection to that provider. */
  add: (tx: Tx, user: User, person: Vouched) => Promise<void>;
}

export function createConnections({ platform, account }: SignInParts): Connections {
  const { db, clock } = platform;
  const removeFrom = (tx: Tx, { id }: User) =>
    tx.deleteFrom('sign_in_connections').where('user_id', '=', id);

  // An intruder may have connected a login of their own.
  account.logins.onRevokeAll((tx, user) => removeFrom(tx, user).execute());

  account.router.handle(signInRoutes.connections, async ({ visitor }) => {
    const rows = await db.root
      .selectFrom('sign_in_connections')
      .select(['provider', 'created_at'])
      .where('user_id', '=', visitor.user.id)
      .orderBy('provider')
      .execute();
    return {
      ...OK,
      connections: rows.map((row) => ({ ...row, created_at: row.created_at.toISOString() })),
    };
  });

  account.router.handle(signInRoutes.disconnect, async ({ visitor, params }) => {
    await db.transaction((tx) =>
      removeFrom(tx, visitor.user).where('provider', '=', params.provider).execute(),
    );
    return OK;
  });

  return {
    userOf: (reader, { provider, subject }) =>
      reader
        .selectFrom('sign_in_connections')
        .innerJoin('users', 'users.id', 'user_id')
        .selectAll('users')
        .where('provider', '=', provider)
        .where('subject', '=', subject)
        .forShare('sign_in_connections')
        .executeTakeFirst(),
    async add(tx, user, { provider, subject }) {
      await removeFrom(tx, user).where('provider', '=', provider).execute();
      const added = await tx
        .insertInto('sign_in_connections')
        .values({ user_id: user.id, provider, subject, created_at: clock.date() })
        .onConflict((conflict) => conflict.doNothing())
        .returning('user_id')
        .executeTakeFirst();
      if (!added) throw signInRefusals.sign_in_taken();
    },
  };
}
