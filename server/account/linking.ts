import { ownProfileRoutes, type Links } from '#protocol/account/profile-routes.ts';
import { accountRefusals } from '#protocol/account/refusals.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Account } from './index.ts';
import { accountSettings } from './settings.ts';
import type { User } from './tables.ts';
import { findUserByName, hasFlag, lockUser, settingsOf } from './users.ts';
import { warnOwner } from './warning.ts';

export const areLinked = (one: User, other: User): boolean => one.linked_ids.includes(other.id);

export async function linkedUsers(db: Reader, user: User | null): Promise<User[]> {
  if (!user?.linked_ids.length) return [];
  return db
    .selectFrom('users')
    .selectAll()
    .where('id', 'in', user.linked_ids)
    .orderBy('username')
    .execute();
}

/** In the order of their ids, so that two links made at once cannot wait for each other. */
async function lockBoth(tx: Tx, ids: [number, number]): Promise<[User, User]> {
  return [await lockUser(tx, Math.min(...ids)), await lockUser(tx, Math.max(...ids))];
}

/** Accounts of one person. A link shares nothing: it is declared, shown, and stops tips between them. */
export function serveLinking(platform: Platform, account: Account): void {
  const { db } = platform;
  const { router } = account;
  const { linksForAll } = platform.settings(accountSettings);

  const mayLink = (user: User): boolean => linksForAll || hasFlag(user, 'linked_accounts');
  const namesOf = async (reader: Reader, user: User | null): Promise<string[]> =>
    (await linkedUsers(reader, user)).map(({ username }) => username);

  const setLinks = (tx: Tx, userId: number, ids: number[]): Promise<User> =>
    account.updateUser(tx, userId, { linked_ids: JSON.stringify(ids) });

  async function linksOf(tx: Tx, userId: number): Promise<Links> {
    const user = await lockUser(tx, userId);
    return { ...OK, linkedAccounts: await namesOf(tx, user), may_link: mayLink(user) };
  }

  async function unlink(tx: Tx, ids: [number, number]): Promise<void> {
    for (const { id, linked_ids } of await lockBoth(tx, ids))
      await setLinks(
        tx,
        id,
        linked_ids.filter((one) => !ids.includes(one)),
      );
  }

  account.extendIdentity(async (reader, { user }) => ({
    linkedAccounts: await namesOf(reader, user),
  }));

  account.onLeave('closing', async (tx, user) => {
    for (const otherId of user.linked_ids) await unlink(tx, [user.id, otherId]);
  });

  router.handle(ownProfileRoutes.links, async ({ visitor: { user } }) => ({
    ...OK,
    linkedAccounts: await namesOf(db.root, user),
    may_link: mayLink(user),
  }));

  router.handle(ownProfileRoutes.link, async ({ visitor, body }) => {
    const { id } = visitor.user;
    if (!mayLink(visitor.user)) throw accountRefusals.links_off();
    const { user: other } = await account.proveLogin(visitor, body);
    if (other.id === id) throw accountRefusals.link_self({ field: 'username' });
    return db.transaction(async (tx) => {
      const [first, second] = await lockBoth(tx, [id, other.id]);
      for (const [user, { id: otherId }] of [
        [first, second],
        [second, first],
      ] as const) {
        if (user.linked_ids.includes(otherId)) continue;
        if (user.linked_ids.length >= Number(settingsOf(user).max_linked_accounts))
          throw accountRefusals.links_full({ username: user.username });
        await setLinks(tx, user.id, [...user.linked_ids, otherId]);
        await warnOwner(platform, tx, user, phrase`Another account was linked to yours.`);
      }
      return linksOf(tx, id);
    });
  });

  router.handle(ownProfileRoutes.unlink, ({ visitor: { user }, body }) =>
    db.transaction(async (tx) => {
      const other = await findUserByName(tx, body.username);
      if (other && areLinked(user, other)) await unlink(tx, [user.id, other.id]);
      return linksOf(tx, user.id);
    }),
  );
}
