import { once } from 'node:events';
import { chmod, stat } from 'node:fs/promises';
import { createServer } from 'node:net';
import getPort from 'get-port';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startMailCatcher } from '#server/demo/mail-catcher.ts';
import { createStorage, ENGINES } from '#server/testing/databases.ts';
import { startTestSite } from '#server/testing/site.ts';
import { topic } from './bus.ts';
import { MINUTE } from './clock.ts';
import { embeddedFolder } from './db/open.ts';
import { createRandom } from './random.ts';
import { createSigner } from './signer.ts';
import * as z from 'zod/mini';

async function start(options) {
  const site = await startTestSite(options);
  onTestFinished(site.stop);
  return site;
}

describe.each(ENGINES)('the platform on %s', (engine) => {
  test('mail outlasts an outage of the mail server, and a rolled-back mail is never sent', async () => {
    const port = await getPort();
    const site = await start({ engine, env: { FOOTLIGHT_SMTP_URL: `smtp://127.0.0.1:${port}` } });
    const { db, mailer, jobs } = site.platform;
    const mail = (subject) => ({ to: 'a@example.com', subject, text: 'Héllo' });
    await db.transaction((tx) => mailer.send(tx, mail('kept')));
    const rolledBack = db.transaction((tx) =>
      mailer.send(tx, mail('lost')).then(() => Promise.reject(new Error('no'))),
    );
    await expect(rolledBack).rejects.toThrow('no');
    await jobs.runAll();

    const catcher = await startMailCatcher(port);
    onTestFinished(catcher.close);
    await site.advance(2 * MINUTE);
    await site.advance(10 * MINUTE);
    expect(catcher.mails).toMatchObject([
      { subject: 'kept', text: expect.stringContaining('Héllo') },
    ]);
  });

  test('uses that come together are counted one by one, whatever their keys hold', async () => {
    const { limiter } = (await start({ engine })).platform;
    const keys = ['a', 'b', 'a', '\0\ud800', 'a', 'b', 'a'];
    const taken = await Promise.allSettled(
      keys.map((key) => limiter.take(key, { count: 2, seconds: 60 })),
    );
    expect(taken.map(({ status }) => status === 'fulfilled')).toEqual([
      true,
      true,
      true,
      true,
      false,
      true,
      false,
    ]);
  });

  test('production refuses the data of a demo', async () => {
    const storage = await createStorage(engine);
    onTestFinished(storage.remove);
    await (await startTestSite({ storage })).stop();
    await expect(startTestSite({ storage, mode: 'production' })).rejects.toThrow(/holds demo data/);
  });

  if (engine === 'postgres') {
    test('two processes share the bus and the rate limits', async () => {
      const one = await start({ engine });
      const two = await start({ engine: 'embedded', env: one.storage.env });
      const heard = [];
      const greeting = topic('greeting');
      for (const site of [one, two])
        site.platform.bus.subscribe(greeting, (text) => heard.push(text));
      one.platform.bus.publish(greeting, 'hello');
      await expect.poll(() => heard).toEqual(['hello', 'hello']);

      const long = Array.from({ length: 30 }, (_, n) => `${n}\n`.padEnd(500, 'é'));
      for (const text of long) one.platform.bus.publish(greeting, text);
      await expect.poll(() => heard.slice(2)).toEqual([...long, ...long]);

      const rate = { count: 1, seconds: 600 };
      await one.platform.limiter.take('shared', rate);
      await expect(two.platform.limiter.take('shared', rate)).rejects.toMatchObject({
        code: 'too_many_requests',
      });
    });
  }
});

test('stopping does not wait for the whole mail queue', async () => {
  const calls = [];
  const slowServer = createServer((socket) => calls.push(socket)).listen(0, '127.0.0.1');
  await once(slowServer, 'listening');
  onTestFinished(() => void slowServer.close());
  const FOOTLIGHT_SMTP_URL = `smtp://127.0.0.1:${slowServer.address().port}`;
  const site = await start({ env: { FOOTLIGHT_SMTP_URL } });
  const { db, mailer, jobs } = site.platform;
  await db.transaction(async (tx) => {
    for (const subject of ['one', 'two', 'three'])
      await mailer.send(tx, { to: 'a@example.com', subject, text: '' });
  });
  await expect.poll(() => calls.length).toBe(1);

  const stopped = jobs.stop();
  const turnAway = (socket) => socket.end('421 Try again later\r\n');
  slowServer.on('connection', turnAway);
  turnAway(calls[0]);
  await stopped;
  const queue = await db.root.selectFrom('mail_queue').select('attempts').orderBy('id').execute();
  expect(queue.map(({ attempts }) => attempts)).toEqual([1, 0, 0]);
});

test("the embedded database is closed to the machine's other users, whatever the data folder is", async () => {
  const storage = await createStorage('embedded');
  onTestFinished(storage.remove);
  const database = embeddedFolder(storage.dataPath);
  for (const folder of [storage.dataPath, database]) await chmod(folder, 0o755);
  await (await startTestSite({ storage })).stop();
  expect((await stat(database)).mode & 0o777).toBe(0o700);
});

test('a start that fails on a busy port lets go of the data folder', async () => {
  const storage = await createStorage('embedded');
  onTestFinished(storage.remove);
  const port = await getPort();
  const squatter = createServer().listen(port, '127.0.0.1');
  onTestFinished(() => void squatter.close());
  await expect(startTestSite({ storage, port })).rejects.toThrow(`Port ${port} is already in use`);
  await (await startTestSite({ storage })).stop();
});

test('a sealed value opens only unchanged, for its purpose and with its secret', () => {
  const signer = createSigner('one');
  const token = signer.seal('door', 7);
  expect(signer.open('door', token, z.number())).toBe(7);
  expect(signer.open('window', token, z.number())).toBeUndefined();
  expect(signer.open('door', `OA.${token.split('.')[1]}`, z.number())).toBeUndefined();
  expect(signer.open('door', 'rubbish', z.number())).toBeUndefined();
  expect(createSigner('two').open('door', token, z.number())).toBeUndefined();
});

test('a seed repeats draws, but never tokens', () => {
  const random = createRandom();
  const run = () => {
    random.seed('abc');
    return { draws: Array.from({ length: 8 }, () => random.below(1000)), token: random.token() };
  };
  const [first, second] = [run(), run()];
  expect(second.draws).toEqual(first.draws);
  expect(new Set(first.draws).size).toBeGreaterThan(1);
  expect(second.token).not.toBe(first.token);
});
