import Bowser from 'bowser';
import type { Selectable } from 'kysely';
import { accountRefusals } from '#protocol/account/refusals.ts';
import { securityRoutes, type Device } from '#protocol/account/security-routes.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Account } from './index.ts';
import type { MailedLinks } from './mailed-links.ts';
import { nameOfPlace } from './places.ts';
import { forgetSecondFactor, type SecondFactor } from './second-factor.ts';
import type { User } from './tables.ts';
import { hashPassword, lockUser } from './users.ts';
import type { Member } from './visitor.ts';
import { warnOwner } from './warning.ts';

const DEVICES_SHOWN = 100;

export function serveSecurity(
  platform: Platform,
  account: Account,
  factor: SecondFactor,
  links: MailedLinks,
): void {
  const { db, clock } = platform;
  const { router, logins, checkPassword } = account;

  async function checkBoth(user: User, proof: { password: string; code: string }): Promise<void> {
    if (!user.two_factor_at) throw accountRefusals.two_factor_off();
    await account.proveOwner(user, proof);
  }

  const warn = (tx: Tx, user: User, what: string): Promise<void> =>
    warnOwner(platform, tx, user, what);

  const endOthers = (tx: Tx, { user, loginId }: Member): Promise<void> =>
    logins.end(tx, { userId: user.id, except: loginId });

  function describeDevice(login: Selectable<Tables['logins']>, currentId: string): Device {
    const { browser, os, platform: kind } = Bowser.parse(login.user_agent || 'unknown');
    const { country, state } = account.geoip.locate(login.ip ?? '');
    return {
      id: login.id,
      is_current: login.id === currentId,
      browser: browser.name || null,
      system: os.name ?? null,
      is_mobile: kind.type === 'mobile',
      ip: login.ip,
      place: country && nameOfPlace(`${country}-${state ?? ''}`),
      created_at: login.created_at.toISOString(),
      last_seen_at: (login.last_seen_at ?? login.created_at).toISOString(),
    };
  }

  router.handle(securityRoutes.overview, async ({ visitor: { user, loginId, withheldRoles } }) => {
    const rows = await db.root
      .selectFrom('logins')
      .selectAll()
      .where('user_id', '=', user.id)
      .where('expires_at', '>', clock.date())
      .orderBy((row) => row('id', '=', loginId), 'desc')
      .orderBy(({ fn }) => fn.coalesce('last_seen_at', 'created_at'), 'desc')
      .limit(DEVICES_SHOWN)
      .execute();
    const codes = await db.root
      .selectFrom('recovery_codes')
      .select('user_id')
      .where('user_id', '=', user.id)
      .execute();
    return {
      ...OK,
      two_factor_since: user.two_factor_at?.toISOString() ?? null,
      recovery_codes_left: codes.length,
      is_two_factor_required: withheldRoles !== undefined,
      devices: rows.map((row) => describeDevice(row, loginId)),
    };
  });

  router.handle(securityRoutes.startTwoFactor, async ({ body, visitor: { user } }) => {
    await checkPassword(user, body.password);
    return db.transaction(async (tx) => {
      if ((await lockUser(tx, user.id)).two_factor_at) throw accountRefusals.two_factor_on();
      return { ...OK, ...(await factor.enrol(tx, user)) };
    });
  });

  router.handle(securityRoutes.confirmTwoFactor, async ({ body, visitor }) => {
    const { user } = visitor;
    if (user.two_factor_at) throw accountRefusals.two_factor_on();
    await factor.redeem(user, body.code);
    return db.transaction(async (tx) => {
      await account.updateUser(tx, user.id, { two_factor_at: clock.date() });
      await endOthers(tx, visitor);
      await warn(tx, user, phrase`Two-factor login was turned on for your account.`);
      return { ...OK, recovery_codes: await factor.renewRecoveryCodes(tx, user.id) };
    });
  });

  router.handle(securityRoutes.stopTwoFactor, async ({ body, visitor: { user } }) => {
    await checkBoth(user, body);
    await db.transaction(async (tx) => {
      await account.updateUser(tx, user.id, { two_factor_at: null });
      await forgetSecondFactor(tx, user.id);
      await warn(tx, user, phrase`Two-factor login was turned off for your account.`);
    });
    return OK;
  });

  router.handle(securityRoutes.renewRecoveryCodes, async ({ body, visitor: { user } }) => {
    await checkBoth(user, body);
    const recovery_codes = await db.transaction((tx) => factor.renewRecoveryCodes(tx, user.id));
    return { ...OK, recovery_codes };
  });

  router.handle(securityRoutes.changePassword, async ({ body, visitor }) => {
    const { user } = visitor;
    await checkPassword(user, body.password);
    const hash = await hashPassword(body.new_password, 'new_password');
    await db.transaction(async (tx) => {
      await tx.updateTable('passwords').set({ hash }).where('user_id', '=', user.id).execute();
      await endOthers(tx, visitor);
      await links.withdraw(tx, user.id, 'change_email');
      await warn(tx, user, phrase`Your password was changed.`);
    });
    return OK;
  });

  router.handle(securityRoutes.logOutDevices, async ({ body: { id }, visitor }) => {
    await db.transaction(async (tx) => {
      if (id === undefined) return endOthers(tx, visitor);
      const own = await tx
        .selectFrom('logins')
        .select('id')
        .where('id', '=', id)
        .where('user_id', '=', visitor.user.id)
        .executeTakeFirst();
      if (!own) throw shellRefusals.not_found();
      return logins.end(tx, { loginId: id });
    });
    return OK;
  });
}
