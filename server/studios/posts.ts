import { studioRefusals } from '#protocol/studios/refusals.ts';
import { hasRole, type Account, type User } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { ContractRow, Studio } from './tables.ts';

/** Someone's authority in a studio. */
export interface Post {
  studio: Studio;
  /** The one sub-studio that a manager runs. Null for the owner. */
  substudioId: number | null;
}

export const studioOwnedBy = (db: Reader, userId: number): Promise<Studio | undefined> =>
  db
    .selectFrom('studios')
    .selectAll()
    .where('owner_id', '=', userId)
    .where('parent_id', 'is', null)
    .executeTakeFirst();

/** An owner who loses the role loses the studio's desk, but not what it has earned. */
export async function postOf(db: Reader, user: User): Promise<Post | undefined> {
  const owned = hasRole(user, 'STUDIO_OWNER') && (await studioOwnedBy(db, user.id));
  if (owned) return { studio: owned, substudioId: null };
  const managed = await db
    .selectFrom('studio_managers')
    .innerJoin('studios as sub', 'sub.id', 'substudio_id')
    .innerJoin('studios as studio', 'studio.id', 'sub.parent_id')
    .selectAll('studio')
    .select('substudio_id')
    .where('user_id', '=', user.id)
    .executeTakeFirst();
  return managed && { studio: managed, substudioId: managed.substudio_id };
}

export async function requirePost(
  db: Reader,
  account: Account,
  user: User,
  rank: 'owner' | 'manager',
): Promise<Post> {
  const post = await postOf(db, user);
  if (!post) throw studioRefusals.studio_only();
  if (rank === 'owner' && post.substudioId !== null) throw studioRefusals.studio_owner_only();
  account.requireSecondFactor(user);
  return post;
}

type Place = Pick<ContractRow, 'studio_id' | 'substudio_id'>;

export const oversees = ({ studio, substudioId }: Post, place: Place): boolean =>
  place.studio_id === studio.id && (substudioId === null || substudioId === place.substudio_id);

/** The owner, and the managers of the sub-studio. */
export async function staffOf(db: Reader, { studio_id, substudio_id }: Place): Promise<number[]> {
  const staff = await db
    .selectFrom('studios')
    .select('owner_id as id')
    .where('id', '=', studio_id)
    .union(
      db
        .selectFrom('studio_managers')
        .select('user_id as id')
        .where('substudio_id', '=', substudio_id),
    )
    .execute();
  return staff.map(({ id }) => id);
}

/** Refuses a sub-studio that is not this post's to use. A manager's own is the default. */
export async function chooseSubstudio(
  db: Reader,
  post: Post,
  id: number | null,
): Promise<number | null> {
  if (id === null) return post.substudioId;
  const sub = await db
    .selectFrom('studios')
    .select('parent_id')
    .where('id', '=', id)
    .executeTakeFirst();
  if (!oversees(post, { studio_id: sub?.parent_id ?? 0, substudio_id: id }))
    throw studioRefusals.studio_not_found();
  return id;
}
