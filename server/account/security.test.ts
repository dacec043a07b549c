import { TOTP } from 'otpauth';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { securityRoutes } from '#protocol/account/security-routes.ts';
import { pathOf } from '#protocol/route.ts';
import { reviewRoutes } from '#protocol/verification/review-routes.ts';
import { runTask } from '#server/cli/tasks.ts';
import { fingerprint } from '#server/platform/signer.ts';
import { startTestSite, TEST_PASSWORD as password } from '#server/testing/site.ts';
import { joinLobby } from '#server/testing/socket.ts';

let site;
beforeAll(async () => {
  site = await startTestSite({ mode: 'production' });
});
afterAll(() => site.stop());

const refused = (call, code) => expect(call).rejects.toMatchObject({ code });
const isLoggedIn = async (client) => (await client.identity()).user.id !== 0;

async function logIn({ user: { username } }, code?, secret = password) {
  const client = await site.guest();
  await client.call(accountRoutes.login, { body: { username, password: secret, code } });
  return client;
}

async function turnOn(member) {
  const { secret } = await member.call(securityRoutes.startTwoFactor, { body: { password } });
  const totp = new TOTP({ secret });
  const used = totp.generate();
  const { recovery_codes } = await member.call(securityRoutes.confirmTwoFactor, {
    body: { code: used },
  });
  return {
    secret,
    used,
    next: () => totp.generate({ timestamp: Date.now() + 30_000 }),
    recovery_codes,
  };
}

test('two-factor login counts once a code confirms it, and ends the other logins', async () => {
  const member = await site.member();
  await refused(
    member.call(securityRoutes.startTwoFactor, { body: { password: 'a guess' } }),
    'wrong_password',
  );
  await member.call(securityRoutes.startTwoFactor, { body: { password } });
  await refused(
    member.call(securityRoutes.confirmTwoFactor, { body: { code: 'nonsense' } }),
    'wrong_code',
  );
  const elsewhere = await logIn(member);

  const { secret, recovery_codes } = await turnOn(member);
  expect((await member.identity()).user).toMatchObject({
    has2faEnabled: true,
    two_factor_auth_type: 'totp',
  });
  expect(await isLoggedIn(elsewhere)).toBe(false);
  await refused(
    member.call(securityRoutes.startTwoFactor, { body: { password } }),
    'two_factor_on',
  );

  const { root } = site.platform.db;
  const stored = JSON.stringify([
    await root.selectFrom('authenticators').selectAll().execute(),
    await root.selectFrom('recovery_codes').selectAll().execute(),
  ]);
  for (const text of [secret, ...recovery_codes]) expect(stored).not.toContain(text);
});

test('a login needs the password and a code that was never used', async () => {
  const member = await site.member();
  const {
    used,
    next,
    recovery_codes: [spare],
  } = await turnOn(member);
  await refused(logIn(member), 'code_required');
  await refused(logIn(member, next(), 'a guess'), 'wrong_credentials');
  await refused(logIn(member, used), 'code_used');

  const code = next();
  const racing = await Promise.allSettled([logIn(member, code), logIn(member, code)]);
  expect(racing.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(await isLoggedIn(await logIn(member, spare.toUpperCase()))).toBe(true);
  await refused(logIn(member, spare), 'wrong_code');
  expect((await member.call(securityRoutes.overview, {})).recovery_codes_left).toBe(9);
});

test('guessing codes is throttled', async () => {
  const member = await site.member();
  const { next } = await turnOn(member);
  for (let guess = 0; guess < 10; guess++)
    await refused(logIn(member, `guess${guess}`), 'wrong_code');
  await refused(logIn(member, next()), 'too_many_requests');
});

test('a password reset is no way around the second factor', async () => {
  const member = await site.member();
  const { next } = await turnOn(member);
  const { db, clock } = site.platform;
  const link = {
    token_hash: fingerprint('mailed'),
    purpose: 'reset_password',
    user_id: member.user.id,
    expires_at: clock.date(600_000),
  };
  await db.root.insertInto('mailed_links').values(link).execute();
  const guest = await site.guest();
  const reset = (code) =>
    guest.call(accountRoutes.resetPassword, {
      body: { token: 'mailed', password: 'a new password', code },
    });
  await refused(reset(undefined), 'code_required');
  expect((await reset(next())).user.id).toBe(member.user.id);
});

test('staff have no rights until they turn it on, or after they turn it off', async () => {
  const moderator = await site.member({ roles: ['SITE_MOD'], two_factor_at: null });
  const model = await site.model({ blocked_countries: ['DE'] });
  const seesBlockedRoom = async () =>
    (await moderator.fetch(`/api/v1/chat/react/${model.user.username}`)).ok;
  await refused(moderator.call(reviewRoutes.queue, {}), 'second_factor_required');
  expect(await seesBlockedRoom()).toBe(false);
  expect((await moderator.identity()).user.user_roles).toEqual(['SITE_MOD']);

  const { recovery_codes: old, next } = await turnOn(moderator);
  expect(await moderator.call(reviewRoutes.queue, {})).toMatchObject({ status: 1 });
  expect(await seesBlockedRoom()).toBe(true);

  const { recovery_codes } = await moderator.call(securityRoutes.renewRecoveryCodes, {
    body: { password, code: next() },
  });
  const stop = (code) => moderator.call(securityRoutes.stopTwoFactor, { body: { password, code } });
  await refused(stop(old[0]), 'wrong_code');
  await stop(recovery_codes[0]);
  expect(await seesBlockedRoom()).toBe(false);
});

test('the operator can let in someone who has lost every code', async () => {
  const member = await site.member();
  await turnOn(member);
  await runTask(site.platform.db, {
    name: 'resetSecondFactor',
    input: { username: member.user.username },
  });
  expect([await isLoggedIn(member), await isLoggedIn(await logIn(member))]).toEqual([false, true]);
});

test('a member sees their devices, and can end any of their own', async () => {
  const [member, stranger, phone] = [await site.member(), await site.member(), await site.guest()];
  await phone.fetch(pathOf(accountRoutes.login), {
    method: 'POST',
    body: JSON.stringify({ username: member.user.username, password }),
    headers: {
      'user-agent': 'Mozilla/5.0 (Android 14; Mobile; rv:130.0) Gecko/130.0 Firefox/130.0',
    },
  });
  const socket = await joinLobby(site, phone);
  const { devices } = await member.call(securityRoutes.overview, {});
  expect(devices).toMatchObject([
    { is_current: true },
    { is_current: false, browser: 'Firefox', system: 'Android', is_mobile: true, ip: '127.0.0.1' },
  ]);

  const body = { id: devices[1].id };
  await refused(stranger.call(securityRoutes.logOutDevices, { body }), 'not_found');
  await member.call(securityRoutes.logOutDevices, { body });
  await socket.closed;
  expect([await isLoggedIn(phone), await isLoggedIn(member)]).toEqual([false, true]);
});

test('a new password ends every other login', async () => {
  const member = await site.member();
  const elsewhere = await logIn(member);
  await member.call(securityRoutes.changePassword, {
    body: { password, new_password: 'a new password' },
  });
  expect([await isLoggedIn(elsewhere), await isLoggedIn(member)]).toEqual([false, true]);
  await refused(logIn(member), 'wrong_credentials');
  expect(await isLoggedIn(await logIn(member, undefined, 'a new password'))).toBe(true);
});
