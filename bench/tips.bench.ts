import { pathOf } from '#protocol/route.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { openPlainLedger } from './peers/plain-ledger.ts';
import type { Benchmark } from './support/benchmark.ts';
import { checkBooks } from './support/books.ts';
import { openCaller } from './support/caller.ts';
import { startRealSite, theModelOf } from './support/real-site.ts';
import { interleave, mediansOf, ratioAtLeast } from './support/report.ts';

const MEMBERS = 64;
const WARM_UP_SECONDS = 10;
const ROUND_SECONDS = 5;
const ROUNDS = 5;

/** Each sender tips again as soon as the last tip is answered. */
async function perSecond(senders: (() => Promise<unknown>)[], seconds: number): Promise<number> {
  const startMs = performance.now();
  let count = 0;
  await Promise.all(
    senders.map(async (tip) => {
      for (; performance.now() - startMs < seconds * 1000; count++) await tip();
    }),
  );
  return count / ((performance.now() - startMs) / 1000);
}

export const measure: Benchmark = async (bench) => {
  const site = await startRealSite(bench, { members: MEMBERS });
  const tip = { params: { recipient: theModelOf(site).name }, body: { amount: 1 } };
  let acknowledged = 0;
  const url = new URL(pathOf(tipRoutes.send, tip), site.url);
  const callers = await Promise.all(
    site.members.map((member) =>
      openCaller(bench, url, member, { method: tipRoutes.send.method, body: tip.body }),
    ),
  );
  const members = callers.map((send) => async () => {
    await send();
    acknowledged++;
  });
  const plain = await openPlainLedger(bench, site.databaseUrl, MEMBERS);

  for (const senders of [members, plain]) await perSecond(senders, WARM_UP_SECONDS);
  const { ours, peer } = await interleave(ROUNDS, {
    ours: () => perSecond(members, ROUND_SECONDS),
    peer: () => perSecond(plain, ROUND_SECONDS),
  });
  await checkBooks(site, acknowledged);
  return [
    ratioAtLeast(2, {
      name: 'tips',
      unit: 'tips a second',
      peerName: 'plain SQL',
      ...mediansOf(ours, peer),
    }),
  ];
};
