import { TOTP } from 'otpauth';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { securityRoutes } from '#protocol/account/security-routes.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import { signInRoutes as routes } from '#protocol/signin/routes.ts';
import { startSignInStandIns } from '#server/demo/stand-ins/sign-in.ts';
import { HOUR } from '#server/platform/clock.ts';
import { codeOf } from '#server/testing/money.ts';
import { startTestSite, TEST_PASSWORD as password } from '#server/testing/site.ts';
import { appSecretProof } from './facebook.ts';

let standIns, site;
beforeAll(async () => {
  standIns = await startSignInStandIns();
  site = await startTestSite({ env: { ...standIns.env, ...standIns.captchaEnv } });
});
afterAll(() => Promise.all([site.stop(), standIns.close()]));
afterEach(() => standIns.providers.forEach((one) => one.setAnswer(one.answers[0])));

const answer = (name, how) => standIns.providers.find((one) => one.name === name).setAnswer(how);
const nameOf = async (client) => (await client.identity()).user.username;
const newcomer = (username) => ({
  username,
  email: `${username}@example.com`,
  password,
  birth_date: '1990-01-01',
});

/** Plays the provider's page, and gives the address that it sends the browser back to. */
async function visit({ url }, name, choice = 'approve') {
  const body = new URLSearchParams({ name, choice });
  return (await fetch(url, { method: 'POST', body, redirect: 'manual' })).headers.get('location');
}
const comeBack = async (client, address) =>
  (await client.fetch(address, { redirect: 'manual' })).headers.get('location');
const start = (client, provider, path = '/girls') =>
  client.call(routes.start, { params: { provider }, body: { return: path } });
const signIn = async (client, provider, name, path?) =>
  comeBack(client, await visit(await start(client, provider, path), name));
const startConnecting = (member) =>
  member.call(routes.connect, { params: { provider: 'google' }, body: { password } });
const connect = async (member, name) =>
  comeBack(member, await visit(await startConnecting(member), name));
const fault = (code) => `/login/continue?fault=sign_in_${code}`;

test('the proof for Facebook matches the known vector', () => {
  expect(appSecretProof('testtoken', 'testsecret')).toBe(
    'd257f9f541e1b6e4f1756e96b40224066a4c5bdf3db0cbd07bc6401a11819ed1',
  );
});

test.each([
  ['google', 'ada@example.com'],
  ['facebook', null],
])(
  'a newcomer from %s finishes an account, and next time comes straight in',
  async (provider, email) => {
    const [first, second] = [await site.guest(), await site.guest()];
    expect(await signIn(first, provider, 'ada')).toBe('/login/continue?return=%2Fgirls');
    expect(await first.call(routes.pending, {})).toMatchObject({ provider, step: 'signUp', email });
    const body = newcomer(`ada_${provider}`);
    expect(
      await codeOf(first.call(routes.register, { body: { ...body, birth_date: '2020-01-01' } })),
    ).toBe('under_age');
    expect(await codeOf(second.call(routes.register, { body }))).toBe('sign_in_expired');
    await first.call(routes.register, { body });

    expect(await signIn(second, provider, 'ada')).toBe('/girls');
    expect(await nameOf(second)).toBe(body.username);
    expect(await signIn(second, provider, 'ada', '//elsewhere.example')).toBe('/');
  },
);

test('the same address never opens an existing account', async () => {
  const [, guest] = [await site.member({ email: 'bea@example.com' }), await site.guest()];
  await signIn(guest, 'google', 'bea');
  expect((await guest.call(routes.pending, {})).step).toBe('signUp');
  expect(await codeOf(guest.call(routes.logIn, { body: { code: '' } }))).toBe('sign_in_expired');
});

test('a member connects with their password, and one login serves one account until it is removed', async () => {
  const [member, other, guest] = [await site.member(), await site.member(), await site.guest()];
  const params = { provider: 'google' };
  expect(await codeOf(member.call(routes.connect, { params, body: { password: 'a guess' } }))).toBe(
    'wrong_password',
  );
  expect(await connect(member, 'cleo')).toBe('/account/security');
  expect((await member.call(routes.connections, {})).connections).toMatchObject([params]);
  expect(await connect(other, 'cleo')).toBe(fault('taken'));
  await member.call(routes.disconnect, { params });
  expect(await signIn(guest, 'google', 'cleo')).toContain('/login/continue?return');

  await connect(other, 'cleo');
  await site.platform.db.transaction((tx) => site.account.logins.revokeAll(tx, other.user));
  expect(await signIn(guest, 'google', 'cleo')).toContain('/login/continue?return');
});

test('a provider is no way around two-factor login', async () => {
  const [member, guest] = [await site.member(), await site.guest()];
  await connect(member, 'dana');
  const { secret } = await member.call(securityRoutes.startTwoFactor, { body: { password } });
  const { recovery_codes } = await member.call(securityRoutes.confirmTwoFactor, {
    body: { code: new TOTP({ secret }).generate() },
  });

  await signIn(guest, 'google', 'dana');
  expect(await nameOf(guest)).toMatch(/^guest_/);
  expect(await codeOf(guest.call(routes.logIn, { body: { code: 'wrong' } }))).toBe('wrong_code');
  await guest.call(routes.logIn, { body: { code: recovery_codes[0] } });
  expect(await nameOf(guest)).toBe(member.user.username);
});

test('a return counts only once, in time, and in the browser and login that left', async () => {
  const [guest, other, member] = [await site.guest(), await site.guest(), await site.member()];
  const address = await visit(await start(guest, 'google'), 'eve');
  await start(other, 'google');
  expect(await comeBack(other, address)).toBe(fault('expired'));
  expect(await comeBack(guest, address)).toContain('?return');
  expect(await comeBack(guest, address)).toBe(fault('expired'));

  const connecting = await visit(await startConnecting(member), 'eve');
  await member.logIn((await site.member()).user.username, password);
  expect(await comeBack(member, connecting)).toBe(fault('expired'));

  expect(await comeBack(guest, await visit(await start(guest, 'facebook'), 'eve', 'decline'))).toBe(
    fault('denied'),
  );
  const late = await visit(await start(guest, 'google'), 'eve');
  site.platform.clock.advance(HOUR);
  expect(await comeBack(guest, late)).toBe(fault('expired'));
});

test.each(['forged', 'expired', 'other_audience', 'other_nonce', 'down'])(
  'nobody is vouched for if the answer is %s',
  async (how) => {
    const guest = await site.guest();
    const address = await visit(await start(guest, 'google'), 'fay');
    answer('sign_in', how);
    expect(await comeBack(guest, address)).toBe(fault('failed'));
    expect(await codeOf(guest.call(routes.pending, {}))).toBe('sign_in_expired');
  },
);

test('with reCAPTCHA, sign-up needs a fresh token for this site and action, with a good score', async () => {
  const guest = await site.guest();
  const { recaptchaPublicKey: key } = await guest.call(shellRoutes.siteConfig, { query: {} });
  const tokenFor = async (action, origin = site.url) =>
    (
      await fetch(
        `${standIns.captchaEnv.FOOTLIGHT_RECAPTCHA_URL}/token?key=${key}&action=${action}`,
        { headers: { origin } },
      )
    ).text();
  const signUp = (captcha, name = 'gwen') =>
    guest.call(accountRoutes.register, { body: { ...newcomer(name), captcha } });

  for (const token of [
    undefined,
    'made up',
    await tokenFor('forgot_password'),
    await tokenFor('register', 'https://elsewhere.example'),
  ])
    expect(await codeOf(signUp(token))).toBe('captcha_failed');
  const [low, good] = [await tokenFor('register'), await tokenFor('register')];
  answer('recaptcha', 'robot');
  expect(await codeOf(signUp(low))).toBe('captcha_failed');
  answer('recaptcha', 'down');
  expect(await codeOf(signUp(good))).toBe('captcha_unavailable');
  answer('recaptcha', 'human');
  expect((await signUp(good)).user.username).toBe('gwen');
  expect(await codeOf(signUp(good, 'hana'))).toBe('captcha_failed');
});
