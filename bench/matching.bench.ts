import { sql } from 'kysely';
import { MATCH_KINDS, type MatchKind } from '#protocol/match/common.ts';
import { speedDateRoutes } from '#protocol/match/speed-date.ts';
import { tikichatRoutes } from '#protocol/match/tikichat.ts';
import { DAY } from '#server/platform/clock.ts';
import { startPostgres } from '#server/testing/postgres.ts';
import { liveModel } from '#server/testing/shows.ts';
import { startTestSite, type TestSite } from '#server/testing/site.ts';
import type { Bench, Benchmark } from './support/benchmark.ts';
import { median, ratioAtMost } from './support/report.ts';

const SIZES = [200, 2000];
const ROUNDS = 41;

/** Who waits. The older nine in ten do not suit the newcomer, so a search in order would be slow. */
const CROWDS = {
  tikichat: { unsuited: { side: 'm', wants: ['m'] }, suited: { side: 'm', wants: ['f'] } },
  'speed-date': {
    unsuited: { side: 'member', wants: ['t'] },
    suited: { side: 'member', wants: ['f'] },
  },
};

/** Their heartbeats lie in the future, so that none of them lapses. */
async function addWaiters(
  { platform: { db, clock } }: TestSite,
  kind: MatchKind,
  sort: 'suited' | 'unsuited',
  count: number,
): Promise<void> {
  const { side, wants } = CROWDS[kind][sort];
  await sql`
    with added as (
      insert into users (username, display_name, email, type, compliance_status, age_verified_at, created_at)
      select name, name, name || '@example.com', 'member', 'approved', now(), now()
      from (select 'w' || left(md5(random()::text), 12) as name from generate_series(1, ${count})) names
      returning id
    )
    insert into match_queue (user_id, kind, side, wants, place, since, seen_at)
    select id, ${kind}, ${side}, ${wants}::text[], '{"country": "NZ", "state": null}', ${clock.date()}, ${clock.date(DAY)}
    from added`.execute(db.root);
}

/** Gives a function that times one newcomer's search, and then fills the queue up again. */
async function searchAmong(bench: Bench, kind: MatchKind, size: number) {
  const env = { FOOTLIGHT_RATE_SPEED_DATE: '1000/60' };
  const site = await startTestSite({ engine: 'postgres', env });
  bench.defer(site.stop);
  await addWaiters(site, kind, 'unsuited', size * 0.9);
  await addWaiters(site, kind, 'suited', size * 0.1);
  await sql`vacuum analyze`.execute(site.platform.db.root);
  const woman = await liveModel(site);
  await site.platform.db.transaction((tx) =>
    site.account.updateSettings(tx, woman.user.id, { speeddate_is_enabled: '1' }),
  );

  return async (): Promise<number> => {
    const start = performance.now();
    const { match } = await (kind === 'tikichat'
      ? woman.call(tikichatRoutes.next, { body: {} })
      : woman.call(speedDateRoutes.request, { body: { streamActive: true } }));
    const ms = performance.now() - start;
    if (!match) throw new Error(`Nobody was found for ${kind} among ${size}.`);
    await addWaiters(site, kind, 'suited', 1);
    return ms;
  };
}

export const measure: Benchmark = async (bench) => {
  if (!process.env.TEST_POSTGRES_URL) {
    const postgres = await startPostgres();
    process.env.TEST_POSTGRES_URL = postgres.url;
    bench.defer(() => {
      delete process.env.TEST_POSTGRES_URL;
      return postgres.stop();
    });
  }
  const rows = [];
  for (const kind of MATCH_KINDS) {
    const searches = [];
    for (const size of SIZES) searches.push(await searchAmong(bench, kind, size));
    const times = SIZES.map((): number[] => []);
    // In turns, so that both sizes meet the same load on the machine.
    for (let round = 0; round < ROUNDS; round++)
      for (const [index, search] of searches.entries()) times[index]?.push(await search());

    const [peer = NaN, ours = NaN] = times.map((each) => Math.round(median(each) * 10) / 10);
    const peerName = 'the same with 200 waiting';
    rows.push(ratioAtMost(2, { name: `${kind}-match`, unit: 'ms', ours, peer, peerName }));
  }
  return rows;
};
