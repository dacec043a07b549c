import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import getPort from 'get-port';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { PROJECT_ROOT } from '#server/platform/build.ts';
import { ownMediaPorts } from '#server/testing/site.ts';

const run = promisify(execFile);
const scratch = mkdtempSync(join(tmpdir(), 'footlight-install-'));
afterAll(() => rmSync(scratch, { recursive: true }));

async function packed() {
  const flags = ['pack', '--silent', '--pack-destination', scratch];
  return join(scratch, (await run('npm', flags, { cwd: PROJECT_ROOT })).stdout.trim());
}

/** Runs the installed command until it is ready, and gives what fetches from it. */
async function start(cwd, command, env = {}) {
  const port = await getPort();
  const url = `http://127.0.0.1:${port}`;
  const flags = [command, '--port', String(port), '--data', command];
  const server = spawn('node_modules/.bin/footlight', flags, {
    cwd,
    env: { ...process.env, NODE_ENV: undefined, FOOTLIGHT_URL: url, ...env },
  });
  const ended = once(server, 'close');
  const stop = () => (server.kill('SIGTERM'), ended);
  onTestFinished(stop);
  let output = '';
  await new Promise((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr])
      stream.on('data', (chunk) => (output += chunk).includes('is ready at') && resolve());
    void ended.then(() => reject(new Error(output)));
  });
  return { output, stop, text: async (path) => (await fetch(url + path)).text() };
}

test.each([
  ['a tarball', packed],
  // This is the last commit, without what has changed since.
  ['a git address', () => `git+${pathToFileURL(PROJECT_ROOT).href}`],
])(
  'installed from %s, the demo and a real site run',
  { timeout: 900_000 },
  async (name, source) => {
    const cwd = join(scratch, name);
    mkdirSync(cwd);
    writeFileSync(join(cwd, 'package.json'), '{}');
    const flags = ['--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund'];
    await run('npm', ['install', ...flags, await source()], { cwd });
    const { stdout } = await run('node_modules/.bin/footlight', ['setup'], {
      cwd,
      env: { ...process.env, NODE_ENV: undefined },
    });
    expect(stdout).toContain('Media worker: It runs.');

    const site = await start(cwd, 'serve', {
      FOOTLIGHT_SECRET: 'a secret for this test, and nowhere else',
      FOOTLIGHT_MEDIA_HOST: '127.0.0.1',
      ...(await ownMediaPorts()),
    });
    // The user that serves may not be able to write where the package is.
    expect(site.output).not.toContain('Set-up:');
    const [styles] = /\/assets\/[^"]+\.css/.exec(await site.text('/'));
    expect(await site.text(styles)).toContain('.rounded-card');
    expect(await site.stop()).toEqual([0, null]);

    const demo = await start(cwd, 'demo', { FOOTLIGHT_DEMO_ROOMS: '1' });
    expect(demo.output).not.toContain('Note:');
    expect(await demo.text('/statecharts/')).toContain('roomSocket');
  },
);
