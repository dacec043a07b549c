import { sql } from 'kysely';
import { moderationRefusals } from '#protocol/moderation/refusals.ts';
import { RANK, rankOf } from '#protocol/moderation/room.ts';
import { findUserByName, type User } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';

export async function requireUser(db: Reader, username: string): Promise<User> {
  const user = await findUserByName(db, username);
  if (!user) throw moderationRefusals.user_not_found({ field: 'username' });
  return user;
}

/** Everyone with a role or a flag. They are few, and an index holds them. */
export function privilegedUsers(db: Reader): Promise<Pick<User, 'id' | 'roles' | 'flags'>[]> {
  return db
    .selectFrom('users')
    .select(['id', 'roles', 'flags'])
    .where(sql<boolean>`roles <> '{}' or flags <> '{}'`)
    .execute();
}

/** The model admin's flag counts in rooms, and not among staff. */
export const staffRankOf = ({ roles }: Pick<User, 'roles'>): number => rankOf({ roles, flags: [] });

/** The site's moderators and admins. */
export async function staffIds(db: Reader): Promise<number[]> {
  const users = await privilegedUsers(db);
  return users.filter((one) => staffRankOf(one) >= RANK.staff).map(({ id }) => id);
}

export function requireOutranks(actor: User, subject: User): void {
  if (staffRankOf(actor) <= staffRankOf(subject)) throw moderationRefusals.outranked();
}
