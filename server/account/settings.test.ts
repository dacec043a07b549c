import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ownProfileRoutes } from '#protocol/account/profile-routes.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { securityRoutes } from '#protocol/account/security-routes.ts';
import { profileRoutes } from '#protocol/browse/profile-routes.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { startMailCatcher } from '#server/demo/mail-catcher.ts';
import { SOME_ENGINES } from '#server/testing/databases.ts';
import { codeOf } from '#server/testing/money.ts';
import { startTestSite, TEST_PASSWORD as password } from '#server/testing/site.ts';

const save = (who, body) => who.call(accountRoutes.saveSettings, { body });
const roomOf = (viewer, { user }) =>
  viewer.call(roomRoutes.load, { params: { username: user.username }, query: {} });
const link = (who, { user }, fields = {}) =>
  who.call(ownProfileRoutes.link, { body: { username: user.username, password, ...fields } });

describe.each(SOME_ENGINES)('on %s', (engine) => {
  let site, catcher;
  beforeAll(async () => {
    catcher = await startMailCatcher();
    site = await startTestSite({ engine, env: { FOOTLIGHT_SMTP_URL: catcher.smtpUrl } });
  });
  afterAll(() => Promise.all([site.stop(), catcher.close()]));

  async function mailTo(to, subject) {
    const find = () =>
      catcher.mails.findIndex((mail) => mail.to === to && mail.subject.includes(subject));
    await expect.poll(find, { timeout: 10_000 }).toBeGreaterThan(-1);
    return catcher.mails.splice(find(), 1)[0].text;
  }
  const tokenTo = async (to, subject) => /token=(\S+)/.exec(await mailTo(to, subject))[1];
  const confirm = (who, token) => who.call(accountRoutes.confirmEmail, { body: { token } });
  const changeEmail = (who, email, fields = {}) =>
    who.call(securityRoutes.changeEmail, { body: { email, password, ...fields } });

  describe('settings', () => {
    test.each([
      ['font_size', '12px'],
      ['text_color', 'red; background: url(x)'],
      ['font_family', 'a;b{'],
      ['invisible_mode_level', '3'],
      ['chat_notice', 'maybe'],
      ['max_linked_accounts', '9'],
      ['can_change_username', '1'],
      ['postpay', '1'],
      ['no_such_setting', '1'],
    ])('a wrong %s is refused by name and changes nothing else', async (field, value) => {
      const member = await site.member();
      const { settings } = await member.identity();
      await expect(save(member, { volume_tip: '5', [field]: value })).rejects.toMatchObject({
        message: expect.stringContaining(field),
        details: { field },
      });
      expect((await member.identity()).settings).toEqual(settings);
    });

    test('the five YES or NO settings take any truthy or falsy value', async () => {
      const model = await site.model();
      const names = [
        'chat_emoticons',
        'hide_linked_accounts',
        'sell_snapchat',
        'show_home',
        'video_player_floating_enabled',
      ];
      const all = (value) => Object.fromEntries(names.map((name) => [name, value]));
      for (const [on, off] of [
        [true, false],
        [1, 0],
        ['1', '0'],
        ['YES', 'NO'],
        ['on', null],
      ]) {
        expect((await save(model, all(on))).settings).toMatchObject(all('YES'));
        expect((await save(model, { volume_tip: '5' })).settings).toMatchObject(all('YES'));
        expect((await save(model, all(off))).settings).toMatchObject(all('NO'));
      }
    });

    test('block_room_models keeps out other models and nobody else', async () => {
      const [model, rival, member] = [await site.model(), await site.model(), await site.member()];
      expect((await roomOf(rival, model)).chatPermission.can_chat).toBe(true);
      await save(model, { block_room_models: '1' });
      expect(await roomOf(rival, model)).toMatchObject({
        denial: 'closed_to_models',
        chatPermission: { can_chat: false },
      });
      for (const one of [member, model]) expect((await roomOf(one, model)).denial).toBeNull();
    });

    test('show_home takes a room off the lists, and a search still finds it', async () => {
      const [model, guest] = [await site.model({ username: 'Shyviolet' }), await site.guest()];
      const isAt = async (path) =>
        (await (await guest.fetch(`/api/v1/browse/react/${path}`)).json()).userList.some(
          ({ id }) => id === model.user.id,
        );
      await site.platform.jobs.runAll();
      expect(await isAt('models')).toBe(true);
      await save(model, { show_home: 'NO' });
      expect([await isAt('models'), await isAt('search/shyviolet')]).toEqual([false, true]);
    });

    test('text_color goes with a member’s lines', async () => {
      const [model, member] = [
        await site.model(),
        await site.member({ settings: '{"text_color":"#2563eb"}' }),
      ];
      const { user } = member;
      await site.room.say(
        { user, loginId: 'x', name: user.username, ip: '127.0.0.1', place: { country: null } },
        model.user,
        'hi',
      );
      expect((await roomOf(model, model)).chatMessageList).toMatchObject([{ color: '#2563eb' }]);
    });

    test('twitter and the profile’s link follow each other', async () => {
      const model = await site.model();
      await save(model, { twitter: { is_enabled: true, username: 'first' } });
      expect((await roomOf(model, model)).socialMedia.twitter.url).toBe('https://x.com/first');
      await model.call(profileRoutes.save, {
        body: { links: [{ network: 'twitter', handle: 'second', streamIcon: true }] },
      });
      expect((await model.identity()).settings.twitter).toEqual({
        is_enabled: true,
        is_valid: true,
        username: 'second',
      });
      const { settings } = await save(model, {
        twitter: { is_enabled: false, username: 'second' },
      });
      expect(settings.twitter).toEqual({ is_enabled: false, is_valid: true, username: 'second' });
      expect((await roomOf(model, model)).socialMedia.twitter).toBeNull();
    });
  });

  test('a profile takes a display name, but not somebody else’s username', async () => {
    const [member, model] = [await site.member(), await site.model()];
    const edit = (who, body) => who.call(ownProfileRoutes.save, { body });
    expect((await edit(member, { display_name: ' <b>Ada</b> ', gender: 'f' })).user).toMatchObject({
      display_name: '<b>Ada</b>',
      gender: 'f',
    });
    expect((await edit(member, {})).user.display_name).toBe('<b>Ada</b>');
    expect((await edit(member, { display_name: '' })).user.display_name).toBe(member.user.username);
    expect(await codeOf(edit(member, { display_name: model.user.username.toUpperCase() }))).toBe(
      'display_name_taken',
    );
    expect(await codeOf(edit(model, { gender: 'm' }))).toBe('gender_locked');
  });

  describe('linked accounts', () => {
    test('need the other login, count on both sides, and stop at the limit', async () => {
      const [main, ...others] = await Promise.all([1, 2, 3, 4, 5].map(() => site.member()));
      expect(await codeOf(link(main, others[0], { password: 'a guess' }))).toBe(
        'wrong_credentials',
      );
      expect(await codeOf(link(main, main))).toBe('link_self');
      expect(await codeOf(link(main, await site.member({ two_factor_at: new Date() })))).toBe(
        'code_required',
      );

      const tries = await Promise.allSettled(others.map((other) => link(other, main)));
      expect(tries.map((one) => one.reason?.code ?? 'linked').sort()).toEqual([
        'linked',
        'linked',
        'linked',
        'links_full',
      ]);
      const { linkedAccounts } = await main.identity();
      expect(linkedAccounts).toHaveLength(3);

      const other = others.find(({ user }) => user.username === linkedAccounts[0]);
      expect((await other.identity()).linkedAccounts).toEqual([main.user.username]);
      await main.call(ownProfileRoutes.unlink, { body: { username: other.user.username } });
      expect((await other.identity()).linkedAccounts).toEqual([]);
    });

    test('cannot tip each other, and only rooms that do not hide are shown', async () => {
      const [model, second, member, guest] = [
        await site.model(),
        await site.model(),
        await site.member(),
        await site.guest(),
      ];
      for (const one of [second, member]) await link(model, one);
      const tip = member.call(tipRoutes.send, {
        params: { recipient: model.user.username },
        body: { amount: 1 },
      });
      expect(await codeOf(tip)).toBe('tip_linked');

      expect((await roomOf(guest, model)).linkedRooms).toEqual([second.user.username]);
      await save(second, { hide_linked_accounts: 'YES' });
      for (const one of [model, second]) expect((await roomOf(guest, one)).linkedRooms).toEqual([]);
    });
  });

  describe('e-mail addresses', () => {
    test('a change counts once its link is opened, and voids what went to the old address', async () => {
      const member = await site.member();
      const { email } = member.user;
      expect(await codeOf(changeEmail(member, 'new@example.com', { password: 'a guess' }))).toBe(
        'wrong_password',
      );
      await member.call(accountRoutes.forgotPassword, { body: { email } });
      const reset = await tokenTo(email, 'Reset');
      await changeEmail(member, 'new@example.com');
      expect(await mailTo(email, 'login has changed')).toContain('new e-mail address was entered');
      expect((await member.identity()).user.email).toBe(email);

      await confirm(await site.guest(), await tokenTo('new@example.com', 'Confirm'));
      expect((await member.logIn('new@example.com', password)).user.email_confirmed).toBe(1);
      expect(await codeOf(member.logIn(email, password))).toBe('wrong_credentials');
      expect(
        await codeOf(
          member.call(accountRoutes.resetPassword, { body: { token: reset, password } }),
        ),
      ).toBe('link_expired');
    });

    test('a new password stops a change that an intruder began', async () => {
      const member = await site.member();
      await changeEmail(member, 'intruder@example.com');
      const token = await tokenTo('intruder@example.com', 'Confirm');
      await member.call(securityRoutes.changePassword, {
        body: { password, new_password: 'another long one' },
      });
      expect(await codeOf(confirm(member, token))).toBe('link_expired');
    });

    test('only its mailbox learns that an address is in use, and its owner loses nothing', async () => {
      const [owner, stranger] = [await site.member(), await site.guest()];
      const { email } = owner.user;
      async function seenWith(address, username) {
        const body = {
          username,
          email: address,
          password: 'the stranger’s own',
          birth_date: '1990-01-01',
        };
        const { status, user } = await stranger.call(accountRoutes.register, { body });
        const again = await stranger.logIn(address, body.password);
        return [
          status,
          user.email === address,
          user.email_confirmed,
          again.user.username === username,
        ];
      }
      expect(await seenWith('free@example.com', 'probe1')).toEqual([1, true, 0, true]);
      expect(await seenWith(email, 'probe2')).toEqual([1, true, 0, true]);
      expect(await mailTo(email, 'About')).not.toContain('token=');
      expect(await changeEmail(await site.member(), email)).toEqual({ status: 1 });
      expect(await mailTo(email, 'About')).not.toContain('token=');

      expect((await owner.logIn(email, password)).user.id).toBe(owner.user.id);
      await stranger.call(accountRoutes.forgotPassword, { body: { email } });
      expect(await mailTo(email, 'Reset')).toContain(`Hello ${owner.user.username},`);
    });
  });
});
