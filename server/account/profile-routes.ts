import { accountRefusals } from '#protocol/account/refusals.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { OK } from '#protocol/schemas.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Account } from './index.ts';
import type { MailedLinks } from './mailed-links.ts';
import { checkUsername, findUser, settingsOf } from './users.ts';

export function serveProfile({ db, mailer }: Platform, account: Account, links: MailedLinks): void {
  const { router } = account;

  router.handle(accountRoutes.current, ({ visitor, request }) =>
    account.describe(visitor, request),
  );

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
      const before = await tx
        .selectFrom('users')
        .selectAll()
        .where('id', '=', visitor.user.id)
        .forNoKeyUpdate()
        .executeTakeFirstOrThrow();
      if (settingsOf(before).can_change_username !== '1') throw accountRefusals.username_locked();
      const display_name = before.display_name === before.username ? username : before.display_name;
      await account.updateUser(tx, before.id, { username, display_name });
      return account.updateSettings(tx, before.id, { can_change_username: '0' });
    });
    return { ...OK, ...(await account.describe({ ...visitor, user, name: username }, request)) };
  });

  router.handle(accountRoutes.saveSettings, async ({ body, visitor }) => {
    const change = await account.preparedSettings(visitor.user, body);
    const user = await db.transaction(async (tx) => {
      const saved = await account.updateSettings(tx, visitor.user.id, change);
      // A reaction may have put a change off, as for a higher daily limit.
      return (await findUser(tx, saved.id)) ?? saved;
    });
    const { blocked_countries, blocked_states } = user;
    return { ...OK, settings: settingsOf(user), blocked_countries, blocked_states };
  });
}
