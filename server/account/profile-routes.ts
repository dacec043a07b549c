import { placeRoutes } from '#protocol/account/place-routes.ts';
import { accountRefusals } from '#protocol/account/refusals.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { OK } from '#protocol/schemas.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Account } from './index.ts';
import type { MailedLinks } from './mailed-links.ts';
import { COUNTRIES, isCountryCode, isStateCode, STATES } from './places.ts';
import { checkUsername, findUser, lockUser, settingsOf } from './users.ts';

function checkedPlaces(
  field: string,
  codes: string[] | undefined,
  isKnown: (code: string) => boolean,
): string[] | undefined {
  const place = codes?.find((code) => !isKnown(code));
  if (place !== undefined) throw accountRefusals.place_unknown({ field, place });
  return codes && [...new Set(codes)].sort();
}

export function serveProfile({ db, mailer }: Platform, account: Account, links: MailedLinks): void {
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

  router.handle(accountRoutes.confirmEmail, async ({ body }) => {
    await db.transaction(async (tx) => {
      const userId = await links.redeem(tx, 'confirm_email', body.token);
      await account.updateUser(tx, userId, { email_confirmed: true });
    });
    return OK;
  });

  router.handle(accountRoutes.resendEmail, async ({ visitor: { user } }) => {
    if (user.email_confirmed) throw accountRefusals.email_already_confirmed();
    if (!mailer.isOn) throw accountRefusals.mail_off();
    await db.transaction((tx) => links.send(tx, 'confirm_email', user));
    return OK;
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
    const { blocked_countries: countries, blocked_states: states, ...asked } = body;
    const blocks = {
      blocked_countries: checkedPlaces('blocked_countries', countries, isCountryCode),
      blocked_states: checkedPlaces('blocked_states', states, isStateCode),
    };
    const change = await account.preparedSettings(visitor.user, asked);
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
