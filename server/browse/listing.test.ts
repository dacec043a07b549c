import { AsyncLocalStorage } from 'node:async_hooks';
import { DefaultQueryExecutor } from 'kysely';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { NEVER_LIVE } from '#machines/stream/transmission.machine.ts';
import { browseRoutes } from '#protocol/browse/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { insertUser, profileFileKey, type NewUser } from '#server/account/index.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import { ENGINES, startTestSite, type TestSite, type TestUser } from '#server/testing/site.ts';
import { joinRoom } from '#server/testing/socket.ts';

const CROWD = 310;

describe.each(ENGINES)('the home listing on %s', (engine) => {
  let site: TestSite;
  let viewer: TestUser;

  /** Stores a room as another server process would have left it. */
  function addRoom(
    username: string,
    room: { status?: 'online' | 'reconnecting' | 'offline'; viewers?: number; hoursAgo?: number },
    fields: Partial<NewUser> = {},
  ) {
    const { db, clock } = site.platform;
    return db.transaction(async (tx) => {
      const standard = { type: 'model', gender: 'f', compliance_status: 'approved' } as const;
      const account = { username, email: `${username}@example.com`, created_at: clock.date() };
      const { id } = await insertUser(tx, { ...standard, ...account, ...fields }, 'no password');
      await tx
        .updateTable('users')
        .set({ offline_picture_file: profileFileKey(id, 'away.webp') })
        .where('id', '=', id)
        .execute();
      const { status, viewers = 0, hoursAgo = 0 } = room;
      if (!status) return;
      await tx
        .insertInto('rooms')
        .values({ model_id: id, viewers, subject: `With ${username}` })
        .execute();
      await tx
        .insertInto('transmissions')
        .values({
          ...{ model_id: id, status, context: JSON.stringify(NEVER_LIVE) },
          last_online_at: clock.date(-hoursAgo * HOUR),
          ...(status === 'online' && {
            stream_name: `epoch-${id}`,
            node_id: 'elsewhere',
            lease_until: clock.date(DAY),
          }),
        })
        .execute();
    });
  }

  const list = (query = {}, client = viewer) => client.call(browseRoutes.home, { query });
  const names = async (query = {}) => (await list(query)).userList.map(({ username }) => username);

  beforeAll(async () => {
    site = await startTestSite({ engine });
    viewer = await site.member();
    await addRoom('never', {}, { gender: 't' });
    await addRoom('yesterday', { status: 'offline', hoursAgo: 24, viewers: 99 });
    await addRoom('earlier', { status: 'offline', hoursAgo: 1 }, { gender: 'm' });
    await addRoom('quiet', { status: 'online', viewers: 2 }, { gender: 'c' });
    await addRoom('dropped', { status: 'reconnecting', viewers: 5 });
    await addRoom('Busy', { status: 'online', viewers: 40 }, { tags: ['jazz'] });
    const live = { status: 'online', viewers: 500 } as const;
    await addRoom('applicant', live, { compliance_status: 'pending' });
    await addRoom('suspended', live, { suspended_until: site.platform.clock.date(DAY) });
    await addRoom('elusive', live, { blocked_countries: ['DE'] });
  });
  afterAll(() => site.stop());

  test('lists live rooms by viewers, then the rest by when they were last live', async () => {
    expect(await names()).toEqual(['Busy', 'dropped', 'quiet', 'earlier', 'yesterday', 'never']);
    const { userList } = await list();
    expect(userList[0]).toMatchObject({
      status: 'online',
      viewers: 40,
      subjectText: 'With Busy',
      tagList: ['jazz'],
    });
    expect(userList[0]!.thumbUrl).toMatch(/thumbnails\/epoch-/);
    expect(userList[5]).toMatchObject({ status: 'offline', thumbUrl: null, lastOnlineAt: null });
  });

  test('neither lists nor counts a room that the visitor may not open', async () => {
    expect((await list()).totalCount).toBe(6);
    const moderator = await site.member({ roles: ['SITE_MOD'] });
    const seen = await list({}, moderator);
    expect([seen.totalCount, seen.userList[0]!.username]).toEqual([7, 'elusive']);
  });

  test('a model who is in their room without video is listed as connected', async () => {
    const model = await site.model();
    const socket = await joinRoom(site, model, model.user.username);
    const status = async () =>
      (await list()).userList.find(({ id }) => id === model.user.id)?.status;
    await expect.poll(status).toBe('connected');
    await socket.close();
    await site.platform.db.transaction((tx) =>
      site.account.updateUser(tx, model.user.id, { compliance_status: 'pending' }),
    );
    expect(await status()).toBeUndefined();
  });

  test('leaves out hidden genders', async () => {
    expect(await names({ 'gender-hide': 'm,t' })).toEqual([
      'Busy',
      'dropped',
      'quiet',
      'yesterday',
    ]);
    expect(await list({ 'gender-hide': 'f,m,c,t' })).toMatchObject({ userList: [], totalCount: 0 });
    expect(await names({ 'gender-hide': '' })).toHaveLength(6);
  });

  test('gives no picture to someone whose age is not verified', async () => {
    const { userList } = await list({}, await site.member({ age_verified_at: null }));
    expect(userList.map((room) => room.thumbUrl ?? room.offlinePictureUrl)).toEqual(
      Array(6).fill(null),
    );
    expect((await list()).userList.every((room) => room.offlinePictureUrl)).toBe(true);
  });

  test.each([
    ['p', '0'],
    ['p', '1e30'],
    ['perPage', '-1'],
    ['perPage', 'many'],
    ['gender-hide', 'f;m'],
  ])('refuses %s=%s by name', async (field, value) => {
    await expect(list({ [field]: value })).rejects.toMatchObject({
      httpStatus: 400,
      message: expect.stringContaining(field),
    });
  });

  describe('with hundreds of equal rooms', () => {
    beforeAll(async () => {
      for (let n = 0; n < CROWD; n++) await addRoom(`crowd${n}`, { status: 'online', viewers: 3 });
    });

    test('a page holds 20 rooms, and never more than 300', async () => {
      expect(await list()).toMatchObject({ perPageCount: 20, userList: { length: 20 } });
      expect(await list({ perPage: '1000' })).toMatchObject({
        perPageCount: 300,
        userList: { length: 300 },
      });
    });

    test('paging shows each room once, and nothing past the end', async () => {
      const pages = await Promise.all(
        [1, 2, 3, 4].map((p) => names({ p: String(p), perPage: '98' })),
      );
      expect(pages.map((page) => page.length)).toEqual([98, 98, 98, 22]);
      expect(new Set(pages.flat()).size).toBe(CROWD + 6);
      expect(await list({ p: '999999' })).toMatchObject({ userList: [], totalCount: CROWD + 6 });
    });

    test('tips of the last hour settle the order, but never outweigh viewers', async () => {
      const { db, clock } = site.platform;
      const gift = { userId: viewer.user.id, tokens: 1000, reason: 'To tip with' };
      await db.transaction((tx) => site.ledger.grant(tx, gift));
      const tip = (recipient: string, amount: number) =>
        viewer.call(tipRoutes.send, { params: { recipient }, body: { amount } });
      await tip('crowd7', 500);
      clock.advance(HOUR);
      await tip('crowd8', 15);
      await tip('crowd9', 10);
      await tip('crowd9', 10);
      await tip('quiet', 100);
      await tip('never', 100);

      expect(await names({ perPage: '5' })).toEqual([
        'Busy',
        'dropped',
        'crowd9',
        'crowd8',
        'crowd0',
      ]);
      expect((await names({ p: '2', perPage: '300' })).slice(-4)).toEqual([
        'quiet',
        'earlier',
        'yesterday',
        'never',
      ]);
    });

    test('the largest page takes two queries', async () => {
      // Background jobs use the database too, so only queries made within the call are counted.
      const queries = new AsyncLocalStorage<string[]>();
      const { executeQuery } = DefaultQueryExecutor.prototype;
      const spy = vi.spyOn(DefaultQueryExecutor.prototype, 'executeQuery');
      spy.mockImplementation(function (this: DefaultQueryExecutor, ...args) {
        queries.getStore()?.push(args[0].sql);
        return executeQuery.apply(this, args);
      });
      const made: string[] = [];
      const visitor = {
        user: viewer.user,
        loginId: null,
        name: '',
        ip: '',
        place: { country: null, state: null },
      };
      const { userList } = await queries.run(made, () =>
        site.browse.listRooms(visitor, { page: 1, perPage: 300, hiddenGenders: [] }),
      );
      spy.mockRestore();
      expect([userList.length, made.length]).toEqual([300, 2]);
    });
  });
});
