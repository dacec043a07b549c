import { once } from 'node:events';
import { createServer } from 'node:net';
import { startApp, type App } from '#server/app.ts';
import { serveCommands } from '#server/platform/command-socket.ts';
import { lockDataFolder } from '#server/platform/data-folder.ts';
import { explainListenFailure } from '#server/platform/http/server.ts';
import type { PlatformOptions } from '#server/platform/index.ts';
import { platformSettings } from '#server/platform/platform-settings.ts';
import { kinds, OperatorError, readSettings, type Mode } from '#server/platform/settings.ts';
import { checkSettings } from '#server/settings.ts';
import type { Command, Invocation } from './command.ts';
import { runTask } from './database-commands.ts';

const flags = { port: { value: 'N', about: 'The web port. Default: 3000.' } };

/** Finds the usual mistakes at once, and not after the database has taken its time to open. */
async function checkedOptions(
  mode: Mode,
  { flags, dataPath }: Invocation,
): Promise<PlatformOptions> {
  const port = kinds.integer(1, 65535).safeParse(flags.port ?? '3000').data;
  if (port === undefined) throw new OperatorError('--port takes a number from 1 to 65535.');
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

async function announce({ platform }: App): Promise<void> {
  await serveCommands(platform, (request) => runTask(platform.db, request));
  for (const { effect, remedy } of platform.missingParts) console.warn(`Note: ${effect} ${remedy}`);
  console.log(`Footlight is ready at ${platform.url}`);
}

export const serverCommands: Command[] = [
  {
    name: 'demo',
    about: 'Runs the demo site, with test accounts, live test patterns and stand-in providers.',
    flags,
    async run(invocation) {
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
    },
  },
  {
    name: 'serve',
    about: 'Runs a real site, with the settings in the environment.',
    flags,
    async run(invocation) {
      const options = await checkedOptions('production', invocation);
      const stopped = stopSignal();
      const app = await startApp(options);
      await announce(app)
        .then(() => stopped)
        .finally(app.stop);
    },
  },
];
