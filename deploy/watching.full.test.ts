import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { connectClient } from '#server/platform/client.ts';
import { footlight } from '#server/testing/command.ts';
import { createStorage } from '#server/testing/databases.ts';
import { ownMediaPorts, startTestSite, TEST_PASSWORD } from '#server/testing/site.ts';
import { startValkey } from '#server/testing/valkey.ts';
import { goLive } from '#server/testing/video.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';

const ALERTS = join(import.meta.dirname, 'alerts.yml');

test('Prometheus accepts the sample alerts, and the site has every metric that they read', async () => {
  const { stdout } = await promisify(execFile)('promtool', ['check', 'rules', ALERTS]);
  expect(stdout).toContain('SUCCESS');

  const valkey = await startValkey();
  onTestFinished(valkey.kill);
  const token = 'a-token-for-the-metrics';
  const site = await startTestSite({
    engine: 'postgres',
    env: {
      FOOTLIGHT_ROLE: 'web',
      VALKEY_URL: valkey.url,
      FOOTLIGHT_METRICS_TOKEN: token,
      FOOTLIGHT_LOG_LEVEL: 'silent',
    },
  });
  onTestFinished(site.stop);
  await site.platform.jobs.every(60_000, 'doomed', () => Promise.reject(new Error('no'))).run();
  await site.guest();
  const headers = { authorization: `Bearer ${token}` };
  const metrics = await (await fetch(`${site.url}/metrics`, { headers })).text();

  for (const name of readFileSync(ALERTS, 'utf8').match(/\b(footlight|nodejs)_\w+/g))
    expect(metrics).toContain(name);
  expect(metrics).toContain('footlight_job_failures_total{task="doomed"} 1');
  // A series that first appears at 1 shows no increase.
  expect(metrics).toContain('footlight_biller_notices_total{outcome="refused"} 0');
});

test('the log is JSON and holds no secret, even when services refuse the site', async () => {
  const storage = await createStorage('postgres');
  onTestFinished(storage.remove);
  const seeder = await startTestSite({ storage, mode: 'production' });
  const { user } = await seeder.model();
  await seeder.stop();
  const valkey = await startValkey();
  onTestFinished(valkey.kill);

  const port = await getPort();
  const secret = 'a secret for this test, and nowhere else';
  const server = footlight(['serve', '--port', port, '--data', storage.dataPath], {
    ...storage.env,
    ...(await ownMediaPorts()),
    FOOTLIGHT_URL: `http://127.0.0.1:${port}`,
    FOOTLIGHT_SECRET: secret,
    FOOTLIGHT_MEDIA_HOST: '127.0.0.1',
    FOOTLIGHT_LOG_LEVEL: 'debug',
    FOOTLIGHT_SMTP_URL: `smtp://site:mail-password@127.0.0.1:${await getPort()}`,
    VALKEY_URL: valkey.url.replace('//', '//nobody:valkey-password@'),
  });
  onTestFinished(() => void server.process.kill('SIGKILL'));
  const model = await connectClient(await server.ready());
  await expect(model.logIn(user.username, 'a-mistyped-password')).rejects.toThrow();
  await model.logIn(user.username, TEST_PASSWORD);
  await goLive(model);
  await model.call(accountRoutes.forgotPassword, { body: { email: user.email } });
  await expect.poll(server.output).toMatch(/WRONGPASS[^]*ECONNREFUSED/);

  const { obs } = await model.call(broadcastRoutes.settings, {});
  const passwords = [TEST_PASSWORD, 'a-mistyped-password', 'mail-password', 'valkey-password'];
  for (const hidden of [
    secret,
    obs.stream_key,
    user.email,
    ...passwords,
    ...model.cookies.values(),
  ])
    expect(server.output()).not.toContain(hidden);
  // What is said once at the start is for a person, and ends with a link for the admin.
  const greeting = /^Footlight is ready at [^]*?^(An admin goes on|Create the first admin).*\n/m;
  const lines = server.output().replace(greeting, '').trim().split('\n');
  for (const line of lines.filter((one) => !one.startsWith('Note:')))
    expect(JSON.parse(line)).toHaveProperty('level');
});
