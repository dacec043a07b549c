import { accountRefusals } from '#protocol/account/refusals.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { securityRoutes } from '#protocol/account/security-routes.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import type { Platform } from '#server/platform/index.ts';
import { rateSettings } from '#server/platform/limiter.ts';
import type { Account } from './index.ts';
import type { MailedLinks } from './mailed-links.ts';
import { checkEmail, isEmailFree, lockUser } from './users.ts';
import { warnOwner } from './warning.ts';

/** Confirming and changing an address. Only its mailbox learns whether it is in use. */
export function serveEmail(platform: Platform, account: Account, links: MailedLinks): void {
  const { db, mailer, limiter } = platform;
  const { router } = account;
  const rates = platform.settings(rateSettings);

  account.logins.onRevokeAll((tx, user) => links.withdraw(tx, user.id, 'change_email'));

  router.handle(accountRoutes.confirmEmail, async ({ body: { token } }) => {
    const purpose = (await links.ownerOf('change_email', token)) ? 'change_email' : 'confirm_email';
    await db.transaction(async (tx) => {
      const link = await links.redeem(tx, purpose, token);
      const before = await lockUser(tx, link.userId);
      const email = link.email ?? before.email;
      if (!(await isEmailFree(tx, email, before.id))) throw accountRefusals.link_expired();
      if (purpose === 'change_email') {
        // What was sent to the old address must not open the account any more.
        await links.withdraw(tx, before.id);
        await warnOwner(platform, tx, before, phrase`Your account’s e-mail address was changed.`);
      }
      await account.updateUser(tx, before.id, { email, email_confirmed: true, holds_email: true });
    });
    return OK;
  });

  router.handle(accountRoutes.resendEmail, async ({ visitor: { user } }) => {
    if (user.email_confirmed) throw accountRefusals.email_already_confirmed();
    if (!mailer.isOn) throw accountRefusals.mail_off();
    await db.transaction((tx) => links.send(tx, 'confirm_email', user));
    return OK;
  });

  router.handle(securityRoutes.changeEmail, async ({ body, visitor: { user } }) => {
    const email = body.email.trim();
    checkEmail(email);
    if (email === user.email) throw accountRefusals.email_unchanged({ field: 'email' });
    if (!mailer.isOn) throw accountRefusals.mail_off();
    await account.proveOwner(user, body);
    await limiter.take(`mail:${user.id}`, rates.mail);
    await db.transaction(async (tx) => {
      await links.withdraw(tx, user.id, 'change_email');
      await links.send(tx, 'change_email', user, email);
      await warnOwner(
        platform,
        tx,
        user,
        phrase`A new e-mail address was entered for your account.`,
      );
    });
    return OK;
  });
}
