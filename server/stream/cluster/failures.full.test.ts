import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFailed, onTestFinished, test } from 'vitest';
import { billingEvents } from '#protocol/billing/events.ts';
import { privateRoutes, showRoutes } from '#protocol/shows/routes.ts';
import { TICK_SECONDS } from '#protocol/shows/ticks.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { keepWatching, startCluster, STARTING_TOKENS } from '#server/testing/cluster.ts';
import { to, tokensOf } from '#server/testing/shows.ts';
import { joinLobby } from '#server/testing/socket.ts';
import { broadcastOf, childrenOf, play } from '#server/testing/video.ts';

const TOKENS_A_TICK = 10;
const OUTAGE_MS = 20_000;
const eventually = (read) => expect.poll(read, { timeout: 90_000, interval: 200 });

let cluster, db;
beforeAll(async () => {
  cluster = await startCluster();
  db = cluster.db.root;
}, 300_000);
afterAll(() => cluster?.stop());

const lastLines = (log) => log.replaceAll(/"stack":".*?",/g, '').slice(-3000);
const metersOf = ({ user }) =>
  db.selectFrom('meters').selectAll().where('user_id', '=', user.id).orderBy('id').execute();
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const ticksOf = async (buyer) => sum((await metersOf(buyer)).map(({ context }) => context.ticks));

/** Tips without pause. A tip that got no answer is sent again with its key, as the client does. */
function keepTipping(member, model) {
  const acknowledged = [];
  let isOver = false;
  const ended = (async () => {
    while (!isOver) {
      const tip = {
        params: { recipient: model.user.username },
        body: { amount: 1 },
        idempotencyKey: `tip ${acknowledged.length}`,
      };
      let answer;
      while (!(answer = await member.call(tipRoutes.send, tip).catch(() => undefined))) {
        if (isOver) return;
        await sleep(250);
      }
      acknowledged.push(answer.tip_id);
      await sleep(100);
    }
  })();
  const stop = () => ((isOver = true), ended);
  onTestFinished(stop);
  return { member, acknowledged, stop };
}

async function goPrivate({ model, buyer }) {
  await buyer.call(privateRoutes.request, to(model));
  await model.call(privateRoutes.accept, to(model));
}

async function runPrivateOn(node) {
  const show = { model: await cluster.model(), buyer: await cluster.member() };
  const { model, buyer } = show;
  await model.call(showRoutes.setPrices, { body: { private_cost: 60 } });
  await cluster.broadcast(model, node);
  await goPrivate(show);
  return { ...show, player: keepWatching(async () => (await play(buyer, model)).hls_url) };
}

test(
  'tips and privates outlive a web process, a media worker, Valkey, PostgreSQL and a media node',
  { timeout: 600_000 },
  async () => {
    const { webs, nodes, valkey, postgres } = cluster;
    onTestFailed(() => {
      for (const { command } of [...webs, ...nodes]) console.log(lastLines(command.output()));
    });
    const shows = await Promise.all(nodes.map(runPrivateOn));
    const tippers = [];
    for (const { model } of [...shows, ...shows]) {
      tippers.push(keepTipping(await cluster.member(), model));
    }
    const sources = () =>
      db.selectFrom('transmissions').select('source_name').orderBy('model_id').execute();

    /** Every tipper gets further tips through, and every show is billed a further tick. */
    async function untilAllGoesOn() {
      const tips = tippers.map(({ acknowledged }) => acknowledged.length);
      const ticks = await Promise.all(shows.map(({ buyer }) => ticksOf(buyer)));
      for (const [at, { acknowledged }] of tippers.entries()) {
        await eventually(() => acknowledged.length).toBeGreaterThan(tips[at] + 5);
      }
      for (const [at, { buyer }] of shows.entries()) {
        await eventually(() => ticksOf(buyer)).toBeGreaterThan(ticks[at]);
      }
    }

    /** A show whose viewer got nothing for 30 seconds has ended, as it must. They ask again. */
    async function renewEndedShows() {
      for (const show of shows) {
        const { seconds } = show.player;
        const seen = seconds();
        const hasEnded = async () => (await metersOf(show.buyer)).at(-1).ended_because !== null;
        await eventually(async () => seconds() > seen + 4 || (await hasEnded())).toBe(true);
        if (!(await hasEnded())) continue;
        await eventually(() => cluster.nodeOf(show.model)).toBeDefined();
        await show.model.call(broadcastRoutes.backToPublic, {});
        await eventually(() => goPrivate(show).then(() => 'ok', String)).toBe('ok');
      }
    }

    await untilAllGoesOn();
    const firstSources = await sources();
    const openWallet = () =>
      joinLobby({ url: `http://127.0.0.1:${webs[1].port}` }, tippers[0].member);
    let wallet = await openWallet();
    async function untilBalanceIsPushed() {
      const heard = wallet.all(billingEvents.tokens).length;
      await eventually(() => wallet.all(billingEvents.tokens).length).toBeGreaterThan(heard + 3);
    }

    await webs[0].kill();
    await untilAllGoesOn();
    await webs[0].start();

    const workersOf = ({ command }) => childrenOf(command.process.pid, /mediasoup-worker/);
    const [worker] = await workersOf(nodes[0]);
    process.kill(worker, 'SIGKILL');
    await eventually(async () =>
      (await workersOf(nodes[0])).filter((pid) => pid !== worker),
    ).toHaveLength(1);
    await untilAllGoesOn();

    await valkey.kill();
    await untilAllGoesOn();
    await untilBalanceIsPushed();
    await valkey.start();
    for (const { buyer } of shows) {
      expect(await metersOf(buyer)).toMatchObject([{ ended_because: null }]);
    }

    await postgres.kill();
    await sleep(OUTAGE_MS);
    await postgres.start();
    await renewEndedShows();
    await untilAllGoesOn();
    // A socket whose access could not be checked has been closed, and the client opens another.
    if (wallet.ws.readyState === wallet.ws.CLOSED) wallet = await openWallet();
    await untilBalanceIsPushed();
    // No encoder was cut off by any of that.
    expect(await sources()).toEqual(firstSources);

    await nodes[1].kill();
    await eventually(() => cluster.nodeOf(shows[1].model)).toBe(nodes[0]);
    await renewEndedShows();
    await untilAllGoesOn();

    await Promise.all(tippers.map(({ stop }) => stop()));
    for (const { member, acknowledged } of tippers) {
      const tips = db.selectFrom('tips').select('id').where('sender_id', '=', member.user.id);
      expect((await tips.orderBy('id').execute()).map(({ id }) => id)).toEqual(acknowledged);
      expect(await tokensOf(member)).toBe(STARTING_TOKENS - acknowledged.length);
    }

    for (const { model, buyer, player } of shows) {
      await buyer.call(privateRoutes.end, to(model));
      await eventually(async () => (await broadcastOf(model)).audience).toBe('held');
      const meters = await metersOf(buyer);
      const paid = sum(meters.map(({ tokens }) => tokens));
      expect(await tokensOf(buyer)).toBe(STARTING_TOKENS - paid);
      expect(paid).toBe((await ticksOf(buyer)) * TOKENS_A_TICK);
      // By the player's own count. Leaving pays the started tick.
      const watchedTicks = Math.ceil((player.seconds() + 1) / TICK_SECONDS);
      expect(paid).toBeLessThanOrEqual(watchedTicks * TOKENS_A_TICK);
    }
    expect((await verifyLedger(cluster.db)).problems).toEqual([]);
  },
);
