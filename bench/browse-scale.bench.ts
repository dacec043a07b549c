import { sql } from 'kysely';
import { listAt } from '#protocol/browse/routes.ts';
import { addModels, countQueries, storeRooms } from '#server/testing/catalogue.ts';
import { startPostgres } from '#server/testing/postgres.ts';
import { startTestSite, type TestSite } from '#server/testing/site.ts';
import type { Bench, Benchmark } from './support/benchmark.ts';
import { ratioAtMost } from './support/report.ts';

const SIZES = [1000, 10_000];
const ROUNDS = 41;
const GENDERS = ['f', 'f', 'f', 'f', 'f', 'c', 'm', 'm', 't'];
const TAGS =
  'art asmr chatty comedy cooking cosplay cozy dance fashion fitness games glam mature music outdoors roleplay tattoo travel yoga'.split(
    ' ',
  );
const NAMES =
  'ada bella coral dante eve freya gus ivy jade kit luna mika nova opal pia quinn ruby saffron theo una vivian wren zara'.split(
    ' ',
  );

/** Each takes the round, so that the searches differ from one another. */
const CALLS: Record<string, (round: number) => [path: string, query: { perPage: string }]> = {
  'browse-page': () => ['/girls', { perPage: '98' }],
  'search-by-tag': (round) => [`/v2/search/${TAGS[round % TAGS.length]}`, { perPage: '40' }],
  'search-by-name': (round) => [`/v2/search/${NAMES[round % NAMES.length]}`, { perPage: '40' }],
};

/** A few rooms have most of the viewers, as on a real site. */
async function siteWith(bench: Bench, size: number): Promise<TestSite> {
  const site = await startTestSite({ engine: 'postgres' });
  bench.defer(site.stop);
  const models = Array.from({ length: size }, (_, n) => ({
    username: `${NAMES[n % NAMES.length]}_${n}`,
    gender: GENDERS[n % GENDERS.length],
    tags: [
      ...new Set([1, 7, 49].map((divisor) => TAGS[Math.floor(n / divisor) % TAGS.length] ?? '')),
    ],
  }));
  const ids = await addModels(site, models);
  const viewersOf = (n: number): number => Math.floor(5000 / (((n * 7919) % size) + 1));
  await storeRooms(
    site,
    ids.map((id, n) => ({ id, viewers: viewersOf(n), subject: 'Come and say hello' })),
  );
  await sql`vacuum analyze`.execute(site.platform.db.root);
  await site.advance(0);
  return site;
}

const median = (times: number[]): number =>
  times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN;

export const measure: Benchmark = async (bench) => {
  if (!process.env.TEST_POSTGRES_URL) {
    const postgres = await startPostgres();
    process.env.TEST_POSTGRES_URL = postgres.url;
    bench.defer(() => {
      delete process.env.TEST_POSTGRES_URL;
      return postgres.stop();
    });
  }
  const sites = [];
  for (const size of SIZES) {
    const site = await siteWith(bench, size);
    sites.push({ site, member: await site.member() });
  }

  const rows = [];
  for (const [name, callOf] of Object.entries(CALLS)) {
    const times = sites.map((): number[] => []);
    // In turns, so that both sizes meet the same load on the machine.
    for (let round = 0; round < ROUNDS; round++) {
      const [path, query] = callOf(round);
      for (const [index, { member }] of sites.entries()) {
        const start = performance.now();
        const { userList } = await member.call(listAt(path), { query });
        times[index]?.push(performance.now() - start);
        if (userList.length !== Number(query.perPage))
          throw new Error(`${path} gave no full page.`);
      }
    }

    const queries = [];
    for (const { site, member } of sites) {
      const [path, query] = callOf(0);
      // A place from which nobody has asked yet, so that no count is remembered.
      const visitor = {
        user: member.user,
        loginId: null,
        name: '',
        ip: '',
        place: { country: 'NZ', state: null },
      };
      const segments = path.split('/').filter((part) => part && part !== 'v2');
      queries.push(await countQueries(() => site.browse.listAt(visitor, segments, query)));
    }

    const [small = NaN, large = NaN] = times.map((each) => Math.round(median(each) * 10) / 10);
    const peerName = 'the same at 1,000 live rooms';
    rows.push(
      ratioAtMost(2, { name, unit: 'ms', ours: large, peer: small, peerName }),
      ratioAtMost(1, {
        name: `${name}-queries`,
        unit: 'queries',
        ours: queries[1] ?? NaN,
        peer: queries[0] ?? NaN,
        peerName,
      }),
    );
  }
  return rows;
};
