import { setTimeout as sleep } from 'node:timers/promises';
import { TICK_SECONDS } from '#protocol/shows/ticks.ts';
import { insertUser, type NewUser } from '#server/account/index.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { FlowReport } from '#server/stream/index.ts';
import { startTestSite, type TestSite } from '#server/testing/site.ts';
import type { Benchmark } from './support/benchmark.ts';
import { ratioAtMost } from './support/report.ts';

const SECONDS = 30;
const PRICE = 30;

type Flow = Omit<FlowReport, 'ms'>;

/** Milliseconds of CPU over all threads, which include the embedded database's. */
async function cpuOfSeconds(eachSecond: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  for (let second = 0; second < SECONDS; second++) await Promise.all([eachSecond(), sleep(1000)]);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** One model, one buyer, and the meter of a private between them. */
async function startShow({ platform, ledger, shows }: TestSite, tx: Tx, id: number): Promise<Flow> {
  const add = (username: string, fields: Partial<NewUser> = {}) => {
    const plain = { username, email: `${username}@example.com`, created_at: platform.clock.date() };
    return insertUser(tx, { ...plain, ...fields }, 'no password');
  };
  const model = await add(`model${id}`, { type: 'model', compliance_status: 'approved' });
  const user = await add(`buyer${id}`);
  await ledger.grant(tx, { userId: user.id, tokens: 1000, reason: 'a benchmark' });
  const loginId = `login${id}`;
  const times = { created_at: platform.clock.date(), expires_at: platform.clock.date(DAY) };
  await tx
    .insertInto('logins')
    .values({ id: loginId, secret_hash: loginId, user_id: user.id, ...times })
    .execute();
  await shows.meters.start(tx, {
    ...{ kind: 'private', model, viewer: { user, loginId, ip: '127.0.0.1' } },
    ...{ tariff: { pricePerMinute: PRICE }, waitSeconds: 3600 },
  });
  return { modelId: model.id, userId: user.id, show: { kind: 'private', id } };
}

/** The CPU that one minute of one show costs, while so many run. */
async function cpuPerShowMinute(count: number): Promise<number> {
  const site = await startTestSite({ engine: 'embedded' });
  try {
    const { db } = site.platform;
    const { reportFlow } = site.stream.synthetic;
    const flows: Flow[] = [];
    for (let id = 0; id < count; id++)
      flows.push(await db.transaction((tx) => startShow(site, tx, id)));
    const idle = await cpuOfSeconds(() => Promise.resolve());

    // The shows began at different times, so a tenth of them tick in each second.
    await reportFlow(flows.map((flow, id) => ({ ...flow, ms: 1 + (id % TICK_SECONDS) * 1000 })));
    const report = () => reportFlow(flows.map((flow) => ({ ...flow, ms: 1000 })));
    for (let second = 0; second < TICK_SECONDS; second++) await report();
    const busy = await cpuOfSeconds(report);

    const meters = await db.root.selectFrom('meters').select('tokens').execute();
    const due = ((SECONDS + TICK_SECONDS) * PRICE) / 60;
    if (meters.some(({ tokens }) => tokens !== due) || (await verifyLedger(db)).problems.length > 0)
      throw new Error(`Not every one of the ${count} shows was charged ${due} tokens.`);
    return Math.round(((busy - idle) / count) * (60 / SECONDS) * 10) / 10;
  } finally {
    await site.stop();
  }
}

export const measure: Benchmark = async () => [
  ratioAtMost(1.2, {
    name: 'billing-cpu',
    unit: 'ms per show-minute',
    peerName: 'the same at 100 shows',
    peer: await cpuPerShowMinute(100),
    ours: await cpuPerShowMinute(1000),
  }),
];
