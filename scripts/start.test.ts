import { spawn } from 'node:child_process';
import { once } from 'node:events';
import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { PROJECT_ROOT } from '#server/platform/build.ts';
import { lockDataFolder } from '#server/platform/data-folder.ts';
import { createStorage } from '#server/testing/databases.ts';

test('npm start serves the site and the studio, and SIGTERM to npm stops it cleanly', async () => {
  const { dataPath, remove } = await createStorage('embedded');
  onTestFinished(remove);
  const port = await getPort();
  const npm = spawn('npm', ['start', '--', '--port', `${port}`, '--data', dataPath], {
    cwd: PROJECT_ROOT,
    // Vitest's NODE_ENV would make set-up build a development client.
    env: { ...process.env, NODE_ENV: undefined, DATABASE_URL: '', FOOTLIGHT_DEMO_ROOMS: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void npm.kill());
  let output = '';
  npm.stdout.on('data', (chunk) => (output += chunk));
  const url = `http://localhost:${port}`;
  await expect.poll(() => output, { timeout: 240_000 }).toContain(`Footlight is ready at ${url}`);

  for (const path of ['/', '/demo_live', '/statecharts']) {
    expect(await (await fetch(url + path)).text(), path).toContain('<script');
  }

  npm.kill('SIGTERM');
  expect(await once(npm, 'exit')).toEqual([0, null]);
  lockDataFolder(dataPath).release();
}, 300_000);
