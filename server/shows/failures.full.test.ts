import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { privateRoutes, showRoutes, spyRoutes } from '#protocol/shows/routes.ts';
import { footlight } from '#server/testing/command.ts';
import { createStorage } from '#server/testing/databases.ts';
import { codeOf, expectSettled, receiptOf, roomOf, to, tokensOf } from '#server/testing/shows.ts';
import { ENGINES, startTestSite } from '#server/testing/site.ts';
import { goLive, hlsFile, memberWith, play, startPrivate } from '#server/testing/video.ts';

const LONG = { timeout: 300_000 };
const PATIENT = { timeout: 120_000, interval: 250 };

/** Fetches each new HLS segment, as a player would, and counts the seconds of video that came. */
function watch(viewer, model) {
  const seen = new Set();
  const watching = { seconds: 0, isOn: true };
  async function look(address) {
    const playlist = await (await fetch(address)).text();
    for (const [, seconds, name] of playlist.matchAll(/#EXTINF:([\d.]+).*\n(.+)/g)) {
      const url = new URL(name, address).href;
      if (seen.has(url)) continue;
      seen.add(url);
      const response = await fetch(url);
      await response.arrayBuffer();
      if (response.ok) watching.seconds += Number(seconds);
    }
  }
  async function keepWatching() {
    let token;
    while (watching.isOn) {
      try {
        const record = await play(viewer, model, token);
        token = record.token;
        await look(hlsFile(record.hls_url));
      } catch {
        // The room is not there just now.
      }
      await sleep(700);
    }
  }
  const done = keepWatching();
  const stop = () => ((watching.isOn = false), done);
  onTestFinished(stop);
  return Object.assign(watching, { stop });
}

const meterOf = async (viewer, model) => (await roomOf(viewer, model)).standing.session?.meter;
const untilTicks = (viewer, model, ticks) =>
  expect
    .poll(async () => (await meterOf(viewer, model))?.ticks, PATIENT)
    .toBeGreaterThanOrEqual(ticks);
const untilOver = (viewer, model) =>
  expect.poll(() => meterOf(viewer, model), PATIENT).toBeUndefined();

/** Charged for whole ticks alone, and for no more of them than really arrived. */
async function expectFair(viewer, watching, tickPrice, reason) {
  const receipt = await receiptOf(viewer);
  expect(receipt).toMatchObject({ reason });
  expect(receipt.tokens).toBeGreaterThan(0);
  expect(receipt.tokens).toBe(Math.floor(receipt.tokens / tickPrice) * tickPrice);
  // The server rounds each piece to a tenth of a second.
  expect((receipt.tokens / tickPrice) * 10).toBeLessThanOrEqual(watching.seconds + 0.5);
  expect(await tokensOf(viewer)).toBe(100 - receipt.tokens);
}

test(
  'a frozen encoder ends the private and its spy, and the same key works again',
  LONG,
  async () => {
    const site = await startTestSite();
    onTestFinished(site.stop);
    const [model, buyer, spy] = [
      await site.model(),
      await memberWith(site, 100),
      await memberWith(site, 100),
    ];
    const obs = await goLive(model);
    await startPrivate(site, model, buyer);
    await spy.call(spyRoutes.start, to(model));
    const [bought, spied] = [watch(buyer, model), watch(spy, model)];
    await untilTicks(buyer, model, 2);
    obs.freeze();

    await untilOver(buyer, model);
    await expectFair(buyer, bought, 5, 'unpublish');
    await expectFair(spy, spied, 2, 'unpublish');
    await expectSettled(site, buyer, spy);
    await expect
      .poll(async () => (await roomOf(buyer, model)).chat.status, PATIENT)
      .toBe('offline');
    await goLive(model);
  },
);

test(
  'a viewer whose connection dies pays for the ticks that came, though the model stays live',
  LONG,
  async () => {
    const site = await startTestSite();
    onTestFinished(site.stop);
    const [model, buyer] = [await site.model(), await memberWith(site, 100)];
    await goLive(model);
    await startPrivate(site, model, buyer);
    const watching = watch(buyer, model);
    await untilTicks(buyer, model, 1);
    await watching.stop();
    await untilOver(buyer, model);
    await expectFair(buyer, watching, 5, 'user_left');
    await expectSettled(site, buyer);
  },
);

test.each(ENGINES)(
  'kill -9 within a private settles its hold once, on %s',
  LONG,
  async (engine) => {
    const [storage, port] = [await createStorage(engine), await getPort()];
    onTestFinished(storage.remove);
    const env = {
      ...storage.env,
      ...{ FOOTLIGHT_URL: `http://127.0.0.1:${port}`, FOOTLIGHT_MEDIA_HOST: '127.0.0.1' },
      FOOTLIGHT_SECRET: 'one secret for every start of this site',
      FOOTLIGHT_RTMP_PORT: String(await getPort()),
      FOOTLIGHT_WEBRTC_PORT: String(await getPort()),
    };
    const start = () => startTestSite({ mode: 'production', storage, port, env });
    const seeder = await start();
    const [model, buyer] = [await seeder.model(), await memberWith(seeder, 100)];
    await model.call(showRoutes.setPrices, { body: { minimum_minutes: 2 } });
    const standby = { standby_enabled: true, standby_notifications_enabled: false };
    expect(await codeOf(model.call(showRoutes.setStandby, { body: standby }))).toBe(
      'standby_not_allowed',
    );
    await seeder.stop();

    const server = footlight(['serve', '--port', port, '--data', storage.dataPath], env);
    onTestFinished(() => void server.process.kill('SIGKILL'));
    await server.ready();
    await goLive(model);
    await buyer.call(privateRoutes.request, to(model));
    await model.call(privateRoutes.accept, to(model));
    const watching = watch(buyer, model);
    await untilTicks(buyer, model, 1);
    server.process.kill('SIGKILL');
    await server.ended;

    const site = await start();
    onTestFinished(site.stop);
    await site.advance(60_000);
    await expectFair(buyer, watching, 5, 'unpublish');
    await expectSettled(site, buyer);
    expect((await roomOf(buyer, model)).stream).toBeNull();
  },
);
