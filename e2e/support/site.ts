import getPort from 'get-port';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { connectClient } from '#server/platform/client.ts';
import { footlight } from '#server/testing/command.ts';
import { createStorage } from '#server/testing/databases.ts';

/** Runs the real `footlight demo` command on a port and a data folder of its own. */
export async function startDemoSite(env: Record<string, string> = {}) {
  const storage = await createStorage('embedded');
  const server = footlight(['demo', '--port', await getPort(), '--data', storage.dataPath], {
    FOOTLIGHT_DEMO_ROOMS: '1',
    ...env,
  });
  const url = await server.ready();

  return {
    url,
    dataPath: storage.dataPath,
    /** What the server has printed. */
    log: server.output,
    /** A typed HTTP client: a guest, or logged in as one of the demo's accounts. */
    async client(username?: string) {
      const client = await connectClient(url);
      if (username) await client.logIn(username, DEMO_PASSWORD);
      return client;
    },
    async stop() {
      server.process.kill('SIGTERM');
      const { code, output } = await server.ended;
      await storage.remove();
      if (code !== 0) throw new Error(`The demo ended with code ${code}:\n${output}`);
    },
  };
}

export type DemoSite = Awaited<ReturnType<typeof startDemoSite>>;
