import { request } from 'node:https';
import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { createSigner } from '#server/platform/signer.ts';
import { checkSettings } from '#server/settings.ts';
import { answerCalls, createCaller } from './wire.ts';

const SECRET = 'the secret of this site';

async function start(answer, callersSecret = SECRET) {
  const at = { host: '127.0.0.1', port: await getPort() };
  const [heard, faults] = [[], []];
  const listener = (name, input) => (heard.push(name), answer(input));
  onTestFinished(await answerCalls(at, createSigner(SECRET), listener, (one) => faults.push(one)));
  const caller = createCaller(createSigner(callersSecret));
  onTestFinished(caller.close);
  const call = (input, timeoutMs = 30_000) => caller.call(at, 'work', input, timeoutMs);
  return { at, heard, faults, call };
}

test('bytes, dates and refusals cross as they are', async () => {
  const { call } = await start((input) => {
    if (!input) throw streamRefusals.too_many_connections({ limit: 3 });
    return input;
  });
  const value = { bytes: Buffer.alloc(100_000, 7), at: new Date(5), nothing: undefined };
  expect(await call(value)).toStrictEqual(value);
  const refusal = await call(null).catch((error) => error);
  expect(streamRefusals.too_many_connections.is(refusal)).toBe(true);
  expect(refusal).toMatchObject({ httpStatus: 429, details: { limit: 3 } });
});

test('a fault stays in the log of the process that had it', async () => {
  const { call, faults } = await start(() => Promise.reject(new Error('a private detail')));
  await expect(call(null)).rejects.toThrow('work failed there');
  expect(faults).toMatchObject([{ message: 'a private detail' }]);
});

test('a call that is never answered is given up', async () => {
  const { call } = await start(() => new Promise(() => {}));
  await expect(call(null, 50)).rejects.toThrow('no answer in time');
});

test("nothing is heard from a caller with another site's secret, or with none", async () => {
  const { at, call, heard } = await start(() => 'answered', 'the secret of another site');
  await expect(call(null)).rejects.toThrow(/SSL|EPROTO|ECONNRESET/);
  const plain = new Promise((resolve, reject) => {
    request({ ...at, rejectUnauthorized: false }, resolve)
      .on('error', reject)
      .end();
  });
  await expect(plain).rejects.toThrow(/SSL|EPROTO|ECONNRESET/);
  expect(heard).toEqual([]);
});

test.each([
  [{ FOOTLIGHT_ROLE: 'web' }, 'FOOTLIGHT_ROLE=web needs DATABASE_URL'],
  [{ FOOTLIGHT_ROLE: 'media' }, 'FOOTLIGHT_NODE_ADDRESS is not set'],
  [{ FOOTLIGHT_NODE_ADDRESS: '10.0.0.5:4000' }, 'needs FOOTLIGHT_ROLE=media'],
  [{ FOOTLIGHT_ROLE: 'media', FOOTLIGHT_NODE_ADDRESS: '0.0.0.0:4000' }, 'ADDRESS is wrong'],
  [{ FOOTLIGHT_ROLE: 'media', FOOTLIGHT_NODE_ADDRESS: '10.0.0.5' }, 'ADDRESS is wrong'],
])('%o is refused before anything starts', (env, reason) => {
  expect(() => checkSettings(env, 'demo')).toThrow(reason);
});
