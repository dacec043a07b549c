import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { IDEMPOTENCY_HEADER, type Route } from '#protocol/route.ts';
import type { Bench } from './benchmark.ts';
import type { Person } from './real-site.ts';

/**
 * Gives a function that makes one call again and again, each time with a new idempotency key, on a
 * connection of its own. Node's HTTP client would take a fifth of the cores that it shares with the server.
 */
export async function openCaller(
  bench: Bench,
  url: URL,
  { headers }: Person,
  { method, body }: Pick<Route, 'method'> & { body: unknown },
): Promise<() => Promise<void>> {
  const text = JSON.stringify(body);
  const fields = {
    ...headers,
    host: url.host,
    'content-type': 'application/json',
    'content-length': Buffer.byteLength(text),
  };
  const head = [
    `${method} ${url.pathname} HTTP/1.1`,
    ...Object.entries(fields).map((field) => field.join(': ')),
  ].join('\r\n');

  const socket = connect({ host: url.hostname, port: Number(url.port), noDelay: true });
  bench.defer(() => socket.destroy());
  await once(socket, 'connect');

  let answer = '';
  let waiting: { resolve: () => void; reject: (error: Error) => void } | undefined;
  socket.on('error', (error) => waiting?.reject(error));
  socket.on('close', () => waiting?.reject(new Error('The server hung up.')));
  socket.on('data', (chunk: Buffer) => {
    answer += chunk.toString('latin1');
    const bodyAt = answer.indexOf('\r\n\r\n') + 4;
    const length = Number(/^content-length: (\d+)/im.exec(answer)?.[1]);
    if (bodyAt < 4 || answer.length < bodyAt + length) return;
    if (answer.startsWith('HTTP/1.1 200')) waiting?.resolve();
    else waiting?.reject(new Error(`${url.pathname} answered ${answer}`));
    answer = '';
  });

  return () =>
    new Promise((resolve, reject) => {
      waiting = { resolve, reject };
      socket.write(`${head}\r\n${IDEMPOTENCY_HEADER}: ${randomUUID()}\r\n\r\n${text}`);
    });
}
