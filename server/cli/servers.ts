import { once } from 'node:events';
import { createServer } from 'node:net';
import { startApp, type App } from '#server/app.ts';
import { serveCommands } from '#server/platform/command-socket.ts';
import { lockDataFolder } from '#server/platform/data-folder.ts';
import { explainListenFailure } from '#server/platform/http/server.ts';
import type { PlatformOptions } from '#server/platform/index.ts';
import { platformSettings } from '#server/platform/platform-settings.ts';
import { readSettings, type Mode } from '#server/platform/settings.ts';
import { checkSettings } from '#server/settings.ts';
import { portOf, type Invocation } from './command.ts';
import { runTask } from './tasks.ts';

/** Finds the usual mistakes at once, and not after the database has taken its time to open. */
async function checkedOptions(mode: Mode, invocation: Invocation): Promise<PlatformOptions> {
  const { dataPath } = invocation;
  const port = portOf(invocation);
  checkSettings(process.env, mode);
  lockDataFolder(dataPath).release();

  const probe = createServer().listen(port, readSettings(platformSettings, process.env, mode).host);
  await once(probe, 'listening').catch((error: unknown) => {
    throw explainListenFailure(error, port, '--port N');
  });
  await once(probe.close(), 'close');
  return { mode, port, dataPath, env: process.env };
}

/** Resolves on the first request to stop. Later ones are ignored, as npm passes Ctrl-C on too. */
function stopSignal(): Promise<'stop'> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve('stop'));
  });
}

async function announce({ platform }: App, guidance: string[] = []): Promise<void> {
  await serveCommands(platform, (request) => runTask(platform.db, request));
  for (const { effect, remedy } of platform.missingParts) console.warn(`Note: ${effect} ${remedy}`);
  console.log([`Footlight is ready at ${platform.url}`, ...guidance].join('\n'));
}

export async function runDemo(invocation: Invocation): Promise<void> {
  const options = await checkedOptions('demo', invocation);
  const { startDemo, eraseDemo } = await import('#server/demo/index.ts');
  const stopped = stopSignal();
  for (;;) {
    const demo = await startDemo(options);
    const ended = Promise.race([stopped, demo.resetRequested]);
    try {
      if ((await Promise.race([ended, demo.roomsLive])) === undefined) await announce(demo.app);
      await ended;
    } finally {
      await demo.stop();
    }
    if ((await ended) === 'stop') return;
    await eraseDemo(options);
  }
}

export async function runSite(invocation: Invocation): Promise<void> {
  const options = await checkedOptions('production', invocation);
  const stopped = stopSignal();
  const app = await startApp(options);
  await app.opening
    .guidance()
    .then((guidance) => announce(app, guidance))
    .then(() => stopped)
    .finally(app.stop);
}
