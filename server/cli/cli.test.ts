import { createServer } from 'node:net';
import { join } from 'node:path';
import getPort from 'get-port';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import { connectClient } from '#server/platform/client.ts';
import { footlight } from '#server/testing/command.ts';
import { createStorage, SOME_ENGINES } from '#server/testing/databases.ts';
import { ownMediaPorts } from '#server/testing/site.ts';

async function temporaryStorage() {
  const storage = await createStorage('embedded');
  onTestFinished(storage.remove);
  return storage;
}

describe('a mistake is named, with what to do', () => {
  test.each([
    [['dance'], /Unknown command 'dance'[^]*ledger verify/],
    [['demo', '--prot', '1'], /Unknown option '--prot'[^]*--port N/],
    [['demo', '--port', 'eighty'], /--port takes a number/],
    [['ledger', 'verify', '--data', '/nowhere/at/all'], /no database in \/nowhere\/at\/all/],
    [['tester', 'reset', '--data', '/nowhere/at/all'], /No demo is running/],
  ])('%j', async (args, message) => {
    expect(await footlight(args).ended).toEqual({
      code: 1,
      output: expect.stringMatching(message),
    });
  });

  test('every wrong setting at once, without its value', async () => {
    const env = {
      FOOTLIGHT_SECRET: 'hunter2',
      FOOTLIGHT_RATE_SPEND: 'lots',
      DATABASE_URL: 'mysql://x',
    };
    const { code, output } = await footlight(['serve'], env).ended;
    expect(code).toBe(1);
    for (const name of [...Object.keys(env), 'FOOTLIGHT_URL'])
      expect(output).toContain(`- ${name} is`);
    expect(output).not.toContain('hunter2');
  });

  test('a busy port', async () => {
    const port = await getPort();
    const squatter = createServer().listen(port, '127.0.0.1');
    onTestFinished(() => void squatter.close());
    const { code, output } = await footlight([
      'demo',
      '--port',
      port,
      '--data',
      (await temporaryStorage()).dataPath,
    ]).ended;
    expect([code, output]).toEqual([
      1,
      expect.stringMatching(`Port ${port} is already in use.*--port N`),
    ]);
  });
});

test('without ffmpeg the demo starts, and says what is off and how to turn it on', async () => {
  const { dataPath } = await temporaryStorage();
  const demo = footlight(['demo', '--port', await getPort(), '--data', dataPath], {
    FOOTLIGHT_FFMPEG: join(dataPath, 'absent'),
  });
  onTestFinished(() => (demo.process.kill(), demo.ended.then(() => {})));
  const client = await connectClient(await demo.ready());
  expect(demo.output()).toMatch(/Note: .*OBS.*ffmpeg/);
  const { missingParts } = await client.call(shellRoutes.siteConfig, { query: {} });
  expect(missingParts.map(({ part }) => part)).toEqual(['ffmpeg']);
});

test('an admin made by the command can log in to a production site', async () => {
  const { dataPath } = await temporaryStorage();
  const { output } = await footlight([
    'admin',
    'create',
    '--username',
    'boss',
    '--email',
    'boss@example.com',
    '--data',
    dataPath,
  ]).ended;
  const port = await getPort();
  const env = {
    FOOTLIGHT_URL: `http://127.0.0.1:${port}`,
    FOOTLIGHT_SECRET: 'abcdefghijklmnopqrstuvwxyz0123456789',
    ...(await ownMediaPorts()),
  };
  const site = footlight(['serve', '--port', port, '--data', dataPath], env);
  onTestFinished(() => (site.process.kill(), site.ended.then(() => {})));
  const client = await connectClient(await site.ready());
  expect((await client.logIn('boss', /password: (\S+)/.exec(output)[1])).user.isSuperAdmin).toBe(
    true,
  );
  await expect(client.logIn('demo_admin', DEMO_PASSWORD)).rejects.toMatchObject({
    code: 'wrong_credentials',
  });
});

describe.each(SOME_ENGINES)('a running demo on %s', (engine) => {
  let storage, demo, url;
  const run = (...args) => footlight([...args, '--data', storage.dataPath], storage.env).ended;
  const logIn = async (username) => (await connectClient(url)).logIn(username, DEMO_PASSWORD);

  beforeAll(async () => {
    storage = await createStorage(engine);
    demo = footlight(['demo', '--port', await getPort(), '--data', storage.dataPath], {
      ...storage.env,
      FOOTLIGHT_DEMO_ROOMS: '1',
    });
    url = await demo.ready();
  });
  afterAll(async () => {
    demo.process.kill('SIGKILL');
    await demo.ended;
    await storage.remove();
  });

  test('has its accounts and a live room', async () => {
    expect(await logIn('demo_member')).toMatchObject({
      tokens: 1000,
      user: { compliance_status: 'approved' },
    });
    expect(await logIn('demo_broke')).toMatchObject({
      tokens: 0,
      user: { ageVerification: { required: false } },
    });
    expect(await logIn('demo_unverified')).toMatchObject({
      user: { ageVerification: { required: true } },
    });
    expect(await (await fetch(`${url}/api/v1/chat/react/demo_live`)).json()).toMatchObject({
      chat: { status: 'online' },
    });
  });

  test('refuses a second process on its folder, by name', async () => {
    const { code, output } = await run('demo', '--port', await getPort());
    expect(code).toBe(1);
    expect(output).toContain(
      `${storage.dataPath} is already in use by another Footlight (process ${demo.process.pid}`,
    );
  });

  test('verifies its ledger for the command', async () => {
    expect(await run('ledger', 'verify')).toEqual({
      code: 0,
      output: expect.stringMatching(/balances. Transfers checked: [1-9]/),
    });
  });

  test("obeys the tester's commands, and forgets everything on a reset", async () => {
    const client = await connectClient(url);
    const body = {
      username: 'tester1',
      email: 'tester1@example.com',
      password: DEMO_PASSWORD,
      birth_date: '1990-01-01',
    };
    await client.call(accountRoutes.register, { body });
    await expect
      .poll(async () => (await run('tester', 'mail', body.email)).output)
      .toContain('/email/confirm?token=');

    await run('tester', 'location', 'us-fl');
    expect((await client.identity()).user.geo).toMatchObject({ isoCode: 'US', state: 'FL' });
    expect(await run('tester', 'provider', 'ccbill', 'maybe')).toEqual({
      code: 1,
      output: expect.stringContaining('expected one of'),
    });
    await run('tester', 'clock', '31d');
    expect((await client.identity()).user.type).toBe('guest');

    expect((await run('tester', 'reset')).output).toContain('(0 seconds ahead)');
    await expect(logIn('tester1')).rejects.toMatchObject({ code: 'wrong_credentials' });
    expect((await logIn('demo_member')).tokens).toBe(1000);
  });

  test('stops cleanly on SIGTERM, and its ledger then verifies without it', async () => {
    demo.process.kill('SIGTERM');
    expect((await demo.ended).code).toBe(0);
    expect((await run('ledger', 'verify')).code).toBe(0);
  });
});
