import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { Platform } from './index.ts';

export interface CommandResult {
  isSuccess: boolean;
  output: string;
}

/** The shortest limit on a socket's path among the systems that Node runs on. */
const MAX_SOCKET_PATH_BYTES = 100;

function socketPath({ folder, nodeId, lifecycle }: Platform): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\footlight-${nodeId}`;
  const inFolder = join(folder.path, 'commands.sock');
  if (Buffer.byteLength(inFolder) <= MAX_SOCKET_PATH_BYTES) {
    // We hold the folder's lock, so a socket that is still there was left by a crash.
    rmSync(inFolder, { force: true });
    return inFolder;
  }
  const elsewhere = mkdtempSync(join(tmpdir(), 'footlight-'));
  lifecycle.onStop(() => rmSync(elsewhere, { recursive: true }));
  return join(elsewhere, 'commands.sock');
}

/**
 * Lets the `footlight` command work beside a running server, which holds the embedded database
 * alone. Only the user who owns the data folder can connect.
 */
export async function serveCommands(
  platform: Platform,
  run: (request: unknown) => Promise<CommandResult>,
): Promise<void> {
  const path = socketPath(platform);
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    const chunks: Buffer[] = [];
    socket.on('error', () => socket.destroy());
    socket.on('data', (chunk: Buffer) => chunks.push(chunk));
    socket.on('end', () => {
      void Promise.resolve()
        .then(() => run(JSON.parse(Buffer.concat(chunks).toString())))
        .catch((error: Error): CommandResult => ({ isSuccess: false, output: error.message }))
        .then((result) => socket.end(JSON.stringify(result)));
    });
  });
  await once(server.listen(path), 'listening');
  if (process.platform !== 'win32') chmodSync(path, 0o600);
  platform.lifecycle.onStop(() => server.close());
  platform.folder.announce({ url: platform.url, commandSocket: path });
}

export async function sendCommand(path: string, request: unknown): Promise<CommandResult> {
  return (await json(connect(path).end(JSON.stringify(request)))) as CommandResult;
}
