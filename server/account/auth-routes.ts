import type { FastifyRequest } from 'fastify';
import { accountRefusals } from '#protocol/account/refusals.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { isAdult, isCalendarDate } from '#protocol/account/rules.ts';
import type { ResponseOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { rateSettings } from '#server/platform/limiter.ts';
import { fingerprint } from '#server/platform/signer.ts';
import type { Account } from './index.ts';
import { languageAsked } from './language.ts';
import type { MailedLinks } from './mailed-links.ts';
import type { Call } from './router.ts';
import type { SecondFactor } from './second-factor.ts';
import { accountSettings } from './settings.ts';
import type { User } from './tables.ts';
import {
  checkEmail,
  checkUsername,
  findUserByEmail,
  hashPassword,
  holdPassword,
  insertUser,
  isEmailFree,
  writeUser,
} from './users.ts';
import { LOGIN_COOKIE, type Member } from './visitor.ts';

type SignUpCall = Call<typeof accountRoutes.register>;

export interface Entrance {
  /** Creates a member and logs them in. `within` joins the transaction. */
  signUp: (
    call: SignUpCall,
    within?: (tx: Tx, user: User) => Promise<unknown>,
  ) => Promise<ResponseOf<typeof accountRoutes.register>>;
  /** The check, such as a captcha, runs before a sign-up or a reset mail, and throws to refuse it. */
  checkHumansWith: (check: HumanCheck) => void;
}

type HumanCheck = (
  action: 'register' | 'forgot_password',
  token: string | undefined,
  request: FastifyRequest,
) => Promise<void>;

export function serveAuth(
  platform: Platform,
  account: Omit<Account, keyof Entrance>,
  links: MailedLinks,
  factor: SecondFactor,
): Entrance {
  const { db, clock, limiter, mailer } = platform;
  const { router, logins } = account;
  const rates = platform.settings(rateSettings);
  const { partnerDomains } = platform.settings(accountSettings);

  const welcome = async (member: Member, request: FastifyRequest) => ({
    ...OK,
    ...(await account.describe(member, request)),
  });

  let checkHuman: HumanCheck | undefined;

  const signUp: Entrance['signUp'] = async ({ body, visitor, request, reply }, within) => {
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
      // A refusal would tell anyone that the address has an account here.
      const holds_email = await isEmailFree(tx, email);
      const home_domain = platform.whiteLabelAt(request.headers.host);
      const { id } = await insertUser(tx, { ...fields, holds_email, home_domain }, passwordHash);
      const user = await writeUser(tx, id, {}, { browser_language: languageAsked(request) });
      await links.send(tx, 'confirm_email', user);
      await within?.(tx, user);
      return logins.start(tx, user, visitor, reply);
    });
    return welcome(member, request);
  };

  router.handle(accountRoutes.register, async (call) => {
    await checkHuman?.('register', call.body.captcha, call.request);
    return signUp(call);
  });

  router.handle(accountRoutes.login, async ({ body, visitor, request, reply }) => {
    const { user, hash } = await account.proveLogin(visitor, body);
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

  router.handle(accountRoutes.forgotPassword, async ({ body, request }) => {
    const email = body.email.trim().toLowerCase();
    checkEmail(email);
    if (!mailer.isOn) throw accountRefusals.mail_off();
    await checkHuman?.('forgot_password', body.captcha, request);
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
      const { userId } = await links.redeem(tx, 'reset_password', body.token);
      await tx.updateTable('passwords').set({ hash }).where('user_id', '=', userId).execute();
      // The link reached them, which proves the address.
      const user = await account.updateUser(tx, userId, { email_confirmed: true });
      await logins.revokeAll(tx, user);
      return logins.start(tx, user, visitor, reply);
    });
    return welcome(member, request);
  });

  return { signUp, checkHumansWith: (check) => void (checkHuman = check) };
}
