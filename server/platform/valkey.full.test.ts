import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startTestSite } from '#server/testing/site.ts';
import { startValkey } from '#server/testing/valkey.ts';
import { busRecovered, topic } from './bus.ts';
import { checkValkey } from './valkey.ts';

const greeting = topic('greeting');
const ONCE = { count: 1, seconds: 600 };
let valkey, one, two;

beforeAll(async () => {
  valkey = await startValkey();
  one = await startTestSite({ engine: 'postgres', env: { VALKEY_URL: valkey.url } });
  const env = { ...one.storage.env, VALKEY_URL: valkey.url };
  two = await startTestSite({ engine: 'embedded', env });
});
afterAll(async () => {
  await two.stop();
  await one.stop();
  await valkey.kill();
});

function listen(site, to = greeting) {
  const heard = [];
  onTestFinished(site.platform.bus.subscribe(to, (message) => heard.push(message)));
  return heard;
}

const isInPostgres = async (key) =>
  Boolean(
    await one.platform.db.root
      .selectFrom('counters')
      .select('key')
      .where('key', '=', key)
      .executeTakeFirst(),
  );

async function expectSharedLimit(key) {
  await one.platform.limiter.take(key, ONCE);
  await expect(two.platform.limiter.take(key, ONCE)).rejects.toMatchObject({
    code: 'too_many_requests',
  });
}

test('two processes share messages and limits, and another site on the server shares neither', async () => {
  const other = await startTestSite({ engine: 'postgres', env: { VALKEY_URL: valkey.url } });
  onTestFinished(other.stop);
  const heard = [one, two, other].map((site) => listen(site));
  one.platform.bus.publish(greeting, 'first');
  await expect.poll(() => heard[1]).toEqual(['first']);
  two.platform.bus.publish(greeting, 'second');
  await expect.poll(() => heard).toEqual([['first', 'second'], ['first', 'second'], []]);

  await expectSharedLimit('shared');
  await other.platform.limiter.take('shared', ONCE);
  expect(await isInPostgres('shared')).toBe(false);
});

test('a use can be given back, and a window ends by the clock', async () => {
  const { limiter, clock } = one.platform;
  await limiter.take('window', ONCE);
  await limiter.giveBack('window');
  await limiter.take('window', ONCE);
  await expect(limiter.take('window', ONCE)).rejects.toThrow();
  clock.advance(601_000);
  await limiter.take('window', ONCE);
});

test('PostgreSQL stands in while Valkey is away, and hands back when it returns', async () => {
  const heard = listen(two);
  const recoveries = listen(two, busRecovered);
  const gauge = () => one.platform.metrics.getSingleMetricAsString('footlight_valkey_up');
  await valkey.kill();
  await expect.poll(gauge).toMatch(/ 0$/);
  await expect(checkValkey(valkey.url)).rejects.toThrow(/ECONNREFUSED.*VALKEY_URL/);

  one.platform.bus.publish(greeting, 'meanwhile');
  await expect.poll(() => heard).toEqual(['meanwhile']);
  await expectSharedLimit('meanwhile');
  expect(await isInPostgres('meanwhile')).toBe(true);

  await valkey.start();
  await expect.poll(gauge).toMatch(/ 1$/);
  await expect.poll(() => recoveries.length).toBeGreaterThan(0);
  one.platform.bus.publish(greeting, 'back');
  await expect.poll(() => heard).toEqual(['meanwhile', 'back']);
  await one.platform.limiter.take('back', ONCE);
  expect(await isInPostgres('back')).toBe(false);
});
