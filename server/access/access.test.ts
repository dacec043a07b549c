import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { DAY } from '#server/platform/clock.ts';
import { ENGINES, startTestSite, TEST_PASSWORD } from '#server/testing/site.ts';

const visitorOf = (user, where = '') => {
  const [country, state] = where.split('-');
  const place = { country: country || null, state: state ?? null };
  return { user, loginId: null, name: user?.username ?? 'guest_1', ip: '127.0.0.1', place };
};

describe.each(ENGINES)('access on %s', (engine) => {
  let site;
  const people = { guest: null };
  const rooms = {};

  beforeAll(async () => {
    site = await startTestSite({ engine });
    const suspended = { suspended_until: site.platform.clock.date(DAY) };
    const members = {
      member: {},
      unverified: { age_verified_at: null },
      suspended,
      moderator: { roles: ['SITE_MOD'] },
    };
    const models = {
      open: {},
      suspended,
      pending: { compliance_status: 'pending' },
      member: { type: 'member' },
      noGermany: { blocked_countries: ['DE'] },
      noFlorida: { blocked_states: ['US-FL'] },
    };
    for (const [name, fields] of Object.entries(members))
      people[name] = (await site.member(fields)).user;
    for (const [name, fields] of Object.entries(models))
      rooms[name] = (await site.model(fields)).user;
    people.herself = rooms.noGermany;
  });
  afterAll(() => site.stop());

  const ask = (person, where, room, part) =>
    site.access.denial(site.platform.db.root, visitorOf(people[person], where), rooms[room], part);

  test.each([
    ['guest', '', 'open', 'video', undefined],
    ['unverified', '', 'open', 'page', undefined],
    ...['video', 'thumbnail', 'chat', 'tip'].map((part) => [
      'unverified',
      '',
      'open',
      part,
      'age_verification_required',
    ]),
    ['suspended', '', 'open', 'page', 'suspended'],
    ...['suspended', 'pending', 'member'].map((room) => [
      'member',
      '',
      room,
      'page',
      'room_not_found',
    ]),
    ['member', 'DE', 'noGermany', 'page', 'room_not_found'],
    ['member', '', 'noGermany', 'page', 'room_not_found'],
    ['member', 'FR', 'noGermany', 'video', undefined],
    ['herself', 'DE', 'noGermany', 'video', undefined],
    ['moderator', 'DE', 'noGermany', 'video', undefined],
    ['member', 'US-FL', 'noFlorida', 'page', 'room_not_found'],
    ['member', 'US', 'noFlorida', 'page', 'room_not_found'],
    ['member', 'US-TX', 'noFlorida', 'video', undefined],
    ['member', 'FR', 'noFlorida', 'video', undefined],
  ])(
    '%s in %j asking the %s room for its %s hears %s',
    async (person, where, room, part, denial) => {
      expect(await ask(person, where, room, part)).toBe(denial);
    },
  );

  test('listings hold exactly the rooms whose page the function allows', async () => {
    for (const person of Object.keys(people)) {
      for (const where of ['', 'DE', 'FR', 'US', 'US-FL', 'US-TX']) {
        const allowed = [];
        for (const room of Object.keys(rooms)) {
          if (!(await ask(person, where, room, 'page'))) allowed.push(rooms[room].id);
        }
        const filter = site.access.listable(visitorOf(people[person], where));
        const listed = await site.platform.db.root
          .selectFrom('users')
          .select('id')
          .where(filter)
          .orderBy('id')
          .execute();
        expect(
          listed.map(({ id }) => id),
          `${person} in "${where}"`,
        ).toEqual(allowed);
      }
    }
  });
});

test('production shows nothing to a guest or a new member until their age is verified', async () => {
  const site = await startTestSite({ mode: 'production' });
  onTestFinished(site.stop);
  const { user: model } = await site.model();
  const client = await site.guest();
  const watch = async () => {
    const { node_token, ageVerification } = (await client.identity()).user;
    const visitor = await site.account.visitors.ofNodeToken(node_token, '127.0.0.1');
    return [
      ageVerification.required,
      await site.access.denial(site.platform.db.root, visitor, model, 'video'),
    ];
  };

  expect(await watch()).toEqual([true, 'age_verification_required']);
  const body = {
    username: 'newcomer',
    email: 'new@example.com',
    password: TEST_PASSWORD,
    birth_date: '1990-01-01',
  };
  const { user } = await client.call(accountRoutes.register, { body });
  expect(await watch()).toEqual([true, 'age_verification_required']);
  await site.platform.db.transaction((tx) =>
    site.account.updateUser(tx, user.id, { age_verified_at: new Date() }),
  );
  expect(await watch()).toEqual([false, undefined]);
});
