import { afterAll, beforeAll, expect, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { moderationEvents as events, moderationRequests } from '#protocol/moderation/events.ts';
import { roomModerationRoutes as routes } from '#protocol/moderation/room-routes.ts';
import { socketEvents } from '#protocol/realtime/events.ts';
import { roomEvents, roomRequests } from '#protocol/room/events.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { DAY, HOUR, MINUTE } from '#server/platform/clock.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinLobby, joinRoom } from '#server/testing/socket.ts';

let site;
beforeAll(async () => {
  const env = { FOOTLIGHT_RATE_CHAT: '40/600', FOOTLIGHT_RATE_FLOOD: '2/600' };
  site = await startTestSite({ env: { ...env, FOOTLIGHT_VPN_RANGES: '127.0.0.0/8' } });
});
afterAll(() => site.stop());

let linesSaid = 0;
/** Resolves with `accepted`, or with the code of the refusal. */
async function say(socket, message) {
  const client_id = `line-${++linesSaid}`;
  socket.send(roomRequests.message, { message, client_id });
  const answerOf = () =>
    socket.messages.find(
      ([name, body]) => name !== roomEvents.message.name && body.client_id === client_id,
    );
  await expect.poll(answerOf, { interval: 5, timeout: 30_000 }).toBeDefined();
  return answerOf()[1].errorType ?? 'accepted';
}

async function openRoom() {
  const model = await site.model();
  const params = { username: model.user.username };
  return {
    model,
    params,
    join: (client, extra?) => joinRoom(site, client, params.username, extra),
    load: (client) => client.call(roomRoutes.load, { params, query: {} }),
    mark: (actor, { user }, state, value = true) =>
      actor.call(routes.moderate, { params, body: { username: user.username, state, value } }).then(
        () => 'done',
        (refusal) => refusal.code,
      ),
  };
}

test("a ban takes a member's 30 lines from the room, its history and its replay", async () => {
  const { model, join, load, mark, params } = await openRoom();
  const [troll, viewer] = [await site.member(), await site.member()];
  const [trolling, watching, hosting] = [await join(troll), await join(viewer), await join(model)];
  const lobby = await joinLobby(site, troll);
  const { cursors } = watching.all(socketEvents.caughtUp)[0];
  await say(watching, 'Good evening');
  for (let line = 0; line < 30; line++) await say(trolling, `Nonsense ${line}`);

  const { username } = troll.user;
  hosting.send(moderationRequests.moderate, { username, state: 'banned' });
  expect(await watching.next(events.clearUser)).toMatchObject({ username });
  expect(await trolling.closed).toBe(4403);
  const removal = { room: params.username, kicked: false };
  expect(trolling.all(events.banned)).toEqual([removal]);
  expect(await lobby.next(events.banned)).toMatchObject(removal);

  const late = await join(await site.member());
  const textsOf = (lines) => lines.map(({ message }) => message);
  expect(textsOf(late.all(roomEvents.history)[0].messages)).toEqual(['Good evening']);
  expect(textsOf((await load(viewer)).chatMessageList)).toEqual(['Good evening']);
  const resumed = await join(viewer, { cursors });
  expect(resumed.all(socketEvents.authorized)[0].resumed).toBe(true);
  expect(textsOf(resumed.all(roomEvents.message))).toEqual(['Good evening']);

  expect(await load(troll)).toMatchObject({
    denial: 'banned',
    stream: null,
    authUser: { isBanned: true },
  });
  expect(await mark(model, troll, 'moderator')).toBe('moderator_banned');
  await mark(model, troll, 'banned', false);
  expect(await say(await join(troll), 'Sorry')).toBe('accepted');
});

test("only those who moderate, and the user, learn who 'A user' is", async () => {
  const { model, join, load, mark } = await openRoom();
  const [helper, loud, viewer] = [await site.member(), await site.member(), await site.member()];
  const staff = await site.member({ roles: ['SITE_MOD'] });
  await mark(model, helper, 'moderator');
  const people = [model, helper, staff, loud, viewer, await site.guest()];
  const sockets = await Promise.all(people.map((one) => join(one)));
  await mark(helper, loud, 'silenced');
  await mark(helper, loud, 'silenced');

  const { username } = loud.user;
  const heard = await Promise.all(sockets.map((socket) => socket.next(events.moderate)));
  expect(heard.map((notice) => notice.username)).toEqual([
    ...Array(4).fill(username),
    'A user',
    'A user',
  ]);
  const records = await Promise.all(people.map(load));
  expect(records.map(({ chat }) => chat.silencedUsernameList)).toEqual([
    ...Array(4).fill([username]),
    [],
    [],
  ]);
  expect(records[5].chat.moderatorUsernameList).toEqual([helper.user.username]);
});

test('each rank may do what is its own, and nobody acts on an equal or a higher one', async () => {
  const { model, mark } = await openRoom();
  const [helper, second, member, other] = await Promise.all([1, 2, 3, 4].map(() => site.member()));
  const staff = await site.member({ roles: ['SITE_MOD'] });
  const modelAdmin = await site.member({ flags: ['model_admin'] });
  const elsewhere = await openRoom();
  await elsewhere.mark(elsewhere.model, other, 'moderator');

  for (const [actor, target, state, value, expected] of [
    [model, helper, 'moderator', true, 'done'],
    [modelAdmin, second, 'moderator', true, 'done'],
    [member, other, 'silenced', true, 'not_a_moderator'],
    [other, member, 'silenced', true, 'not_a_moderator'],
    [elsewhere.model, member, 'banned', true, 'not_a_moderator'],
    [helper, member, 'moderator', true, 'not_a_room_admin'],
    [helper, second, 'silenced', true, 'outranked'],
    [helper, model, 'kicked', true, 'outranked'],
    [model, staff, 'banned', true, 'outranked'],
    [staff, model, 'banned', true, 'outranked'],
    [staff, modelAdmin, 'silenced', true, 'outranked'],
    [helper, member, 'silenced', false, 'done'],
    [helper, member, 'banned', true, 'done'],
    [helper, member, 'banned', false, 'not_a_room_admin'],
    [staff, member, 'banned', false, 'done'],
    [model, helper, 'banned', true, 'done'],
    [model, helper, 'banned', false, 'done'],
    [helper, member, 'silenced', true, 'not_a_moderator'],
  ]) {
    const step = `${actor.user.username} ${state} ${value} ${target.user.username}`;
    expect(await mark(actor, target, state, value), step).toBe(expected);
  }
});

test('a kick lasts 10 minutes, a silence 6 hours, and a moderator 14 days', async () => {
  const { model, join, load, mark } = await openRoom();
  const member = await site.member();
  const first = await join(member);
  for (const state of ['moderator', 'silenced', 'kicked']) await mark(model, member, state);
  await first.closed;
  expect(first.all(events.banned)).toMatchObject([{ kicked: true }]);

  await site.advance(9 * MINUTE);
  expect(await load(member)).toMatchObject({ denial: 'kicked', authUser: { isBanned: false } });
  await site.advance(MINUTE);
  const socket = await join(member);
  await socket.next(roomEvents.permission, ({ reason }) => reason === 'chat_silenced');
  await site.advance(5 * HOUR);
  expect(await say(socket, 'Now?')).toBe('chat_silenced');
  await site.advance(50 * MINUTE);
  await socket.next(roomEvents.permission, ({ can_chat }) => can_chat);
  expect(await say(socket, 'Now!')).toBe('accepted');

  await site.advance(13 * DAY);
  expect((await load(model)).chat.moderatorUsernameList).toEqual([member.user.username]);
  await site.advance(DAY);
  expect((await load(model)).chat.moderatorUsernameList).toEqual([]);
});

test("a forbidden term silences everywhere for an hour, and a model's own only in their room", async () => {
  const [here, there] = [await openRoom(), await openRoom()];
  await here.model.call(routes.saveTerms, { body: { terms: [' Springfield '] } });
  const member = await site.member();
  const [inHere, inThere] = [await here.join(member), await there.join(member)];
  const lobby = await joinLobby(site, member);

  expect(await say(inHere, 'My kids are at a party')).toBe('accepted');
  expect(await say(inHere, 'You live in SPRINGFIELD!')).toBe('blocked_term');
  expect(await say(inHere, 'Hello')).toBe('chat_silenced');
  expect(await say(inThere, 'Springfield')).toBe('accepted');

  expect(await say(inThere, 'j4ilbait')).toBe('blocked_term');
  expect((await lobby.next(events.autosilenced)).until).not.toBeNull();
  expect((await member.identity()).isAutosilenced).toBe(true);
  expect(await say(inThere, 'Hello')).toBe('chat_silenced');
  expect((await there.load(there.model)).chatMessageList).toHaveLength(1);

  await site.advance(HOUR);
  expect((await lobby.next(events.autosilenced)).until).toBeNull();
  expect([await say(inHere, 'Hello'), await say(inThere, 'Hello')]).toEqual([
    'accepted',
    'accepted',
  ]);
});

test('whoever floods on after being told to slow down is autosilenced', async () => {
  const member = await site.member();
  const socket = await (await openRoom()).join(member);
  for (let line = 0; line < 42; line++) await say(socket, 'Hi');
  expect((await member.identity()).isAutosilenced).toBe(false);
  expect(await say(socket, 'Hi')).toBe('too_many_requests');
  expect((await member.identity()).isAutosilenced).toBe(true);
});

test('a note is read and deleted by its author alone', async () => {
  const [author, subject] = [await site.model(), await site.member()];
  const admin = await site.member({ roles: ['SUPER_ADMIN'] });
  const params = { username: subject.user.username };
  const { notes } = await author.call(routes.addNote, {
    params,
    body: { text: 'Likes <b>jazz</b>' },
  });
  expect(notes).toMatchObject([{ text: 'Likes <b>jazz</b>' }]);
  const own = { params: { ...params, id: notes[0].id } };
  for (const other of [subject, admin]) {
    expect((await other.call(routes.notes, { params })).notes).toEqual([]);
    await expect(other.call(routes.deleteNote, own)).rejects.toMatchObject({ code: 'not_found' });
  }
  expect((await author.call(routes.deleteNote, own)).notes).toEqual([]);
});

test('names and subjects that suggest a minor are refused', async () => {
  const body = {
    username: 'Teen_Dream',
    email: 'a@example.com',
    password: 'long enough',
    birth_date: '1990-01-01',
  };
  await expect((await site.guest()).call(accountRoutes.register, { body })).rejects.toMatchObject({
    code: 'forbidden_term',
    details: { field: 'username', term: 'teen' },
  });
  const subject = (await site.model()).call(roomRoutes.setSubject, {
    body: { subject: 'Barely legal!' },
  });
  await expect(subject).rejects.toMatchObject({ code: 'forbidden_term' });
});

test('the current user carries their flags, and whether their address is a listed VPN', async () => {
  const { user } = await (await site.model({ flags: ['flagged_warning'] })).identity();
  expect(user).toMatchObject({
    ...{ flagList: ['flagged_warning'], isOnVpn: true },
    ...{ showFlaggedWarning: true, showFlaggedPromotePPS: false },
  });
});
