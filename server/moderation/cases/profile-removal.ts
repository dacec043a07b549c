import { findUser, type User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { ModerationParts } from '../parts.ts';
import type { Reportable } from '../reportable.ts';
import type { ProfileParts } from '../tables.ts';

export type Removal = Required<Pick<Reportable, 'takeDown' | 'restore'>>;

const blankOf = ({ username }: User): ProfileParts => ({
  ...{ display_name: username, bio: '', tags: [] },
  ...{ avatar_file: null, offline_picture_file: null },
});

function filledIn(user: User): Partial<ProfileParts> {
  const filled = (Object.entries(blankOf(user)) as [keyof ProfileParts, unknown][])
    .filter(([name, blank]) => JSON.stringify(user[name]) !== JSON.stringify(blank))
    .map(([name]) => [name, user[name]]);
  return Object.fromEntries(filled) as Partial<ProfileParts>;
}

/** Empties a profile, and keeps what it held for an appeal. `others` are higher areas' parts of it. */
export function removalOfProfiles({ account }: ModerationParts, others: Removal[]): Removal {
  async function takeKept(tx: Tx, userId: number): Promise<Partial<ProfileParts>> {
    const row = await tx
      .deleteFrom('removed_profiles')
      .where('user_id', '=', userId)
      .returning('parts')
      .executeTakeFirst();
    return row?.parts ?? {};
  }

  return {
    async takeDown(tx, id) {
      // First, so that a picture which an upload accounts for is not kept here as well.
      for (const { takeDown } of others) await takeDown(tx, id);
      const user = await findUser(tx, Number(id));
      if (!user) return;
      const parts = JSON.stringify({ ...(await takeKept(tx, user.id)), ...filledIn(user) });
      await tx.insertInto('removed_profiles').values({ user_id: user.id, parts }).execute();
      await account.updateUser(tx, user.id, blankOf(user));
    },

    async restore(tx, id) {
      const user = await findUser(tx, Number(id));
      if (!user || user.username.startsWith('deleted.')) return;
      // What its owner has put there since stays.
      const parts = { ...(await takeKept(tx, user.id)), ...filledIn(user) };
      await account.updateUser(tx, user.id, { ...blankOf(user), ...parts });
      for (const { restore } of others) await restore(tx, id);
    },
  };
}
