import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { speedDateRoutes } from '#protocol/match/speed-date.ts';
import { tikichatRoutes } from '#protocol/match/tikichat.ts';
import { showRoutes } from '#protocol/shows/routes.ts';
import { linkRoutes } from '#protocol/stream/links.ts';
import { createRandom } from '#server/platform/random.ts';
import { codeOf } from '#server/testing/shows.ts';
import { ENGINES, startTestSite } from '#server/testing/site.ts';

const CROWD = 200;
const ROUNDS = 4;
const streamActive = true;

/** How a person of each feature is made, what they can do, and whom they have asked for. */
const FEATURES = {
  tikichat: {
    async create(site, pick) {
      const member = await site.member({ compliance_status: 'approved' });
      const body = { gender: pick(['m', 'f']), filterGenderList: pick([['m'], ['f'], ['m', 'f']]) };
      return {
        ...{ ...member, side: body.gender, wants: body.filterGenderList },
        join: () => member.call(tikichatRoutes.next, { body }),
        look: () => member.call(tikichatRoutes.data, {}),
        leave: () => member.call(tikichatRoutes.stop, {}),
      };
    },
  },
  'speed-date': {
    async create(site, pick) {
      const side = pick(['member', 'member', 'member', 'f', 'm', 't']);
      const genders = pick([['f'], ['m', 't'], ['f', 'm', 'c', 't']]);
      const person = await (side === 'member'
        ? site.member({ compliance_status: 'approved' })
        : site.model({ gender: side }));
      if (side !== 'member') {
        await site.platform.db.transaction((tx) =>
          site.account.updateSettings(tx, person.user.id, { speeddate_is_enabled: '1' }),
        );
        const body = { standby_enabled: true, standby_notifications_enabled: false };
        await person.call(showRoutes.setStandby, { body });
      }
      return {
        ...{ ...person, side, wants: side === 'member' ? genders : ['member'] },
        join: () => person.call(speedDateRoutes.request, { body: { streamActive, genders } }),
        look: () => person.call(speedDateRoutes.update, { body: { streamActive } }),
        leave: () => person.call(speedDateRoutes.stop, { body: {} }),
      };
    },
  },
};

describe.each(ENGINES)('on %s', (engine) => {
  let site;
  beforeEach(async () => {
    site = await startTestSite({ engine, env: { FOOTLIGHT_RATE_SPEED_DATE: '100/60' } });
  });
  afterEach(() => site.stop());

  test.each(Object.entries(FEATURES))(
    'as 200 people come and go in %s, nobody is matched twice at once, with themselves, against a filter or past a block',
    { timeout: 300_000 },
    async (kind, { create }) => {
      const db = site.platform.db.root;
      const random = createRandom();
      random.seed(kind);
      const pick = (choices) => choices[random.below(choices.length)];
      const people = [];
      for (let index = 0; index < CROWD; index++)
        people.push({ ...(await create(site, pick)), index });
      const byId = new Map(people.map((person) => [person.user.id, person]));
      const blocks = (a, b) => a !== b && a.index % 7 === 0 && b.index % 2 === 0;
      const blocked = people.flatMap((a) =>
        people
          .filter((b) => blocks(a, b))
          .map((b) => ({ user_id: a.user.id, blocked_id: b.user.id })),
      );
      await db.insertInto('user_blocks').values(blocked).execute();
      const suits = (a, b) => a !== b && a.wants.includes(b.side) && !blocks(a, b);

      for (let round = 0; round < ROUNDS; round++) {
        // Two moves at once from each, as from two tabs.
        const moves = ['join', 'join', 'join', 'look', 'look', 'leave'];
        await Promise.all(
          people.flatMap((person) => [person[pick(moves)](), person[pick(moves)]()]),
        );

        const matches = await db.selectFrom('matches').selectAll().execute();
        const waiting = await db.selectFrom('match_queue').select('user_id').execute();
        const talking = matches
          .filter(({ state }) => state !== 'over')
          .flatMap((row) => [row.first_id, row.second_id]);
        expect(talking.length).toBeGreaterThan(20);
        const placed = [...talking, ...waiting.map(({ user_id }) => user_id)];
        expect(new Set(placed).size).toBe(placed.length);
        const wrong = matches
          .map((row) => [byId.get(row.first_id), byId.get(row.second_id)])
          .filter(([a, b]) => !suits(a, b) || !suits(b, a));
        expect(wrong.map((two) => two.map(({ index }) => index))).toEqual([]);
      }

      // When everyone has left, the server takes no camera that was ever promised a link.
      const standings = await Promise.all(people.map((person) => person.look()));
      await Promise.all(people.map((person) => person.leave()));
      const answers = await Promise.all(
        standings.flatMap(({ match }, index) =>
          match
            ? codeOf(people[index].call(linkRoutes.open, { params: { kind, id: match.sendLink } }))
            : [],
        ),
      );
      expect(new Set(answers)).toEqual(new Set(['connection_gone']));
      expect(await db.selectFrom('match_queue').selectAll().execute()).toEqual([]);
    },
  );
});
