import getPort from 'get-port';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { connectClient } from '#server/platform/client.ts';
import { footlight } from '#server/testing/command.ts';
import { createStorage, SOME_ENGINES } from '#server/testing/databases.ts';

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
