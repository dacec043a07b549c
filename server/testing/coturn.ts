import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import getPort from 'get-port';
import { expect, onTestFinished } from 'vitest';
import { makeCertificate } from './certificate.ts';

const isListening = (port: number): Promise<boolean> => {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
};

/** Runs the documented configuration on loopback, for the length of the test. Gives its port. */
export async function startCoturn(secret: string): Promise<number> {
  const { cert, key } = await makeCertificate();
  const folder = dirname(cert);
  const port = await getPort();
  const config = (await readFile(new URL('../../deploy/turnserver.conf', import.meta.url), 'utf8'))
    .replace('=3478', `=${port}`)
    .replace('=5349', `=${await getPort()}`)
    .replace(/^cert=.*/m, `cert=${cert}`)
    .replace(/^pkey=.*/m, `pkey=${key}`)
    .replace('CHANGE-ME', secret)
    .replace('203.0.113.10', '127.0.0.1');
  await writeFile(join(folder, 'turn.conf'), config);
  const onLoopback = ['--listening-ip=127.0.0.1', '--relay-ip=127.0.0.1', '--allow-loopback-peers'];
  const inFolder = ['--pidfile=pid', '--db=db', '--log-file=stdout'];
  const server = spawn(
    'turnserver',
    ['-c', join(folder, 'turn.conf'), ...onLoopback, ...inFolder],
    {
      cwd: folder,
      stdio: 'ignore',
    },
  );
  const closed = once(server, 'close');
  onTestFinished(async () => {
    server.kill('SIGKILL');
    await closed;
  });
  await expect.poll(() => isListening(port)).toBe(true);
  return port;
}
