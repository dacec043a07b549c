import type { FastifyRequest } from 'fastify';
import { accountRefusals } from '#protocol/account/refusals.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { isAdult, isCalendarDate } from '#protocol/account/rules.ts';
import { OK } from '#protocol/schemas.ts';
import type { Platform } from '#server/platform/index.ts';
import { rateSettings } from '#server/platform/limiter.ts';
import { fingerprint } from '#server/platform/signer.ts';
import type { Account } from './index.ts';
import { languageAsked } from './language.ts';
import type { MailedLinks } from './mailed-links.ts';
import type { SecondFactor } from './second-factor.ts';
import { accountSettings } from './settings.ts';
import {
  checkEmail,
  checkUsername,
  findUserByEmail,
  findUserByName,
  hashPassword,
  holdPassword,
  insertUser,
  matchingHash,
  writeUser,
} from './users.ts';
import { addressKey, LOGIN_COOKIE, type Member } from './visitor.ts';

/** An address may fail this many times as often over all usernames as for any one. */
const ADDRESS_FAILURE_FACTOR = 5;

export function serveAuth(
  platform: Platform,
  account: Account,
  links: MailedLinks,
  factor: SecondFactor,
): void {
  const { db, clock, limiter, mailer } = platform;
  const { router, logins } = account;
  const rates = platform.settings(rateSettings);
  const { partnerDomains } = platform.settings(accountSettings);

  const welcome = async (member: Member, request: FastifyRequest) => ({
    ...OK,
    ...(await account.describe(member, request)),
  });

  router.handle(accountRoutes.register, async ({ body, visitor, request, reply }) => {
    await account.screenSignUp(db.root);
    const [username, email, birth_date] = [
      body.username.trim(),
      body.email.trim(),
      body.birth_date,
    ];
    checkUsername(username);
    await account.screenText(db.root, { username });
    checkEmail(email);
    if (!isCalendarDate(birth_date))
      throw accountRefusals.birth_date_invalid({ field: 'birth_date' });
    if (!isAdult(birth_date, clock.now())) throw accountRefusals.under_age({ field: 'birth_date' });
    const passwordHash = await hashPassword(body.password);

    // A stated birth date proves nothing, so only the demo takes it as verification.
    const age_verified_at = platform.mode === 'demo' ? clock.date() : null;
    const member = await db.transaction(async (tx) => {
      const fields = { username, email, birth_date, age_verified_at, created_at: clock.date() };
      const { id } = await insertUser(tx, fields, passwordHash);
      const user = await writeUser(tx, id, {}, { browser_language: languageAsked(request) });
      await links.send(tx, 'confirm_email', user);
      return logins.start(tx, user, visitor, reply);
    });
    return welcome(member, request);
  });

  router.handle(accountRoutes.login, async ({ body, visitor, request, reply }) => {
    // Counted first and given back on success, so that parallel guesses cannot outrun the limit.
    // Never by username alone, or anyone could lock a model out.
    const byAddress = `login:${addressKey(visitor.ip)}`;
    const byName = `${byAddress}:${fingerprint(body.username.trim().toLowerCase())}`;
    await limiter.take(byName, rates.login);
    await limiter.take(byAddress, {
      ...rates.login,
      count: rates.login.count * ADDRESS_FAILURE_FACTOR,
    });

    const find = body.username.includes('@') ? findUserByEmail : findUserByName;
    const user = await find(db.root, body.username);
    const hash = await matchingHash(db.root, user, body.password);
    if (!hash || !user) throw accountRefusals.wrong_credentials();
    await Promise.all([limiter.giveBack(byName), limiter.giveBack(byAddress)]);
    if (user.two_factor_at) await factor.redeem(user, body.code);
    const member = await db.transaction(async (tx) => {
      // A reset during the slow check has ended every login, and this one must not outlive it.
      if (!(await holdPassword(tx, user.id, hash))) throw accountRefusals.wrong_credentials();
      return logins.start(tx, user, visitor, reply);
    });
    return welcome(member, request);
  });

  router.handle(accountRoutes.logout, async ({ visitor: { user, loginId }, reply }) => {
    if (loginId) await db.transaction((tx) => logins.end(tx, { loginId }));
    reply.clearCookie(LOGIN_COOKIE);
    const domain = /(?:^|@)coregister-([a-z\d.-]+)/.exec(user?.email.toLowerCase() ?? '')?.[1];
    return {
      ...OK,
      redirect: domain && partnerDomains.includes(domain) ? `https://${domain}/` : null,
    };
  });

  router.handle(accountRoutes.forgotPassword, async ({ body }) => {
    const email = body.email.trim().toLowerCase();
    checkEmail(email);
    if (!mailer.isOn) throw accountRefusals.mail_off();
    await limiter.take(`mail:to:${fingerprint(email)}`, rates.mail);
    const user = await findUserByEmail(db.root, email);
    if (user) await db.transaction((tx) => links.send(tx, 'reset_password', user));
    return OK;
  });

  router.handle(accountRoutes.resetPassword, async ({ body, visitor, request, reply }) => {
    const hash = await hashPassword(body.password);
    // A mailbox in the wrong hands must not be a way around the second factor.
    const owner = await links.ownerOf('reset_password', body.token);
    if (owner?.two_factor_at) await factor.redeem(owner, body.code);
    const member = await db.transaction(async (tx) => {
      const userId = await links.redeem(tx, 'reset_password', body.token);
      await tx.updateTable('passwords').set({ hash }).where('user_id', '=', userId).execute();
      // The link reached them, which proves the address.
      const user = await account.updateUser(tx, userId, { email_confirmed: true });
      await logins.revokeAll(tx, user);
      return logins.start(tx, user, visitor, reply);
    });
    return welcome(member, request);
  });
}
