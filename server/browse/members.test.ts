import { afterAll, beforeAll, expect, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import {
  followRoutes,
  historyRoutes,
  homeRoutes,
  likeRoutes,
} from '#protocol/browse/member-routes.ts';
import { profileRoutes } from '#protocol/browse/profile-routes.ts';
import { browseRoutes, listAt } from '#protocol/browse/routes.ts';
import { browseStaffRoutes as staffRoutes } from '#protocol/browse/staff-routes.ts';
import { swipeRoutes } from '#protocol/browse/swipe.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import { DAY, HOUR, MINUTE } from '#server/platform/clock.ts';
import { addModels, storeRooms } from '#server/testing/catalogue.ts';
import { startObs } from '#server/testing/obs.ts';
import { startTestSite, type TestSite, type TestUser } from '#server/testing/site.ts';

let site: TestSite;
let admin: TestUser;
beforeAll(async () => {
  site = await startTestSite();
  const { clock } = site.platform;
  // To a Monday morning. The epoch began on a Thursday.
  clock.advance(7 * DAY - ((clock.now() + 3 * DAY) % (7 * DAY)) + HOUR);
  admin = await site.member({ roles: ['ADMIN'] });
});
afterAll(() => site.stop());

const of = ({ user: { username } }: TestUser) => ({ params: { username } });
const open = (client, username: string) =>
  client.call(roomRoutes.load, { params: { username }, query: {} });
const names = async (client, path: string, query = {}) =>
  (await client.call(listAt(path), { query })).userList.map(({ username }) => username);
const refusal = (code: string) => expect.objectContaining({ code });
const eventsOf = async (channel: string) =>
  (
    await site.platform.db.root
      .selectFrom('events')
      .select('name')
      .where('channel', '=', channel)
      .execute()
  ).map(({ name }) => name);

test('a follow is listed, counted, and announced only the first time', async () => {
  const [member, model] = [await site.member(), await site.model()];
  const { username, id } = model.user;
  await Promise.all([1, 2].map(() => member.call(followRoutes.follow, of(model))));
  expect((await member.identity()).user.following).toEqual([{ followname: username }]);
  expect(await names(member, '/followed')).toEqual([username]);
  expect((await open(member, username)).user.follower).toEqual({ countRecent: 1, countTotal: 1 });

  expect(await member.call(followRoutes.unfollow, of(model))).toMatchObject({ countTotal: 0 });
  expect(await names(member, '/followed')).toEqual([]);
  await member.call(followRoutes.follow, of(model));
  const invisible = await site.member({ settings: '{"invisible_mode_level":"1"}' });
  await invisible.call(followRoutes.follow, of(model));
  const announced = async (channel) =>
    (await eventsOf(channel)).filter((name) => name === 'v3.new_follower').length;
  expect([await announced(`room:${id}`), await announced(`user:${id}`)]).toEqual([1, 2]);
});

test('nobody follows themselves, or a model who has switched following off', async () => {
  const [member, model] = [await site.member(), await site.model()];
  await expect(model.call(followRoutes.follow, of(model))).rejects.toEqual(
    refusal('not_for_oneself'),
  );
  await model.call(profileRoutes.save, { body: { followEnabled: false } });
  expect((await open(member, model.user.username)).userSetting.followEnabled).toBe(false);
  await expect(member.call(followRoutes.follow, of(model))).rejects.toEqual(
    refusal('follow_disabled'),
  );
});

test('a real broadcast lists the room as live and new, and tells its followers once', async () => {
  const [follower, stranger, model] = [
    await site.member(),
    await site.member(),
    await site.model(),
  ];
  const { db } = site.platform;
  await follower.call(followRoutes.follow, of(model));
  const told = async ({ user }: TestUser) => {
    await site.advance(0);
    return db.root
      .selectFrom('notifications')
      .select(['kind', 'path'])
      .where('user_id', '=', user.id)
      .execute();
  };
  const encoder = startObs(await site.stream.ingestFor(db.root, model.user));
  try {
    await expect
      .poll(() => names(stranger, '/girls/new', { live: '1' }), { timeout: 60_000 })
      .toEqual([model.user.username]);
    expect(await told(follower)).toEqual([{ kind: 'live', path: `/${model.user.username}` }]);
    expect(await told(follower)).toHaveLength(1);
    expect(await told(stranger)).toEqual([]);
  } finally {
    await encoder.stop();
  }
});

test('a follower from a country that the model has since blocked is not told of a broadcast', async () => {
  const [near, far] = [
    await site.member({ country_code: 'DE' }),
    await site.member({ country_code: 'PE' }),
  ];
  const model = await site.model();
  const { db, clock } = site.platform;
  const { id } = model.user;
  for (const member of [near, far]) await member.call(followRoutes.follow, of(model));
  await db.transaction((tx) => site.account.updateUser(tx, id, { blocked_countries: ['DE'] }));
  await storeRooms(site, [{ id }]);
  await db.root
    .insertInto('live_alerts')
    .values({ model_id: id, started_at: clock.date(), told_up_to: 0 })
    .execute();
  await site.advance(0);
  expect(
    await db.root
      .selectFrom('notifications')
      .select('user_id')
      .where('model_id', '=', id)
      .execute(),
  ).toEqual([{ user_id: far.user.id }]);
});

test('history keeps the last 100 rooms, and can be cleared or switched off', async () => {
  const member = await site.member();
  const { db, clock } = site.platform;
  const usernames = Array.from({ length: 101 }, (_, n) => `seen${n}`);
  const ids = await addModels(
    site,
    usernames.map((username) => ({ username })),
  );
  const earlier = ids
    .slice(0, 100)
    .map((model_id, n) => ({ user_id: member.user.id, model_id, viewed_at: clock.date(n - HOUR) }));
  await db.root.insertInto('view_history').values(earlier).execute();
  const history = () => names(member, '/view-history', { perPage: '300' });

  await open(member, 'seen100');
  expect(await history()).toEqual(usernames.slice(1).reverse());
  await member.call(historyRoutes.clear, {});
  expect(await history()).toEqual([]);
  await open(member, 'seen1');
  await member.call(accountRoutes.saveSettings, { body: { view_history_enabled: '0' } });
  await open(member, 'seen2');
  expect(await history()).toEqual([]);
});

test('a profile is saved, screened, and shown on the bio, the room and the identity', async () => {
  const [model, guest] = [await site.model(), await site.guest()];
  const body = {
    bio: 'Tea <b>first</b>',
    tags: ['yoga'],
    languageList: ['dutch'],
    country: 'NL',
    timeZone: 'Europe/Amsterdam',
    schedule: [{ day: 2, from: '22:00', to: '01:00' }],
    links: [{ network: 'bluesky', handle: 'tea.example', streamIcon: true }],
  };
  await model.call(profileRoutes.save, { body });
  for (const [field, value] of Object.entries({
    tags: ['barely-legal'],
    country: 'QQ',
    timeZone: 'Mars/Base',
    links: [{ ...body.links[0], handle: 'https://elsewhere' }],
  }))
    await expect(
      model.call(profileRoutes.save, { body: { [field]: value } }),
    ).rejects.toMatchObject({ details: { field: expect.stringContaining(field) } });

  expect((await guest.call(profileRoutes.bio, of(model))).profile).toMatchObject(body);
  expect((await open(guest, model.user.username)).seo.fullBioHtml).toBe(
    '<p>Tea &lt;b&gt;first&lt;/b&gt;</p>',
  );
  expect(await model.identity()).toMatchObject({
    languageList: ['dutch'],
    socialMedia: {
      twitter: null,
      bluesky: {
        url: 'https://bsky.app/profile/tea.example',
        handle: '@tea.example',
        streamIcon: true,
      },
    },
  });
  const hidden = await site.model({ blocked_countries: ['DE'] });
  await expect(guest.call(profileRoutes.bio, of(hidden))).rejects.toEqual(
    refusal('room_not_found'),
  );
});

test('the custom home has the chosen sections in order', async () => {
  const [member, model] = [await site.member(), await site.model({ tags: ['canadian'] })];
  const query = { 'gender-hide': 'm,t' };
  const { sectionList: offered } = await member.call(homeRoutes.sections, { query });
  expect(offered.map(({ path }) => path)).toEqual(
    expect.arrayContaining(['/view-history', '/girls/tag/canadian-cams']),
  );
  expect(offered.map(({ key }) => key)).not.toContain('men');

  await expect(
    member.call(homeRoutes.save, { body: { sectionList: ['weather'] } }),
  ).rejects.toEqual(refusal('unknown_section'));
  await member.call(homeRoutes.save, { body: { sectionList: ['tag:canadian', 'followed'] } });
  expect((await member.identity()).settings.home_layout).toBe('custom');
  expect((await member.call(homeRoutes.custom, { query })).sectionList).toMatchObject([
    { key: 'tag:canadian', userList: [{ id: model.user.id }] },
    { key: 'followed', userList: [] },
  ]);
});

test('swipe changes from two devices both count', async () => {
  const member = await site.member();
  const change = (body) => member.call(swipeRoutes.change, { body });
  await Promise.all([
    change({ type: 'hide', id: 7, isOn: true }),
    change({ type: 'collect', name: 'Late', id: 8, isOn: true }),
  ]);
  await change({ type: 'reach', name: 'Late', index: 1 });
  await expect(change({ type: 'reach', name: 'Early', index: 1 })).rejects.toEqual(
    refusal('no_such_shelf'),
  );
  expect((await member.call(swipeRoutes.library, {})).library).toMatchObject({
    ...{ tipTokens: 25, quality: 'hd', hides: [7], hidesChangedAt: expect.any(Number) },
    collections: [{ name: 'Late', content: [8], index: 1 }],
  });
});

test('staff give a tag a page, take it away, and cannot approve a forbidden one', async () => {
  const model = await site.model({ tags: ['juggling', 'yoga'] });
  const decide = (slug, decision) =>
    admin.call(staffRoutes.setTag, { params: { slug }, body: { decision } });
  expect((await admin.call(staffRoutes.tags, { query: { q: 'jug' } })).tags).toEqual([
    { slug: 'juggling', models: 1, isApproved: false },
  ]);
  await decide('juggling', 'approve');
  expect(await names(model, '/girls/tag/juggling')).toEqual([model.user.username]);
  expect((await model.call(shellRoutes.siteConfig, { query: {} })).approvedTagSlugs).toContain(
    'juggling',
  );
  await decide('juggling', 'remove');
  await expect(names(model, '/girls/tag/juggling')).rejects.toMatchObject({ httpStatus: 404 });
  expect((await model.identity()).user.tags).toEqual(['yoga']);
  await expect(decide('high-school', 'approve')).rejects.toEqual(refusal('forbidden_term'));
});

test('a collection has its own page, with sanitised text', async () => {
  const { user } = await site.model();
  const params = { slug: 'winter' };
  const footerHtml =
    '<p onclick="x()">Warm<script>x()</script> <a href="javascript:x()">rooms</a></p>';
  const body = {
    title: 'Winter',
    description: '',
    footerHtml,
    isPublished: true,
    usernames: [user.username.toUpperCase()],
  };
  const save = (change) =>
    admin.call(staffRoutes.saveCollection, { params, body: { ...body, ...change } });
  const page = () => admin.call(listAt('/collection/winter'), { query: {} });
  await save({});
  await expect(save({ usernames: ['nobody'] })).rejects.toEqual(refusal('unknown_model'));
  expect(await page()).toMatchObject({
    userList: [{ id: user.id }],
    seo: { h1: 'Winter', footerHtml: '<p>Warm <a>rooms</a></p>' },
  });
  await save({ isPublished: false });
  await expect(page()).rejects.toMatchObject({ httpStatus: 404 });
  await admin.call(staffRoutes.deleteCollection, { params });
  expect((await admin.call(staffRoutes.collections, {})).collections).toHaveLength(5);
  await expect(
    admin.call(staffRoutes.deleteCollection, { params: { slug: 'jb-cams' } }),
  ).rejects.toEqual(refusal('collection_is_fixed'));
});

const featured = (query = {}) => admin.call(browseRoutes.featured, { query });

test('one show is featured at a time, and those who asked hear when it is on', async () => {
  const [{ user }, fan] = [
    await site.model(),
    await site.member({ settings: '{"featured_show_notification":"web"}' }),
  ];
  const { db, clock } = site.platform;
  const feature = (from: number, to: number) =>
    admin.call(staffRoutes.feature, {
      body: {
        username: user.username,
        title: 'Gala',
        startsAt: clock.date(from).toISOString(),
        endsAt: clock.date(to).toISOString(),
      },
    });
  await feature(HOUR, 3 * HOUR);
  await expect(feature(2 * HOUR, 4 * HOUR)).rejects.toEqual(refusal('featured_overlap'));
  await expect(feature(-2 * HOUR, -HOUR)).rejects.toEqual(refusal('featured_times'));
  expect(await featured()).toMatchObject({ show: null, upcoming: [{ title: 'Gala' }] });

  await storeRooms(site, [{ id: user.id }]);
  await site.advance(HOUR);
  const { show } = await featured();
  expect(show.room.id).toBe(user.id);
  expect((await featured({ 'gender-hide': 'f' })).show).toBeNull();
  expect(
    await db.root
      .selectFrom('notifications')
      .select('user_id')
      .where('kind', '=', 'featured')
      .execute(),
  ).toEqual([{ user_id: fan.user.id }]);
  await admin.call(staffRoutes.unfeature, { params: { id: String(show.id) } });
  expect((await featured()).show).toBeNull();
});

test('a member likes a model once a day, and the week’s winner is featured when next live', async () => {
  const [member, first, second] = [await site.member(), await site.model(), await site.model()];
  const like = (model) => member.call(likeRoutes.like, of(model));
  await Promise.all([like(second), like(first)]);
  await expect(like(first)).rejects.toEqual(refusal('already_liked'));
  site.platform.clock.advance(DAY);
  expect(await like(second)).toMatchObject({ like_count: 2 });
  expect(await first.call(likeRoutes.mostLiked, {})).toMatchObject({
    leaderboard: [{ id: second.user.id, like_count: 2 }, { id: first.user.id }],
    ...{ user_like_count: 1, user_position: 2, past_winners: [] },
  });

  await site.advance(6 * DAY);
  expect(await first.call(likeRoutes.mostLiked, {})).toMatchObject({
    leaderboard: [],
    past_winners: [
      { id: second.user.id, position: 1 },
      { id: first.user.id, position: 2 },
    ],
  });
  expect(await second.identity()).toMatchObject({
    isModelLikeWeeklyWinner: true,
    promoSpotSecondsLeft: 3600,
  });
  await storeRooms(site, [{ id: second.user.id }]);
  await site.advance(0);
  expect((await featured()).show.room.id).toBe(second.user.id);
  await site.advance(60 * MINUTE);
  expect((await featured()).show).toBeNull();
  expect((await second.identity()).promoSpotSecondsLeft).toBe(0);
});

test('the sitemap has public lists and rooms, but no model who blocks a place', async () => {
  await site.model({ username: 'in_plain_view' });
  await site.model({ username: 'out_of_sight', blocked_states: ['US-FL'] });
  const read = async (address: string) => (await fetch(new URL(address, site.url))).text();
  const addressesIn = (xml: string) =>
    [...xml.matchAll(/<loc>(.*?)<\/loc>/g)].map(([, address]) => address);
  const index = /Sitemap: (.*)/.exec(await read('/robots.txt'))[1];
  const files = await Promise.all(addressesIn(await read(index)).map(read));
  const paths = files.flatMap(addressesIn).map((address) => address.slice(site.url.length));
  expect(paths).toEqual(
    expect.arrayContaining([
      '/',
      '/men/region/asia',
      '/girls/tag/yoga',
      '/jb-cams',
      '/in_plain_view/bio',
    ]),
  );
  expect(paths.join()).not.toContain('out_of_sight');
});
