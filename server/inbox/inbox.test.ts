import { afterAll, beforeAll, expect, test } from 'vitest';
import { fanclubRoutes } from '#protocol/fanclubs/routes.ts';
import { friendEvents, inboxEvents, inboxRequests } from '#protocol/inbox/events.ts';
import { inboxRoutes } from '#protocol/inbox/routes.ts';
import { notificationRoutes } from '#protocol/notifications/routes.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinLobby } from '#server/testing/socket.ts';

let site;
beforeAll(async () => {
  site = await startTestSite({
    env: { FOOTLIGHT_FRIEND_LIMIT: '2', FOOTLIGHT_CONVERSATION_LIMIT: '3' },
  });
});
afterAll(() => site.stop());

const of = ({ user }) => ({ params: { username: user.username } });
const send = (from, to, message = 'Hello', idempotencyKey?) =>
  from.call(inboxRoutes.send, { ...of(to), body: { message }, idempotencyKey });
const thread = (who, other, query = {}) => who.call(inboxRoutes.thread, { ...of(other), query });
const textsOf = async (who, other) =>
  (await thread(who, other)).messages.map(({ message }) => message);
const codeOf = (call) =>
  call.then(
    () => 'ok',
    ({ code }) => code,
  );
const allow = (who, pm_allow) =>
  site.platform.db.transaction((tx) => site.account.updateSettings(tx, who.user.id, { pm_allow }));

test('a message reaches both people once, and reading it in one tab clears the others', async () => {
  const [ada, bob, eve] = [await site.member(), await site.member(), await site.member()];
  const [tab, otherTab, evesTab] = [
    await joinLobby(site, bob),
    await joinLobby(site, bob),
    await joinLobby(site, eve),
  ];
  await Promise.all([1, 2].map(() => send(ada, bob, "L'été <3", 'one key')));
  await send(ada, bob, 'Second');
  expect(await otherTab.next(inboxEvents.message)).toMatchObject({
    username: ada.user.username,
    message: "L'été <3",
    isOwn: false,
  });
  expect(await textsOf(bob, ada)).toEqual(["L'été <3", 'Second']);
  expect((await bob.identity()).pmUnreadCount).toBe(2);
  expect((await bob.call(notificationRoutes.list, {})).notifications).toHaveLength(1);

  tab.send(inboxRequests.list);
  expect(await tab.next(inboxEvents.list)).toMatchObject({
    chats: [{ username: ada.user.username, read: false, lastMessage: 'Second' }],
    unreadRoomList: [ada.user.username],
  });
  tab.send(inboxRequests.read, of(ada).params);
  expect(await otherTab.next(inboxEvents.read)).toMatchObject({ pmUnreadCount: 0 });
  expect((await bob.identity()).user.notificationUnreadCount).toBe(0);
  tab.send(inboxRequests.message, { ...of(ada).params, message: 'Back' });
  await otherTab.next(inboxEvents.message, ({ isOwn }) => isOwn);

  await bob.call(inboxRoutes.delete, of(ada));
  expect([await textsOf(bob, ada), await textsOf(eve, ada)]).toEqual([[], []]);
  expect(await textsOf(ada, bob)).toHaveLength(3);
  expect(evesTab.all(inboxEvents.message)).toEqual([]);
  await Promise.all([tab, otherTab, evesTab].map((socket) => socket.close()));
});

test('older messages come in pages', async () => {
  const [ada, bob] = [await site.member(), await site.member()];
  await site.platform.db.transaction(async (tx) => {
    for (let count = 1; count <= 52; count++)
      await site.inbox.deliver(tx, ada.user, bob.user.id, `${count}`);
  });
  const latest = await thread(bob, ada);
  expect([latest.messages[0].message, latest.hasOlder]).toEqual(['3', true]);
  expect(await thread(bob, ada, { before: latest.messages[0].id })).toMatchObject({
    messages: [{ message: '1' }, { message: '2' }],
    hasOlder: false,
  });
});

test('a model chooses who may write first, and can write to all fans at once', async () => {
  const [model, colleague, member, fan] = [
    await site.model(),
    await site.model(),
    await site.member(),
    await site.member(),
  ];
  await model.call(fanclubRoutes.save, {
    body: {
      enabled: true,
      description: '',
      prices: { supporter: 1, insider: 2, legend: 3 },
      showsFans: false,
    },
  });
  await site.platform.db.transaction((tx) =>
    site.ledger.grant(tx, { userId: fan.user.id, tokens: 1, reason: 'a test' }),
  );
  await fan.call(fanclubRoutes.join, { ...of(model), body: { level: 'supporter', consent: true } });
  const outcomes = {};
  for (const audience of ['none', 'models', 'fanclub', 'all']) {
    await allow(model, audience);
    outcomes[audience] = await Promise.all(
      [member, fan, colleague].map((who) => codeOf(send(who, model))),
    );
  }
  expect(outcomes).toEqual({
    none: ['pm_closed', 'pm_closed', 'pm_closed'],
    models: ['pm_models_only', 'pm_models_only', 'ok'],
    fanclub: ['pm_fans_only', 'ok', 'pm_fans_only'],
    all: ['ok', 'ok', 'ok'],
  });
  await allow(model, 'fanclub');
  await send(model, member);
  expect(await codeOf(send(member, model))).toBe('ok');

  const lobby = await joinLobby(site, fan);
  expect(
    await model.call(inboxRoutes.sendToMany, { body: { to: 'fans', message: 'News' } }),
  ).toMatchObject({ recipients: 1 });
  expect(await lobby.next(inboxEvents.toFans)).toMatchObject({
    message: 'News',
    sentTo: 'fans',
    pmUnreadCount: 1,
  });
  expect(await textsOf(member, model)).not.toContain('News');
  await lobby.close();
});

test('the unverified neither write nor are written to, and a model is not found from a blocked place', async () => {
  const [ada, unverified] = [await site.member(), await site.member({ age_verified_at: null })];
  const model = await site.model({ blocked_countries: ['DE'] });
  expect(await codeOf(send(unverified, ada))).toBe('age_verification_required');
  expect(await codeOf(send(ada, unverified))).toBe('pm_closed');
  expect(await codeOf(send(ada, ada))).toBe('pm_self');
  await send(model, ada);
  expect([await codeOf(thread(ada, model)), await codeOf(send(ada, model))]).toEqual([
    'pm_user_not_found',
    'pm_user_not_found',
  ]);
  expect((await ada.call(inboxRoutes.list, {})).chats).toEqual([]);
});

test('friends are asked, accepted and seen online, and a block ends it without saying so', async () => {
  const [ada, bob] = [await site.member(), await site.member()];
  const lobby = await joinLobby(site, ada);
  const statusOf = async (who) =>
    (await who.call(inboxRoutes.list, {})).friendList.map(({ status }) => status);
  await ada.call(inboxRoutes.befriend, of(bob));
  expect([await statusOf(ada), await statusOf(bob)]).toEqual([['REQUESTED'], ['TO_CONFIRM']]);
  expect(await codeOf(ada.call(inboxRoutes.accept, of(bob)))).toBe('friend_request_missing');
  expect(await codeOf(bob.call(inboxRoutes.befriend, of(ada)))).toBe('friend_exists');
  await bob.call(inboxRoutes.accept, of(ada));
  await lobby.next(friendEvents.accepted);

  const bobsTab = await joinLobby(site, bob);
  await lobby.next(friendEvents.status, ({ isOnline }) => isOnline);
  expect((await ada.call(inboxRoutes.list, {})).onlineFriendList).toEqual([bob.user.username]);
  await bobsTab.close();
  await expect
    .poll(() => site.advance(2 * MINUTE).then(() => lobby.all(friendEvents.status).at(-1).isOnline))
    .toBe(false);

  await bob.call(inboxRoutes.block, of(ada));
  await lobby.next(friendEvents.deleted);
  expect(
    await Promise.all(
      [send(ada, bob), ada.call(inboxRoutes.befriend, of(bob)), send(bob, ada)].map(codeOf),
    ),
  ).toEqual(['pm_closed', 'pm_closed', 'pm_you_blocked']);
  await bob.call(inboxRoutes.unblock, of(ada));
  expect(await codeOf(send(ada, bob))).toBe('ok');
  await lobby.close();
});

test('the limits count what a member starts, never what others send', async () => {
  const ada = await site.member();
  const others = await Promise.all([1, 2, 3, 4].map(() => site.member()));
  const outcomes = [];
  for (const other of others)
    outcomes.push([
      await codeOf(send(ada, other)),
      await codeOf(ada.call(inboxRoutes.befriend, of(other))),
    ]);
  expect(outcomes).toEqual([
    ['ok', 'ok'],
    ['ok', 'ok'],
    ['ok', 'friend_limit'],
    ['pm_limit', 'friend_limit'],
  ]);
  expect(await codeOf(send(others[3], ada))).toBe('ok');
  expect(await codeOf(send(ada, others[3]))).toBe('ok');
});
