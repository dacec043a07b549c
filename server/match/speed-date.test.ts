import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { speedDateRoutes as routes } from '#protocol/match/speed-date.ts';
import { tikichatRoutes } from '#protocol/match/tikichat.ts';
import { privateRoutes, showRoutes } from '#protocol/shows/routes.ts';
import { linkRoutes } from '#protocol/stream/links.ts';
import { MINUTE, SECOND } from '#server/platform/clock.ts';
import { connectCameras } from '#server/testing/matching.ts';
import {
  codeOf,
  deliver,
  expectSettled,
  liveModel,
  receiptOf,
  roomOf,
  to,
  tokensOf,
} from '#server/testing/shows.ts';
import { startTestSite } from '#server/testing/site.ts';
import { memberWith } from '#server/testing/video.ts';

let site;
let people = [];
beforeAll(async () => {
  site = await startTestSite();
});
afterEach(async () => {
  await Promise.all(people.map((person) => person.call(routes.stop, { body: {} })));
  people = [];
});
afterAll(() => site.stop());

const kept = (person) => (people.push(person), person);
const host = async (fields = {}) => {
  const model = await liveModel(site, { private_cost: 60 }, fields);
  await model.call(accountRoutes.saveSettings, { body: { speeddate_is_enabled: '1' } });
  return kept(model);
};
const adult = async (tokens = 1) =>
  kept(await memberWith(site, tokens, { compliance_status: 'approved' }));
const request = (who, body = {}) =>
  who.call(routes.request, { body: { streamActive: true, ...body } });
const look = (who) => who.call(routes.update, { body: { streamActive: true } });
const accept = (member, model, idempotencyKey?) =>
  member.call(routes.accept, { body: { broadcastUsername: model.user.username }, idempotencyKey });

async function date(tokens = 100) {
  const [model, member] = [await host(), await adult(tokens)];
  await request(model);
  const { match } = await request(member);
  await connectCameras(site, match.id);
  return { model, member, match };
}

test('only verified people with a camera join, and only models who opted in and can take a private', async () => {
  expect(await codeOf(request(await site.member()))).toBe('not_cleared');
  expect(await codeOf(request(await adult(), { streamActive: false }))).toBe('camera_needed');
  expect(await codeOf(request(await liveModel(site)))).toBe('dates_off');
  const model = await host();
  await model.call(showRoutes.setPrices, { body: { private_enabled: false } });
  expect(await codeOf(request(model))).toBe('room_not_ready');

  const member = await adult();
  await member.call(tikichatRoutes.next, { body: {} });
  expect(await codeOf(request(member))).toBe('matching_elsewhere');
  await member.call(tikichatRoutes.stop, {});
  expect(await codeOf(request(member))).toBe('ok');
});

test('a member meets a model whom they asked for and whose room they could enter', async () => {
  await request(await host({ blocked_countries: ['DE'] }));
  await request(await host({ gender: 'm' }));
  const [member, other] = [await adult(), await adult()];
  await request(other, { genders: ['c'] });
  expect(await request(member, { genders: ['t', 'f'] })).toMatchObject({
    match: null,
    isWaiting: true,
  });

  const model = await host({ gender: 't' });
  const { username } = model.user;
  expect((await request(model)).match).toMatchObject({
    username: member.user.username,
    offer: null,
  });
  const { match } = await look(member);
  expect(match).toMatchObject({ username, broadcastUsername: username, receiveLink: null });
  expect(match.offer.terms.tariff).toEqual({ pricePerMinute: 60 });
  expect(await member.call(routes.video, {})).toMatchObject({
    broadcastUsername: member.user.username,
    videoPlayToken: match.sendLink,
  });
  expect(await codeOf(accept(member, model))).toBe('date_over');

  await member.call(routes.update, { body: { streamActive: false } });
  expect(await look(model)).toMatchObject({ match: null, isWaiting: false });
});

test('accepting starts one ordinary private at the price shown, and the minute was free', async () => {
  const { model, member } = await date();
  expect(await codeOf(accept(await adult(100), model))).toBe('date_over');
  expect(await tokensOf(member)).toBe(100);
  await Promise.all([accept(member, model, 'once'), accept(member, model, 'once')]);
  await expect.poll(async () => (await roomOf(member, model)).mode).toBe('private');
  for (const person of [model, member])
    expect((await look(person)).match.privateAccepted).toBe(true);

  await deliver(site, model, [member], 18);
  await member.call(privateRoutes.end, to(model));
  expect(await receiptOf(member)).toMatchObject({ tokens: 20 });
  expect(await tokensOf(member)).toBe(80);
  await expectSettled(site, member);
});

test('a refused private costs nothing and leaves the date running', async () => {
  const { model, member, match } = await date(5);
  expect(await codeOf(accept(member, model))).toBe('not_enough_tokens');
  await model.call(showRoutes.setPrices, { body: { private_cost: 120 } });
  expect(await codeOf(accept(member, model))).toBe('price_changed');
  expect((await look(member)).match).toMatchObject({ id: match.id, privateAccepted: false });
  expect(await tokensOf(member)).toBe(5);
});

test('the server cuts the cameras after a minute, and withdraws the offer a little later', async () => {
  const { model, member, match } = await date();
  const open = () =>
    codeOf(member.call(linkRoutes.open, { params: { kind: 'speed-date', id: match.sendLink } }));
  expect(await open()).toBe('ok');
  await site.advance(MINUTE);
  expect((await look(member)).match).toMatchObject({ timerExpired: true, receiveLink: null });
  expect(await open()).toBe('connection_gone');
  expect(await codeOf(member.call(routes.video, {}))).toBe('date_over');

  await site.advance(20 * SECOND);
  expect((await look(member)).match).toBeNull();
  expect(await codeOf(accept(member, model))).toBe('date_over');
});

test('a date stops seeing a model whom someone else takes private', async () => {
  const { model, member, match } = await date();
  await member.call(linkRoutes.open, { params: { kind: 'speed-date', id: match.sendLink } });
  const buyer = await adult(100);
  await buyer.call(privateRoutes.request, to(model));
  await model.call(privateRoutes.accept, to(model));
  await expect.poll(async () => (await look(member)).match).toBeNull();
});

test.each([
  [
    'blocks',
    (member, model) =>
      member.call(routes.stop, { body: { block: true, toBroadcastUsername: model.user.username } }),
  ],
  ['reports', (member, _, match) => member.call(routes.report, { body: { match } })],
])('a member who %s a model never meets them again', async (_, act) => {
  const { model, member, match } = await date();
  expect(await codeOf(act(await adult(), model, match))).toBe('match_not_found');
  await act(member, model, match);
  expect((await look(model)).match).toBeNull();

  await site.advance(MINUTE);
  await request(model);
  expect((await request(member)).match).toBeNull();
  expect((await request(await adult())).match.username).toBe(model.user.username);
});

test('the eleventh request in a minute is refused, and so is someone who is banned', async () => {
  const member = await adult();
  for (let count = 0; count < 10; count++) await request(member);
  expect(await codeOf(request(member))).toBe('too_many_requests');
  const ban = { user_id: member.user.id, report_id: 'any' };
  await site.platform.db.root.insertInto('match_bans').values(ban).execute();
  expect(await codeOf(request(member))).toBe('BANNED');
});
