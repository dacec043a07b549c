import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeNow } from './write-now.ts';

async function line() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const reader = connect(server.address().port, '127.0.0.1');
  const [writer] = await once(server, 'connection');
  onTestFinished(() => {
    for (const socket of [reader, writer]) socket.destroy();
    server.close();
  });
  return { reader, writer };
}

test('bytes arrive whole and in order, also past what the kernel takes at once', async () => {
  const { reader, writer } = await line();
  const queued = vi.spyOn(writer, 'write');
  const chunks = [100, 20_000_000, 100, 70_000].map((size) => randomBytes(size));
  for (const chunk of chunks) writeNow(writer, chunk);
  // The first went straight out, and the second in part.
  expect(queued.mock.calls[0][0].length).toBeLessThan(chunks[1].length);
  expect(queued).toHaveBeenCalledTimes(3);
  writer.end();
  expect((await buffer(reader)).equals(Buffer.concat(chunks))).toBe(true);
});

test('a broken line is reported by its socket, and never thrown', async () => {
  const { reader, writer } = await line();
  const closed = new Promise((resolve) => writer.on('error', () => {}).on('close', resolve));
  reader.resetAndDestroy();
  for (let n = 0; n < 3; n++) writeNow(writer, Buffer.from('late'));
  expect(await closed).toBe(true);
  expect(() => writeNow(writer, Buffer.from('later'))).not.toThrow();
});
