import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { accountRoutes as routes } from '#protocol/account/routes.ts';
import { DEFAULT_SETTINGS } from '#protocol/account/settings.ts';
import { startMailCatcher } from '#server/demo/mail-catcher.ts';
import { DAY, HOUR, MINUTE } from '#server/platform/clock.ts';
import { ENGINES, startTestSite, TEST_PASSWORD } from '#server/testing/site.ts';

describe.each(ENGINES)('accounts on %s', (engine) => {
  let site, catcher;
  beforeAll(async () => {
    catcher = await startMailCatcher();
    const env = {
      FOOTLIGHT_SMTP_URL: catcher.smtpUrl,
      FOOTLIGHT_PARTNER_DOMAINS: 'partner.example',
    };
    site = await startTestSite({ engine, env });
  });
  afterAll(() => Promise.all([site.stop(), catcher.close()]));

  const signUp = (client, username, fields = {}) =>
    client.call(routes.register, {
      body: {
        username,
        email: `${username}@example.com`,
        password: TEST_PASSWORD,
        birth_date: '2000-03-01',
        ...fields,
      },
    });

  async function mailedToken(to, subject) {
    const find = () =>
      catcher.mails.findIndex((mail) => mail.to === to && mail.subject.includes(subject));
    await expect.poll(find).toBeGreaterThan(-1);
    return /token=(\S+)/.exec(catcher.mails.splice(find(), 1)[0].text)[1];
  }

  test('a guest keeps one guest name and has every setting', async () => {
    const guest = await site.guest();
    const { user, settings, tokens } = await guest.identity();
    expect(user).toMatchObject({
      id: 0,
      type: 'guest',
      username: expect.stringMatching(/^guest_/),
    });
    expect((await guest.identity()).user.username).toBe(user.username);
    expect(settings).toMatchObject(DEFAULT_SETTINGS);
    expect(tokens).toBe(0);
  });

  test('signing up logs in, and the mailed link confirms the address once', async () => {
    const client = await site.guest();
    await signUp(client, 'Newcomer');
    expect((await client.identity()).user).toMatchObject({
      username: 'Newcomer',
      email_confirmed: 0,
      birth_date: '2000-03-01',
    });

    const token = await mailedToken('Newcomer@example.com', 'Confirm');
    await client.call(routes.confirmEmail, { body: { token } });
    expect((await client.identity()).user.email_confirmed).toBe(1);
    await expect(client.call(routes.confirmEmail, { body: { token } })).rejects.toMatchObject({
      code: 'link_expired',
    });
    await expect(client.call(routes.resendEmail, {})).rejects.toMatchObject({
      code: 'email_already_confirmed',
    });
  });

  test('the confirmation can be sent again', async () => {
    const member = await site.member({ email_confirmed: false });
    await member.call(routes.resendEmail, {});
    await member.call(routes.confirmEmail, {
      body: { token: await mailedToken(member.user.email, 'Confirm') },
    });
    expect((await member.identity()).user.email_confirmed).toBe(1);
  });

  test.each([
    ['username', 'ab', 'username_length'],
    ['username', 'a b c', 'username_characters'],
    ...['login', 'Couples', 'inbox', 'api', 'guest_1', 'autotest-x', 'eva-AI'].map((name) => [
      'username',
      name,
      'username_reserved',
    ]),
    ['email', 'a@b.example\r\nBcc: c@d.example', 'email_invalid'],
    ['password', 'short', 'password_length'],
    ['birth_date', '1900-02-29', 'birth_date_invalid'],
    ['birth_date', `${new Date().getUTCFullYear() - 17}-01-01`, 'under_age'],
  ])('sign-up refuses the %s %j', async (field, value, code) => {
    await expect(signUp(await site.guest(), 'refused', { [field]: value })).rejects.toMatchObject({
      code,
      details: { field },
    });
  });

  test.each([
    ['Pacific/Auckland', 'America/Los_Angeles'],
    ['America/Los_Angeles', 'Pacific/Auckland'],
  ])(
    'a server in %s keeps a birth date, and refuses a day short of 18 in %s',
    async (server, visitor) => {
      vi.stubEnv('TZ', server);
      onTestFinished(() => void vi.unstubAllEnvs());
      const client = await site.guest();
      const name = server.split('/')[1];
      const tomorrow = site.platform.clock
        .date(DAY)
        .toLocaleDateString('en-CA', { timeZone: visitor });
      const birth_date = `${tomorrow.slice(0, 4) - 18}${tomorrow.slice(4).replace('02-29', '03-01')}`;
      await expect(signUp(client, name, { birth_date })).rejects.toMatchObject({
        code: 'under_age',
      });
      await signUp(client, name);
      expect((await client.identity()).user.birth_date).toBe('2000-03-01');
    },
  );

  test('of two racing sign-ups for one name, in any case, one wins', async () => {
    const outcomes = await Promise.allSettled(
      ['Twin', 'tWIN'].map(async (name, n) =>
        signUp(await site.guest(), name, { email: `twin${n}@example.com` }),
      ),
    );
    expect(outcomes.map((outcome) => outcome.reason?.code ?? 'won').sort()).toEqual([
      'username_taken',
      'won',
    ]);
  });

  test('logging in works by name or address, and fails alike for a wrong password or name', async () => {
    const { user } = await site.member();
    const client = await site.guest();
    await expect(client.logIn(user.username, 'wrong')).rejects.toMatchObject({
      code: 'wrong_credentials',
    });
    await expect(client.logIn('nobody', 'decoy')).rejects.toMatchObject({
      code: 'wrong_credentials',
    });
    expect((await client.logIn(user.username.toUpperCase(), TEST_PASSWORD)).user.id).toBe(user.id);
    expect((await client.logIn(user.email, TEST_PASSWORD)).user.id).toBe(user.id);
  });

  test('a logout voids the cookie and the node token on the server', async () => {
    const member = await site.member();
    const { node_token } = (await member.identity()).user;
    const copy = new Map(member.cookies);
    expect(await site.account.visitors.ofNodeToken(node_token, '::1')).toMatchObject({
      name: member.user.username,
    });

    expect(await member.call(routes.logout, {})).toEqual({ status: 1, redirect: null });
    copy.forEach((value, name) => member.cookies.set(name, value));
    expect((await member.identity()).user.type).toBe('guest');
    expect(await site.account.visitors.ofNodeToken(node_token, '::1')).toBeUndefined();
  });

  test.each([
    ['coregister-partner.example@mail.example', 'https://partner.example/'],
    ['coregister-stranger.example@mail.example', null],
  ])('the logout of %s leads to %s', async (email, redirect) => {
    expect(await (await site.member({ email })).call(routes.logout, {})).toMatchObject({
      redirect,
    });
  });

  test('a password reset ends every other login, and its link works once', async () => {
    const member = await site.member();
    const other = await site.guest();
    await other.call(routes.forgotPassword, { body: { email: member.user.email.toUpperCase() } });
    const body = {
      token: await mailedToken(member.user.email, 'Reset'),
      password: 'a new password',
    };

    expect((await other.call(routes.resetPassword, { body })).user.id).toBe(member.user.id);
    expect((await member.identity()).user.type).toBe('guest');
    await expect(other.call(routes.resetPassword, { body })).rejects.toMatchObject({
      code: 'link_expired',
    });
    await expect(member.logIn(member.user.username, TEST_PASSWORD)).rejects.toMatchObject({
      code: 'wrong_credentials',
    });
    await member.logIn(member.user.username, body.password);
  });

  test('a login with the old password does not slip in behind a reset', async () => {
    const { user } = await site.member();
    const [owner, other] = [await site.guest(), await site.guest()];
    await owner.call(routes.forgotPassword, { body: { email: user.email } });
    const body = { token: await mailedToken(user.email, 'Reset'), password: 'a new password' };
    // This comes after the password has been checked, and before the login is stored.
    const pause = vi
      .spyOn(site.platform.limiter, 'giveBack')
      .mockImplementationOnce(() => owner.call(routes.resetPassword, { body }));
    onTestFinished(() => pause.mockRestore());

    await expect(other.logIn(user.username, TEST_PASSWORD)).rejects.toMatchObject({
      code: 'wrong_credentials',
    });
    expect((await owner.identity()).user.id).toBe(user.id);
  });

  test('a reset link lasts an hour, and a confirmation link cannot stand in for it', async () => {
    const member = await site.member({ email_confirmed: false });
    await member.call(routes.resendEmail, {});
    await member.call(routes.forgotPassword, { body: { email: member.user.email } });
    const tokens = [
      await mailedToken(member.user.email, 'Confirm'),
      await mailedToken(member.user.email, 'Reset'),
    ];
    await site.advance(HOUR + MINUTE);
    for (const token of tokens) {
      await expect(
        member.call(routes.resetPassword, { body: { token, password: 'a new password' } }),
      ).rejects.toMatchObject({ code: 'link_expired' });
    }
  });

  test('asking to reset an unknown address gives the same answer', async () => {
    const guest = await site.guest();
    expect(
      await guest.call(routes.forgotPassword, { body: { email: 'nobody@example.com' } }),
    ).toEqual({ status: 1 });
  });

  test('a username can be changed once, when the server allows it', async () => {
    const member = await site.member({ settings: JSON.stringify({ can_change_username: '1' }) });
    const rename = (username) => member.call(routes.changeUsername, { body: { username } });
    await expect(rename('Inbox')).rejects.toMatchObject({ code: 'username_reserved' });
    await expect(rename((await site.member()).user.username)).rejects.toMatchObject({
      code: 'username_taken',
    });
    expect(await rename('Renamed')).toMatchObject({
      user: { username: 'Renamed', display_name: 'Renamed' },
      settings: { can_change_username: '0' },
    });
    await expect(rename('Again')).rejects.toMatchObject({ code: 'username_locked' });
  });

  test('a wrong or server-owned setting is refused by name and changes nothing', async () => {
    const member = await site.member();
    const save = (body) => member.call(routes.saveSettings, { body });
    await expect(save({ volume_tip: '5', chat_allowed: 'friends' })).rejects.toThrow(
      /chat_allowed/,
    );
    await expect(save({ can_change_username: '1' })).rejects.toThrow(/can_change_username/);
    expect((await save({ chat_allowed: 'tokens' })).settings).toMatchObject({
      chat_allowed: 'tokens',
      volume_tip: '70',
    });
  });

  test('a suspended member learns until when, and can only log out', async () => {
    const until = site.platform.clock.date(DAY);
    const member = await site.member({ suspended_until: until });
    expect((await member.identity()).user.suspension_date).toBe(until.toISOString());
    await expect(member.call(routes.saveSettings, { body: {} })).rejects.toMatchObject({
      code: 'suspended',
    });
    await member.call(routes.logout, {});
  });

  test('parallel guesses are throttled, whatever address they claim, until the window ends', async () => {
    const { user } = await site.member();
    const client = await site.guest();
    const guess = (n) =>
      client.fetch('/api/v1/auth/login', {
        method: 'POST',
        headers: { 'x-forwarded-for': `203.0.113.${n}` },
        body: JSON.stringify({ username: user.username, password: `guess ${n}` }),
      });
    const answers = await Promise.all(Array.from({ length: 14 }, (_, n) => guess(n)));
    expect(answers.filter(({ status }) => status === 401)).toHaveLength(10);
    await expect(client.logIn(user.username, TEST_PASSWORD)).rejects.toThrow(/10 in 900 seconds/);
    await site.advance(16 * MINUTE);
    await client.logIn(user.username, TEST_PASSWORD);
  });

  test('a login ends after thirty days', async () => {
    const member = await site.member();
    await site.advance(31 * DAY);
    expect((await member.identity()).user.type).toBe('guest');
  });
});
