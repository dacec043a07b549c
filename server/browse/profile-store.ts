import type { Profile } from '#protocol/browse/profile-routes.ts';
import { settingsOf, type Account, type User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';

export async function readProfile(db: Reader, model: User): Promise<Profile> {
  const row = await db
    .selectFrom('profiles')
    .selectAll()
    .where('model_id', '=', model.id)
    .executeTakeFirst();
  return {
    bio: model.bio,
    tags: model.tags,
    languageList: row?.languages ?? [],
    country: row?.country ?? null,
    timeZone: row?.time_zone ?? 'UTC',
    schedule: row?.schedule ?? [],
    links: row?.links ?? [],
    followEnabled: row?.follow_enabled ?? true,
  };
}

/** Changes the given parts, and gives the model as they then stand. */
export async function writeProfile(
  tx: Tx,
  account: Account,
  modelId: number,
  change: Partial<Profile>,
): Promise<User> {
  const before = await tx
    .selectFrom('users')
    .selectAll()
    .where('id', '=', modelId)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();
  const profile = { ...(await readProfile(tx, before)), ...change };
  const row = {
    model_id: modelId,
    languages: [...new Set(profile.languageList)],
    country: profile.country,
    time_zone: profile.timeZone,
    schedule: JSON.stringify(
      profile.schedule.toSorted((a, b) => a.day - b.day || a.from.localeCompare(b.from)),
    ),
    links: JSON.stringify([...new Map(profile.links.map((link) => [link.network, link])).values()]),
    follow_enabled: profile.followEnabled,
  };
  await tx
    .insertInto('profiles')
    .values(row)
    .onConflict((known) => known.column('model_id').doUpdateSet(row))
    .execute();
  const handle = profile.links.findLast(({ network }) => network === 'twitter')?.handle;
  const { twitter } = settingsOf(before);
  if (handle !== (twitter?.is_enabled ? twitter.username : undefined)) {
    const username = handle ?? '';
    const isSet = username !== '';
    await account.updateSettings(tx, modelId, {
      twitter: { username, is_enabled: isSet, is_valid: isSet },
    });
  }
  return account.updateUser(tx, modelId, { bio: profile.bio, tags: [...new Set(profile.tags)] });
}
