import { sql } from 'kysely';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { payoutRoutes } from '#protocol/payouts/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import type { Move } from '#server/ledger/index.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Bench, Benchmark } from './support/benchmark.ts';
import { call } from './support/http.ts';
import { startRealSite, theModelOf, type Person, type RealSite } from './support/real-site.ts';
import { interleave, median, mediansOf, ratioAtMost, type Row } from './support/report.ts';

const MEMBERS = 100;
const DAYS = 90;
/** The member's, the model's and the site's. */
const ENTRIES_PER_TIP = 3;
const ROUNDS = 7;

const tipOf = (site: RealSite) => ({
  params: { recipient: theModelOf(site).name },
  body: { amount: 2 },
});

const CALLS: Record<string, (site: RealSite, member: Person) => Promise<unknown>> = {
  tip: (site, member) => call(site, member, tipRoutes.send, tipOf(site)),
  'member-statement': (site, member) => call(site, member, billingRoutes.movements, {}),
  'model-statement': (site) => call(site, theModelOf(site), payoutRoutes.statements, {}),
};

/** The same people over the same days, so each of them has a history that is ten times as long. */
const siteWith = (bench: Bench, entries: number): Promise<RealSite> =>
  startRealSite(bench, {
    members: MEMBERS,
    async prepare({ platform: { db, clock }, ledger }, people) {
      const modelId = theModelOf(people).id;
      const spend = {
        kind: 'spend',
        type: 'tip',
        tokens: 2,
        shares: ledger.sharesOf('tip', modelId),
      } as const;
      for (let day = DAYS; day > 0; day--) {
        const moves = Array.from(
          { length: Math.ceil(entries / ENTRIES_PER_TIP / DAYS) },
          (_, n): Move => ({
            ...spend,
            userId: (people.members[n % MEMBERS] as Person).id,
            at: clock.date(-day * DAY),
          }),
        );
        await db.transaction((tx) => ledger.post(tx, moves));
      }
      const { rows } = await sql<{ count: number }>`
        with stored as (
          insert into tips (id, model_id, sender_id, tokens, earned, type, comment, created_at)
          select transfer.id, ${modelId}, split_part(account_id, ':', 2)::bigint, 2, 1000000, type, '', created_at
          from ledger_transfers transfer join ledger_entries on transfer_id = transfer.id
          where type = 'tip' and account_id like 'wallet:%'
        ) select count(*) from ledger_entries`.execute(db.root);
      if ((rows[0]?.count ?? 0) < entries) throw new Error('The ledger is smaller than asked.');
    },
  });

export const measure: Benchmark = async (bench) => {
  const [small, large] = [await siteWith(bench, 100_000), await siteWith(bench, 1_000_000)];
  const rows: Row[] = [];
  for (const [name, act] of Object.entries(CALLS)) {
    async function medianMs(site: RealSite): Promise<number> {
      const times: number[] = [];
      for (const member of site.members) {
        const startMs = performance.now();
        await act(site, member);
        times.push(performance.now() - startMs);
      }
      return median(times);
    }
    const sides = { large: () => medianMs(large), small: () => medianMs(small) };
    await interleave(2, sides);
    const times = await interleave(ROUNDS, sides);
    rows.push(
      ratioAtMost(1.3, {
        name: `ledger-growth-${name}`,
        unit: 'ms',
        peerName: 'the same at 100,000 entries',
        ...mediansOf(times.large, times.small),
      }),
    );
  }
  return rows;
};
