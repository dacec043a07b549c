import { placeRoutes } from '#protocol/account/place-routes.ts';
import { ownProfileRoutes } from '#protocol/account/profile-routes.ts';
import { accountRefusals } from '#protocol/account/refusals.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { OK } from '#protocol/schemas.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Account } from './index.ts';
import { COUNTRIES, isCountryCode, isStateCode, STATES } from './places.ts';
import { checkUsername, findUser, findUserByName, lockUser, settingsOf } from './users.ts';

function checkedPlaces(
  field: string,
  codes: string[] | undefined,
  isKnown: (code: string) => boolean,
): string[] | undefined {
  const place = codes?.find((code) => !isKnown(code));
  if (place !== undefined) throw accountRefusals.place_unknown({ field, place });
  return codes && [...new Set(codes)].sort();
}

export function serveProfile({ db }: Platform, account: Account): void {
  const { router } = account;

  router.handle(accountRoutes.current, ({ visitor, request }) =>
    account.describe(visitor, request),
  );

  router.handle(placeRoutes.list, ({ reply }) => {
    reply.header('cache-control', 'private, max-age=86400');
    return {
      ...OK,
      countries: COUNTRIES,
      us_states: STATES.US ?? [],
      ca_provinces: STATES.CA ?? [],
    };
  });

  router.handle(ownProfileRoutes.save, async ({ body, visitor, request }) => {
    const { id, username, type, gender: formerGender } = visitor.user;
    const { gender, contents: bio } = body;
    const display_name =
      body.display_name === undefined ? undefined : body.display_name.trim() || username;
    if (type === 'model' && gender !== undefined && gender !== formerGender)
      throw accountRefusals.gender_locked({ field: 'gender' });
    if (display_name && ((await findUserByName(db.root, display_name))?.id ?? id) !== id)
      throw accountRefusals.display_name_taken({ field: 'display_name' });
    await account.screenText(db.root, { display_name: display_name ?? '', contents: bio ?? '' });
    const user = await db.transaction((tx) =>
      account.updateUser(tx, id, { display_name, gender, bio }),
    );
    const saved = { ...visitor, user: { ...user, roles: visitor.user.roles } };
    return { ...OK, user: (await account.describe(saved, request)).user };
  });

  router.handle(accountRoutes.changeUsername, async ({ body, visitor, request }) => {
    const username = body.username.trim();
    checkUsername(username);
    await account.screenText(db.root, { username });
    const user = await db.transaction(async (tx) => {
      const before = await lockUser(tx, visitor.user.id);
      if (settingsOf(before).can_change_username !== '1') throw accountRefusals.username_locked();
      const display_name = before.display_name === before.username ? username : before.display_name;
      await account.updateUser(tx, before.id, { username, display_name });
      return account.updateSettings(tx, before.id, { can_change_username: '0' });
    });
    return { ...OK, ...(await account.describe({ ...visitor, user, name: username }, request)) };
  });

  router.handle(accountRoutes.saveSettings, async ({ body, visitor }) => {
    const { blocked_countries: countries, blocked_states: states, twitter, ...asked } = body;
    const blocks = {
      blocked_countries: checkedPlaces('blocked_countries', countries, isCountryCode),
      blocked_states: checkedPlaces('blocked_states', states, isStateCode),
    };
    const change = await account.preparedSettings(visitor.user, asked);
    if (twitter) {
      const { username } = twitter;
      await account.screenText(db.root, { twitter: username });
      const is_valid = username !== '';
      change.twitter = { username, is_valid, is_enabled: is_valid && Boolean(twitter.is_enabled) };
    }
    const user = await db.transaction(async (tx) => {
      if (countries ?? states) await account.updateUser(tx, visitor.user.id, blocks);
      const saved = await account.updateSettings(tx, visitor.user.id, change);
      // A reaction may have put a change off, as for a higher daily limit.
      return (await findUser(tx, saved.id)) ?? saved;
    });
    const { blocked_countries, blocked_states } = user;
    return { ...OK, settings: settingsOf(user), blocked_countries, blocked_states };
  });
}
