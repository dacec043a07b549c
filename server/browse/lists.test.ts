import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { applyStatus, arrange, roomsOn, shelve } from '#machines/browse/shelves.ts';
import { listAt } from '#protocol/browse/routes.ts';
import { searchPathOf } from '#protocol/browse/rules.ts';
import { tagRoutes } from '#protocol/browse/tag-routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { profileFileKey } from '#server/account/index.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import { addModels, countQueries, storeRooms } from '#server/testing/catalogue.ts';
import { startTestSite, type TestSite, type TestUser } from '#server/testing/site.ts';
import { writeCollection, writeProfile } from './index.ts';

const OLD = 40 * 24;

/** The live ones are in rank order, and then the offline ones. */
// prettier-ignore
const CATALOGUE = {
  ada: { gender: 'f', room: { viewers: 50, hoursAgo: OLD, subject: 'Jazz on the roof' }, name: 'Adá Lovelace', tags: ['dance', 'music'], languageList: ['english'], country: 'US', prices: { private_cost: 6, sharecam_in_private: true }, rating: 70, features: { control_rate: 12 } },
  ben: { gender: 'm', room: { viewers: 40, subject: 'Waiting for Ada' }, tags: ['dance'], languageList: ['spanish'], country: 'CO', prices: { private_cost: 18, exclusive_enabled: true }, rating: 90, features: { is_in_versus: true } },
  cleo: { gender: 'c', room: { viewers: 30, hoursAgo: OLD }, tags: ['canadian', 'unlisted'], languageList: ['english', 'french'], country: 'RO', prices: { private_cost: 60, sharecam_in_private: true }, rating: 95, show: 'private', features: { voyeur_place: 'kitchen' } },
  dana: { gender: 't', room: { viewers: 20, status: 'reconnecting' }, name: 'Dana Даная Søren', country: 'JP', prices: { private_cost: 150 }, show: 'limited', fields: { flags: ['vr'] } },
  eve: { gender: 'f', room: { viewers: 10 }, tags: ['music'], country: 'FR', prices: { private_enabled: false }, features: { voyeur_place: 'bedroom' }, fields: { settings: '{"broadcast_category":"group"}' } },
  fay: { gender: 'f', room: { status: 'offline', viewers: 99, hoursAgo: 1 }, tags: ['dance'], country: 'ZA', prices: { private_cost: 30, exclusive_enabled: true }, rating: 100, features: { control_rate: 60 } },
  gus: { gender: 'm', prices: { private_enabled: false } },
  // Every list would have these first, if the viewer could see them.
  ...Object.fromEntries(Object.entries({
    applicant: { compliance_status: 'pending' },
    suspended: { suspended_until: new Date('2999-01-01') },
    elusive: { blocked_countries: ['DE'] },
  }).map(([name, fields]) => [name, { gender: 'f', fields, room: { viewers: 500 }, tags: ['dance', 'music'], languageList: ['english'], country: 'US', rating: 100, prices: { private_cost: 6 }, features: { control_rate: 6, is_in_versus: true, voyeur_place: 'kitchen' } }])),
};

let site: TestSite;
let viewer: TestUser;
const ids: Record<string, number> = {};

const list = (path: string, query = {}, client = viewer) => client.call(listAt(path), { query });
const names = async (...call: Parameters<typeof list>) =>
  (await list(...call)).userList.map(({ username }) => username).join(' ');
const tip = (recipient: string, amount: number) =>
  viewer.call(tipRoutes.send, { params: { recipient }, body: { amount } });

async function furnish(
  username,
  { gender, room, name, prices, rating, show, features, fields, ...profile },
) {
  const [id] = await addModels(site, [{ username, gender }]);
  ids[username] = id;
  if (room) await storeRooms(site, [{ id, ...room }]);
  await site.shows.inRoom(id, async (tx, model) => {
    await site.shows.setPrices(tx, model, prices);
    await writeProfile(tx, site.account, id, profile);
    if (features) await site.browse.setRoomFeatures(tx, id, features);
    for (const mode of rating ? ['user', 'private'] : [])
      await tx
        .insertInto('rating_totals')
        .values({ model_id: id, mode, ups: rating, votes: 100 })
        .execute();
    if (show) {
      const context = '{"terms":{"isExclusive":false,"ticket_price":25}}';
      await sql`insert into shows (kind, model_id, state, context, is_open, created_at, started_at)
        values (${show}, ${id}, '"running"', ${context}, true, now(), now())`.execute(tx);
    }
    const offline_picture_file = profileFileKey(id, 'away.webp');
    await tx
      .updateTable('users')
      .set({ display_name: name ?? username, offline_picture_file, ...fields })
      .where('id', '=', id)
      .execute();
  });
}

beforeAll(async () => {
  site = await startTestSite({ env: { FOOTLIGHT_STILL_PICTURE_VARIANTS: '2,3' } });
  const { db, clock } = site.platform;
  // Just after midnight, so that no hour or day ends during the tests.
  clock.advance(DAY - (clock.now() % DAY) + 1000);
  viewer = await site.member();
  for (const [username, entry] of Object.entries(CATALOGUE)) await furnish(username, entry);

  await db.transaction(async (tx) => {
    await site.ledger.grant(tx, { userId: viewer.user.id, tokens: 5000, reason: 'To tip with' });
    for (const [slug, usernames] of Object.entries({
      'jb-cams': ['fay', 'ben', 'elusive'],
      julmodels: ['dana'],
      'independent-romanian': ['cleo'],
      reallifecam: ['eve'],
      'casa-salsa': ['eve', 'cleo'],
    }))
      await writeCollection(tx, {
        slug,
        usernames,
        title: slug,
        description: '',
        footerHtml: '',
        isPublished: true,
      });
    await sql`
      with studio as (
        insert into studios (owner_id, name, slug, created_at) values (${viewer.user.id}, 'North', 'north', now()) returning id)
      insert into studio_contracts (studio_id, model_id, state, terms, offer, updated_at)
      select id, ${ids.ben}, 'agreed', '{}', '{}', now() from studio`.execute(tx);
    await sql`update rooms set has_ai_bot = true where model_id = ${ids.fay}`.execute(tx);
    for (const name of ['eve', 'ben'])
      await tx
        .insertInto('follows')
        .values({ user_id: viewer.user.id, model_id: ids[name], created_at: clock.date() })
        .execute();
    await tx
      .insertInto('view_history')
      .values(
        ['ada', 'gus'].map((name, n) => ({
          user_id: viewer.user.id,
          model_id: ids[name],
          viewed_at: clock.date(n),
        })),
      )
      .execute();
    await tx
      .insertInto('versus_wins')
      .values([40, 40, 40].map((days) => ({ model_id: ids.eve, won_at: clock.date(-days * DAY) })))
      .execute();
  });
  const win = (name: string) => db.transaction((tx) => site.browse.recordVersusWin(tx, ids[name]));
  await Promise.all([tip('fay', 300), win('ada'), win('ada')]);
  clock.advance(DAY);
  await Promise.all([tip('ben', 100), win('ben')]);
  clock.advance(HOUR);
  await Promise.all([tip('ada', 10), tip('cleo', 20)]);
  await site.advance(0);
});
afterAll(() => site.stop());

const EVERYONE = 'ada ben cleo dana eve fay gus';

// prettier-ignore
const LISTS = {
  '/': EVERYONE,
  '/tikichat': EVERYONE,
  '/models': EVERYONE,
  '/for-you': 'ben eve ada cleo dana fay gus',
  '/followed': 'ben eve',
  '/view-history': 'gus ada',
  '/top': 'ben eve ada cleo dana fay gus',
  '/ai-girlfriend': 'fay',
  '/browse-role/vr': 'dana',
  '/browse-role/group': 'eve',
  '/browse-studio/north': 'ben',
  '/jb-cams': 'ben fay',
  '/julmodels': 'dana',
  '/independent-romanian': 'cleo',
  '/reallifecam': 'eve',
  '/casa-salsa': 'cleo eve',
  '/search/voyeurcam-casa-salsa': 'cleo eve',
  '/voyeur-house': 'cleo eve',
  '/voyeur-cams': 'cleo eve',
  '/voyeur-cams/kitchen': 'cleo',
  '/voyeur-cams/bedroom': 'eve',
  '/voyeur-cams/shower': '',
};

// prettier-ignore
const GENDERED = {
  '': EVERYONE,
  '/new': 'ben dana eve fay',
  '/top-rated': 'cleo ben ada fay',
  '/control-her': 'ada',
  '/versus': 'ben',
  '/leaders': 'cleo ada',
  '/sodastars': 'ben cleo ada',
  '/sodastars/30days': 'fay ben cleo ada',
  '/sodastars/top2000': 'fay ben cleo ada',
  '/versus-leaderboard': 'ben',
  '/versus-leaderboard/30days': 'ada ben',
  '/versus-leaderboard/all-time': 'eve ada ben',
  '/private-shows': 'ada ben cleo dana fay',
  '/private-shows/top-rated': 'cleo ben ada fay',
  '/private-shows/cam2cam': 'ada cleo',
  '/private-shows/cam2cam/top-rated': 'cleo ada',
  '/private-shows/spy-cam-shows': 'cleo',
  '/private-shows/ticket-cam-shows': 'dana',
  '/private-shows/exclusive-available-now': 'ben',
  '/private-shows/rate/18': 'ben',
  '/private-shows/rate/6/18': 'ada ben',
  '/private-shows/rate/18/60': 'ben cleo fay',
  '/private-shows/rate/120/999': 'dana',
  '/language/english': 'ada cleo',
  '/language/spanish': 'ben',
  '/language/korean': '',
  '/region/usa': 'ada',
  '/region/central-south-america': 'ben',
  '/region/eastern-europe': 'cleo',
  '/region/europe': 'cleo eve',
  '/region/asia': 'dana',
  '/region/africa': 'fay',
  '/tag/dance': 'ada ben fay',
  '/tag/dance/music': 'ada',
  '/tag/canadian-cams': 'cleo',
  '/search/dance': 'ada ben fay',
};

const only = (genders: string, expected: string) =>
  expected
    .split(' ')
    .filter((name) => name && genders.includes(CATALOGUE[name].gender))
    .join(' ');

describe('a known catalogue', () => {
  test.each(Object.entries(LISTS))(
    '%s lists "%s", less any hidden gender',
    async (path, expected) => {
      expect(await names(path)).toBe(expected);
      expect(await names(path, { 'gender-hide': 'f,t' })).toBe(only('mc', expected));
    },
  );

  test.each(Object.entries(GENDERED))(
    '/{gender}%s lists its share of "%s"',
    async (path, expected) => {
      const shown = { everyone: 'fmct', girls: 'fc', couples: 'c', men: 'm', trans: 't' };
      for (const [segment, genders] of Object.entries(shown))
        expect(await names(`/${segment}${path}`), segment).toBe(only(genders, expected));
    },
  );

  test('no list gives a picture to someone whose age is not verified, and each has its own title', async () => {
    const unverified = await site.member({ age_verified_at: null });
    const paths = [...Object.keys(LISTS), ...Object.keys(GENDERED).map((path) => `/girls${path}`)];
    const titles = new Map();
    for (const path of paths) {
      const { userList, alternativeUserList, topModelList, seo } = await list(path, {}, unverified);
      const rooms = [...userList, ...alternativeUserList, ...topModelList];
      expect(
        rooms.flatMap((room) => room.thumbUrl ?? room.offlinePictureUrl ?? []),
        path,
      ).toEqual([]);
      titles.set(seo.canonicalPath, seo.metaTitle);
    }
    expect(new Set(titles.values()).size).toBe(titles.size);
  });

  test('a card has its picture, prices and badges, and a leaderboard nothing of earnings', async () => {
    const [ada, ben, cleo, dana] = (await list('/')).userList;
    expect(ada).toMatchObject({
      viewers: 50,
      rating: 70,
      flagList: ['cam2cam', 'toy'],
      prices: { private: 6, spy: null },
    });
    expect(ada.thumbUrl).toMatch(/epoch-/);
    expect([ben.flagList, cleo.prices.spy, dana.prices.ticket]).toEqual([
      ['new', 'versus'],
      12,
      25,
    ]);
    const board = await (await viewer.fetch('/api/v1/browse/react/everyone/sodastars')).json();
    expect(board.userList[0]).toEqual({ ...ben, position: 1 });
  });

  test('a test variant gets still pictures in the same order, and keeps them', async () => {
    const [live, still] = [await list('/', { ab: '4' }), await list('/', { ab: '3' })];
    expect(still.userList.map(({ id }) => id)).toEqual(live.userList.map(({ id }) => id));
    expect(live.userList[0].thumbUrl).toMatch(/epoch-/);
    expect(still.userList[0].thumbUrl).toBeNull();

    const update = { id: ids.ada, status: 'online', viewers: 1, subject: '', thumb_small: '/new' };
    const updated = (page) => roomsOn(applyStatus(arrange(page), update))[0].thumbUrl;
    expect([updated(live), updated(still)]).toEqual(['/new', null]);
  });

  test('staff see a room that blocks places, and only admins see referrals', async () => {
    const admin = await site.member({ roles: ['ADMIN'] });
    expect(await names('/', {}, admin)).toBe(`elusive ${EVERYONE}`);
    expect((await list('/top', {}, admin)).userList[0]).toMatchObject({
      referrerCount: 0,
      mediaList: [],
    });
    expect((await list('/top')).userList[0]).not.toHaveProperty('referrerCount');
  });

  test.each([
    '/girls/language/klingon',
    '/girls/region/mars',
    '/girls/tag/unlisted',
    '/girls/tag/dance/unlisted',
    '/girls/private-shows/rate/7',
    '/girls/private-shows/rate/6/30',
    '/girls/private-shows/rate/60/18',
    '/girls/new/more',
    '/browse-role/ADMIN',
    '/browse-role/constructor',
    '/browse-studio/nowhere',
    '/voyeur-cams/elusive',
    '/robots',
    '/multi-filter?lang=klingon',
    '/multi-filter?rate=5-9',
    '/multi-filter?new_sort=random',
  ])('%s is a 404', async (path) => {
    const response = await viewer.fetch(`/api/v1/browse/react${path}`);
    expect([response.status, await response.json()]).toMatchObject([404, { responseCode: 404 }]);
  });

  test.each([
    ['p', '0'],
    ['perPage', 'many'],
    ['gender-hide', 'f;m'],
  ])('%s=%s is refused by name', async (field, value) => {
    await expect(list('/', { [field]: value })).rejects.toMatchObject({
      httpStatus: 400,
      message: expect.stringContaining(field),
    });
  });

  test('the multi-filter widens within a group, narrows across groups, and counts each choice', async () => {
    const query = {
      source: 'multi-filter',
      lang: 'english,spanish',
      rate: '6-18',
      'gender-hide': 'm',
    };
    expect(await names('/multi-filter', query)).toBe('ada');
    expect((await list('/multi-filter', query)).count).toMatchObject({
      gender: { f: 1, m: 1, c: 0 },
      lang: { english: 1, spanish: 0 },
      rate: { '6-18': 1, '18-60': 1, '120-999': 0 },
      region: { usa: 1, europe: 0 },
      chRate: { '6-18': 1, '60-120': 0 },
      tag: { dance: 1, music: 1 },
    });
    expect(await names('/multi-filter', { chRate: '60-120' })).toBe('fay');
    expect(await names('/multi-filter', { tag: 'music', region: 'europe,asia' })).toBe('eve');
    expect(await names('/multi-filter', { new_sort: 'rated' })).toBe(
      'cleo ben ada dana eve fay gus',
    );
  });

  test('the tag index counts approved tags in rooms that the viewer may see', async () => {
    const index = (gender, query = {}) =>
      viewer.call(tagRoutes.list, { params: { gender }, query });
    expect(await index('index')).toMatchObject({
      tag_count: 3,
      tag_list: [
        { slug: 'dance', count: 3, live_count: 2 },
        { slug: 'music', count: 2 },
        { slug: 'canadian' },
      ],
    });
    expect((await index('index', { sort: 'name' })).tag_list[0].slug).toBe('canadian');
    expect((await index('men')).tag_list).toEqual([{ slug: 'dance', count: 1, live_count: 1 }]);
    expect(await index('index', { page: '2' })).toMatchObject({ tag_list: [], page: 2 });
    await expect(index('robots')).rejects.toMatchObject({ httpStatus: 404 });
  });
});

describe('search', () => {
  const search = (text: string) => list(`/v2${searchPathOf(text)}`);

  test.each([
    ['ADA', 'ada ben'],
    ['lovel', 'ada'],
    ['ádá jazz', 'ada'],
    ['lovleace', 'ada'],
    ['lovelase', 'ada'],
    ['musc', 'ada eve'],
    ['danse', 'ada ben fay'],
    ['soren', 'dana'],
    ['даная', 'dana'],
    ['elusive', ''],
  ])('"%s" finds "%s"', async (text, expected) => {
    expect((await search(text)).userList.map(({ username }) => username).join(' ')).toBe(expected);
  });

  test('with no match, it offers live rooms, followed models and the most searched tags', async () => {
    for (let n = 0; n < 9; n++) await search('Canadian');
    const found = await search('zeppelin');
    expect(found).toMatchObject({
      isSearchEmpty: true,
      term: 'zeppelin',
      totalCount: 0,
      alternativeUserList: { length: 5 },
    });
    expect(found.popularSearchList).toEqual(['canadian', 'dance', 'music']);
    expect(found.popularModelsSearchList[0].username).toBe('ben');
  });

  test.each([
    '',
    '%',
    '_',
    `' or 1=1 --`,
    '\\',
    '\0',
    'a/b/c',
    '{"x"}',
    ':* & !',
    '🔥',
    '{who}',
    'x'.repeat(3000),
  ])('odd text %# gives an empty result page', async (text) => {
    const response = await viewer.fetch(
      `/api/v1/browse/react/v2/search/${encodeURIComponent(text)}`,
    );
    expect([response.status, await response.json()]).toMatchObject([200, { isSearchEmpty: true }]);
  });

  test('a forbidden search is refused, and its words are not repeated', async () => {
    const refused = await search('ada schoolgirl');
    expect(refused).toMatchObject({
      userList: [],
      isSearchEmpty: true,
      refusal: expect.stringContaining('minors'),
    });
    expect(JSON.stringify(refused)).not.toContain('schoolgirl');
  });

  test('some words lead to their own pages', async () => {
    expect(await search('Couples')).toMatchObject({ redirect: '/couples', responseCode: 301 });
    expect(await list('/reallifecam/EVE')).toMatchObject({ redirect: '/eve' });
    expect(await names('/v2/men')).toBe('ben gus');
  });

  test('suggestions are models by name, and tags', async () => {
    expect(await viewer.call(tagRoutes.suggest, { query: { q: 'Dan' } })).toMatchObject({
      userList: [{ username: 'dana' }],
      tagList: ['dance'],
    });
  });
});

describe('with hundreds of equal rooms', () => {
  const CROWD = 250;
  let crowd: number[];
  const page = (p: number, query = {}) =>
    list('/men/tag/yoga', { p: String(p), perPage: '98', ...query });
  const join = async (usernames: string[]) =>
    addModels(
      site,
      usernames.map((username) => ({ username, gender: 'm', tags: ['yoga'] })),
    );
  const inCrowd = (rooms) => rooms.map(({ id }) => id).filter((id) => crowd.includes(id));

  let [quiet, busy] = [0, 0];
  beforeAll(async () => {
    [quiet, busy] = await join(['quiet', 'busy']);
    crowd = await join(Array.from({ length: CROWD }, (_, n) => `crowd${n}`));
    await storeRooms(
      site,
      crowd.map((id) => ({ id, viewers: 3, hoursAgo: 1 })),
    );
  });

  test('each room appears once while an equal one goes live between two pages', async () => {
    const first = await page(1);
    await storeRooms(site, [{ id: quiet, viewers: 3 }]);
    const pages = [first, await page(2), await page(3)];
    expect(inCrowd(pages.flatMap(({ userList }) => userList))).toEqual(crowd);
  });

  test('the grid has each room once even if the newcomer outranks them', async () => {
    let shelves = arrange(await page(1));
    await storeRooms(site, [{ id: busy, viewers: 9 }]);
    for (const p of [2, 3]) shelves = shelve(shelves, (await page(p)).userList);
    expect(inCrowd(roomsOn(shelves))).toEqual(crowd);
  });

  test('a page holds 20 rooms, never more than 300, and nothing past the end', async () => {
    expect(await list('/')).toMatchObject({ perPageCount: 20, userList: { length: 20 } });
    expect(await list('/', { perPage: '1000' })).toMatchObject({ perPageCount: 300 });
    expect(await page(999_999)).toMatchObject({ userList: [], totalCount: CROWD + 2 });
  });

  test('recent tips settle ties, unless only viewers count, and never outweigh viewers', async () => {
    await tip('crowd7', 500);
    site.platform.clock.advance(HOUR);
    await Promise.all([tip('crowd8', 15), tip('crowd9', 20)]);
    await site.advance(0);
    expect(await names('/men/tag/yoga', { perPage: '4' })).toBe('busy crowd9 crowd8 crowd0');
    expect(await names('/men/tag/yoga', { perPage: '3', sortByConnection: '1' })).toBe(
      'busy crowd0 crowd1',
    );
  });

  test('the largest page takes as many queries as the smallest', async () => {
    const visitor = { user: viewer.user, place: { country: null, state: null } };
    const queries = (perPage: string) =>
      countQueries(() => site.browse.listAt(visitor, [], { perPage }));
    expect([await queries('1'), await queries('300')]).toEqual([3, 3]);
  });
});
