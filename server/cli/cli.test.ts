import { createServer } from 'node:net';
import { join } from 'node:path';
import getPort from 'get-port';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import { connectClient } from '#server/platform/client.ts';
import { footlight } from '#server/testing/command.ts';
import { createStorage } from '#server/testing/databases.ts';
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
