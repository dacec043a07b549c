import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { notificationEvents } from '#protocol/notifications/events.ts';
import { notificationRoutes } from '#protocol/notifications/routes.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { startMailCatcher } from '#server/demo/mail-catcher.ts';
import { startAlertsStandIn } from '#server/demo/stand-ins/alerts.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinLobby } from '#server/testing/socket.ts';
import { isAllowedEndpoint } from './push.ts';

const ALL = { isEmailEnabled: true, isSmsEnabled: true, isWebEnabled: true };
const NONE = { isEmailEnabled: false, isSmsEnabled: false, isWebEnabled: false };

let site, catcher, standIn, alerts;
beforeAll(async () => {
  catcher = await startMailCatcher();
  standIn = await startAlertsStandIn((alert) => alerts.push(alert));
  site = await startTestSite({ env: { ...standIn.env, FOOTLIGHT_SMTP_URL: catcher.smtpUrl } });
});
beforeEach(() => {
  alerts = [];
  catcher.mails.length = 0;
  standIn.setAnswer('accept');
});
afterAll(async () => {
  await site.stop();
  await Promise.all([catcher.close(), standIn.close()]);
});

/** Twice, as one job queues what another delivers. */
const settle = (ms = 0) => site.advance(ms).then(() => site.advance(0));
async function notify({ user }, notice = {}) {
  await site.platform.db.transaction((tx) =>
    site.notifications.send(tx, user.id, {
      kind: 'live',
      text: 'Velvet is live',
      path: '/velvet',
      ...notice,
    }),
  );
  await settle();
}
const subscribe = (member) =>
  member.call(notificationRoutes.subscribe, {
    body: { subscription: standIn.subscribe(member.user.username) },
  });

test('the badge follows what is unread, in every tab', async () => {
  const member = await site.member();
  const lobby = await joinLobby(site, member);
  await notify(member);
  await notify(member, { kind: 'order', text: 'Delivered' });
  await lobby.next(notificationEvents.count, ({ count }) => count === 2);
  const { notifications } = await member.call(notificationRoutes.list, {});
  expect(notifications.map(({ text }) => text)).toEqual(['Delivered', 'Velvet is live']);
  await (
    await site.member()
  ).call(notificationRoutes.markRead, { body: { throughId: notifications[0].id } });
  await member.call(notificationRoutes.markRead, { body: { throughId: notifications[1].id } });
  expect((await member.identity()).user.notificationUnreadCount).toBe(1);
  expect([alerts, catcher.mails]).toEqual([[], []]);
  await lobby.close();
});

test('mail, push and text messages name nobody, and one request unsubscribes', async () => {
  const member = await site.member({ email_confirmed: true });
  const choose = () =>
    member.call(notificationRoutes.choose, { body: { kind: 'live', notify: ALL } });
  await expect(choose()).rejects.toMatchObject({ code: 'phone_missing' });
  await expect(
    member.call(notificationRoutes.addPhone, { body: { phone: '7700 900123' } }),
  ).rejects.toMatchObject({ code: 'phone_invalid' });
  await member.call(notificationRoutes.addPhone, { body: { phone: '0044 (7700) 900-123' } });
  await settle();
  const [code] = /\d{6}/.exec(alerts.pop().text);
  await expect(
    member.call(notificationRoutes.confirmPhone, { body: { code: '1' } }),
  ).rejects.toMatchObject({ code: 'phone_code_wrong' });
  expect(await member.call(notificationRoutes.confirmPhone, { body: { code } })).toMatchObject({
    phone: '+447700900123',
  });
  await choose();
  await subscribe(member);

  await notify(member);
  const [push, sms] = alerts.sort((a, b) => a.channel.localeCompare(b.channel));
  expect(JSON.parse(push.text)).toEqual({
    title: 'Someone you follow is online',
    kind: 'live',
    path: '/velvet',
  });
  expect(sms.to).toBe('+447700900123');
  expect(catcher.mails).toHaveLength(1);
  expect(JSON.stringify([sms, catcher.mails])).not.toMatch(/velvet/i);

  // As a mail program sends it: a form, with no cookie.
  const [, token] = /token=(\S+)/.exec(catcher.mails[0].text);
  const post = (given) =>
    fetch(`${site.url}/api/v1/notifications/unsubscribe?token=${given}`, {
      method: 'POST',
      body: new URLSearchParams({ 'List-Unsubscribe': 'One-Click' }),
    });
  expect([(await post(`x${token}`)).status, (await post(token)).status]).toEqual([400, 200]);
  await notify(member);
  await notify(member, { kind: 'account' });
  expect([catcher.mails.length, alerts.filter(({ to }) => to === sms.to).length]).toEqual([1, 1]);
});

test('a room’s alerts go before the general choice, and the featured show has one channel', async () => {
  const [member, muted, other] = [await site.member(), await site.model(), await site.model()];
  await subscribe(member);
  const params = { username: muted.user.username };
  await member.call(notificationRoutes.chooseForRoom, { params, body: NONE });
  expect((await member.call(roomRoutes.load, { params, query: {} })).authUser.notify).toEqual(NONE);
  await notify(member, { modelId: muted.user.id });
  await notify(member, { kind: 'featured' });
  expect(alerts).toEqual([]);
  await notify(member, { modelId: other.user.id });
  expect(alerts).toHaveLength(1);

  await member.call(notificationRoutes.choose, {
    body: { kind: 'featured', notify: { ...NONE, isEmailEnabled: true } },
  });
  await member.call(notificationRoutes.choose, {
    body: { kind: 'featured', notify: { ...ALL, isSmsEnabled: false } },
  });
  expect((await member.identity()).settings.featured_show_notification).toBe('web');
});

test('push outlasts an outage, and ends with the subscription or the login', async () => {
  const member = await site.member();
  const { player_id } = await subscribe(member);
  const known = async () =>
    (await member.call(notificationRoutes.subscribe, { body: { player_id } })).player_id;
  standIn.setAnswer('unavailable');
  await notify(member);
  standIn.setAnswer('accept');
  await settle(2 * MINUTE);
  await settle(10 * MINUTE);
  expect([alerts.length, await known()]).toEqual([1, player_id]);

  standIn.setAnswer('gone');
  await notify(member);
  expect(await known()).toBeNull();
  standIn.setAnswer('accept');
  await subscribe(member);
  await member.call(accountRoutes.logout, {});
  await notify(member);
  expect(alerts).toHaveLength(1);
});

test('only listed push services and real keys are taken', async () => {
  const origins = ['https://push.example', 'https://*.wild.example'];
  const allowed = (address) => isAllowedEndpoint(new URL(address), origins);
  expect(['https://push.example/a', 'https://eu.wild.example/a'].map(allowed)).toEqual([
    true,
    true,
  ]);
  const wrong = [
    'http://push.example/',
    'https://push.example:8443/',
    'https://notwild.example/',
    'https://a@push.example/',
    'https://push.example.test/',
  ];
  expect(wrong.filter(allowed)).toEqual([]);

  const member = await site.member();
  const good = standIn.subscribe('someone');
  const codeOf = (change) =>
    member
      .call(notificationRoutes.subscribe, { body: { subscription: { ...good, ...change } } })
      .catch(({ code }) => code);
  expect(await codeOf({ endpoint: site.url })).toBe('push_service_unknown');
  expect(await codeOf({ keys: { ...good.keys, p256dh: 'AAAA' } })).toBe('push_keys_invalid');
});
