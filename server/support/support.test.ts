import { afterAll, beforeAll, expect, test } from 'vitest';
import { notificationRoutes } from '#protocol/notifications/routes.ts';
import { supportEvents } from '#protocol/support/events.ts';
import { supportDeskRoutes, supportRoutes } from '#protocol/support/routes.ts';
import { mayChat } from '#protocol/support/rules.ts';
import { startMailCatcher } from '#server/demo/mail-catcher.ts';
import { DAY } from '#server/platform/clock.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinLobby } from '#server/testing/socket.ts';

let site, catcher, staff;
beforeAll(async () => {
  catcher = await startMailCatcher();
  site = await startTestSite({
    env: {
      FOOTLIGHT_SMTP_URL: catcher.smtpUrl,
      FOOTLIGHT_SUPPORT_PHONE: '+1 555 0100',
      FOOTLIGHT_SUPPORT_CHAT_FOR_ALL: 'false',
    },
  });
  staff = await site.member({ roles: ['SITE_MOD'] });
});
afterAll(async () => {
  await site.stop();
  await catcher.close();
});

const options = (client) => client.call(supportRoutes.options, {});
const send = (client, fields = {}) =>
  client.call(supportRoutes.open, {
    body: { topic: 'payments', subject: 'No <b>tokens</b>', text: 'I paid.', ...fields },
  });
const read = (client, params) => client.call(supportRoutes.read, { params });
const add = (client, params) => client.call(supportRoutes.add, { params, body: { text: 'More.' } });
const chat = (client, text) => client.call(supportRoutes.chat, { body: { text } });
const answer = ({ id }, text = 'Sorted.') =>
  staff.call(supportDeskRoutes.answer, { params: { id }, body: { text } });
async function mailsTo(address) {
  await site.advance(0);
  return catcher.mails.filter(({ to }) => to.includes(address));
}

test('a guest is mailed only a link, by which they read the answer and reply', async () => {
  const guest = await site.guest();
  await expect(send(guest)).rejects.toMatchObject({ code: 'ticket_email_missing' });
  const sent = await send(guest, { email: 'ann@example.com' });
  await answer((await read(guest, sent)).ticket);

  const mails = await mailsTo('ann@example.com');
  expect(mails).toHaveLength(2);
  for (const { subject, text } of mails) {
    expect(text).toContain(`${site.url}/support/${sent.key}`);
    expect(subject + text).not.toMatch(/tokens|I paid|Sorted/);
  }
  const elsewhere = await site.guest();
  const { ticket, messages } = await read(elsewhere, sent);
  expect(ticket).toMatchObject({ subject: 'No <b>tokens</b>', state: 'answered' });
  expect(messages.map(({ is_staff }) => is_staff)).toEqual([false, true]);
  const raw = await (await elsewhere.fetch(`/api/v1/support/tickets/${sent.key}`)).text();
  expect(raw).not.toContain(staff.user.username);
  await add(elsewhere, sent);
  expect((await read(guest, sent)).ticket.state).toBe('waiting');
  await expect(read(guest, { key: `${sent.key}x` })).rejects.toMatchObject({
    code: 'ticket_not_found',
  });
});

test('a member’s request is theirs alone, even when they are suspended', async () => {
  const member = await site.member({ suspended_until: site.platform.clock.date(DAY) });
  const sent = await send(member);
  for (const other of [await site.guest(), await site.member()]) {
    for (const call of [
      read,
      add,
      (client, params) => client.call(supportRoutes.solve, { params }),
    ])
      await expect(call(other, sent)).rejects.toMatchObject({ code: 'ticket_not_found' });
  }
  await answer((await options(member)).tickets[0]);
  expect((await mailsTo(member.user.email))[0].text).toContain(sent.key);

  for (let more = 0; more < 5; more++) await send(member);
  await expect(send(member)).rejects.toMatchObject({ code: 'too_many_tickets' });
});

test('the phone number is for Super VIPs, and the chat for models and those with a card', async () => {
  const card = { card_verified_at: site.platform.clock.date() };
  for (const [client, phone, offered] of [
    [await site.guest(), null, null],
    [await site.member({ membership: 'vip' }), null, null],
    [await site.member({ membership: 'super_vip' }), '+1 555 0100', null],
    [await site.member(card), null, { department: 'Support', key: 'verified' }],
    [
      await site.member({ ...card, age_verified_at: null }),
      null,
      { department: 'Support', key: 'unverified' },
    ],
    [await site.model(), null, { department: 'Model Support', key: 'verified' }],
  ])
    expect(await options(client)).toMatchObject({ phone, chat: offered });
  await expect(chat(await site.member(), 'Hi')).rejects.toMatchObject({
    code: 'support_chat_not_offered',
  });
});

test.each([
  ['DE', undefined, true],
  ['CO', undefined, false],
  ['CO', 'favoured', true],
  ['DE', 'excluded', false],
])('a model in %s of studio %s may chat: %s', (country, studio, expected) => {
  const policy = {
    studios: ['favoured'],
    excludedStudios: ['excluded'],
    excludedCountries: ['CO'],
  };
  const asker = { isModel: true, hasCard: false, country, studio };
  expect(mayChat(asker, { ...policy, isForAll: false })).toBe(expected);
});

test('a chat goes to the head of the queue, and only its two sides hear of it', async () => {
  const [model, other] = [await site.model(), await site.model()];
  await send(await site.member());
  const sockets = await Promise.all([model, staff, other].map((one) => joinLobby(site, one)));
  const { key } = await chat(model, 'Hello');
  expect((await chat(model, 'Anyone?')).key).toBe(key);
  const { tickets } = await staff.call(supportDeskRoutes.list, { query: { state: 'waiting' } });
  expect(tickets[0]).toMatchObject({ username: model.user.username, department: 'Model Support' });
  for (const socket of sockets.slice(0, 2))
    await socket.next(supportEvents.update, ({ id }) => id === tickets[0].id);

  await chat(other, 'Me too');
  expect((await sockets[2].next(supportEvents.update)).id).not.toBe(tickets[0].id);
  await Promise.all(sockets.map((socket) => socket.close()));

  await answer(tickets[0]);
  await answer(tickets[0], 'Anything else?');
  expect((await model.identity()).user.notificationUnreadCount).toBe(1);
  expect((await read(model, { key })).messages).toHaveLength(4);
  expect((await model.identity()).user.notificationUnreadCount).toBe(0);
});

test('a chat that is opened from the age check tells staff so', async () => {
  const body = { text: 'My ID is refused', flow: 'idverification' } as const;
  const model = await site.model();
  const { key } = await model.call(supportRoutes.chat, { body });
  expect((await read(model, { key })).ticket.topic).toBe('idverification');
});

test('a solved request closes after a week and goes after a year, while one that waits stays', async () => {
  const guest = await site.guest();
  const [solved, waiting] = [
    await send(guest, { email: 'a@example.com' }),
    await send(guest, { email: 'b@example.com' }),
  ];
  await guest.call(supportRoutes.solve, { params: solved });
  await site.advance(7 * DAY);
  await expect(add(guest, solved)).rejects.toMatchObject({ code: 'ticket_closed' });
  await site.advance(366 * DAY);
  await expect(read(guest, solved)).rejects.toMatchObject({ code: 'ticket_not_found' });
  expect((await read(guest, waiting)).ticket.state).toBe('waiting');
});

test('staff are alerted once, and again after they have looked at the desk', async () => {
  const [helper, asker] = [await site.member({ roles: ['SITE_MOD'] }), await site.member()];
  const unread = async (client) =>
    (await client.call(notificationRoutes.list, {})).notifications.filter(
      ({ path, isRead }) => path === '/admin/support' && !isRead,
    ).length;

  const sent = await send(asker);
  await send(asker);
  expect([await unread(helper), await unread(asker)]).toEqual([1, 0]);

  await helper.call(supportDeskRoutes.list, { query: { state: 'waiting' } });
  const params = { id: (await read(asker, sent)).ticket.id };
  await helper.call(supportDeskRoutes.answer, { params, body: { text: 'Sorted.' } });
  expect(await unread(helper)).toBe(0);
  await add(asker, sent);
  expect(await unread(helper)).toBe(1);
});
