import { once } from 'node:events';
import { connect } from 'node:net';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { startTestSite } from '#server/testing/site.ts';
import { broadcastOf, decodeHls, goLive, play } from '#server/testing/video.ts';
import { decodeAmf, encodeAmf } from './amf.ts';
import { createChunkReader, MESSAGE, writeChunks } from './chunks.ts';
import { listenForRtmp } from './listener.ts';

const SEED = 1935;
const HANDSHAKE = Buffer.concat([Buffer.of(3), Buffer.alloc(2 * 1536, 7)]);
const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const command = (...values) => writeChunks(MESSAGE.command, encodeAmf(...values));
const CONNECT = command('connect', 1, { app: 'live', type: 'nonprivate', tcUrl: 'nonsense' });
const opening = (key) => [
  HANDSHAKE,
  CONNECT,
  command('releaseStream', 2, null, key),
  command('FCPublish', 3, null, key),
  command('createStream', 4, null),
  command('publish', 5, null, key, 'live'),
];

/** A connection that records what the server says. */
async function dial(port) {
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  const closed = new Promise((resolve) => socket.once('close', resolve));
  const heard = [];
  const read = createChunkReader(
    () => 1e6,
    (message) => heard.push(message),
  );
  let skipped = 0;
  socket.on('data', (bytes) => {
    read(bytes.subarray(Math.max(0, HANDSHAKE.length - skipped)));
    skipped += bytes.length;
  });
  await once(socket, 'connect');
  const replies = () =>
    heard.filter(({ type }) => type === MESSAGE.command).map(({ payload }) => decodeAmf(payload));
  return {
    socket,
    closed,
    heard,
    replies,
    codes: () => replies().flatMap((values) => values[3]?.code ?? []),
    send: (...pieces) => socket.write(Buffer.concat(pieces)),
  };
}

async function listen(admitWithinMs = 60_000) {
  const seen = { media: [], ends: [], faults: [] };
  const publisher = {
    write: (message) => seen.media.push(message),
    end: (how) => seen.ends.push(how),
  };
  const admit = async (key, refuse) => (key === 'good' ? publisher : refuse('No.'));
  const { port, close } = await listenForRtmp(
    { host: '127.0.0.1', port: 0 },
    { admit, admitWithinMs, onFault: (error) => seen.faults.push(error) },
  );
  onTestFinished(close);
  return { ...seen, port };
}

async function publish(port, key = 'good') {
  const client = await dial(port);
  client.send(...opening(key));
  await expect.poll(client.codes, { interval: 5 }).toContain('NetStream.Publish.Start');
  return client;
}

describe('the chunk reader', () => {
  const body = Buffer.alloc(128, 1);
  const stream = Buffer.concat([
    // An absolute time, then a delta, then a header that repeats the delta.
    hex('04 000064 000001 08 01000000 aa  84 000014 bb  c4 cc'),
    // An extended time that the second chunk repeats, with another lane in between.
    hex('06 ffffff 000084 09 01000000 01000000'),
    body,
    hex('00 0a 000001 000001 08 01000000 dd  c6 01000000 02020202'),
    // An extended delta that the second chunk does not repeat.
    hex('46 ffffff 000084 09 01000000'),
    body,
    hex('c6 03030303'),
    // A larger chunk size, and a clock that wraps around.
    hex('02 000000 000004 01 00000000 00001000  06 ffffff 000084 09 01000000 ffffffff'),
    body,
    hex('04040404  46 000003 000001 09 ee'),
  ]);
  const expected = [
    [100, 1, 0xaa],
    [120, 1, 0xbb],
    [140, 1, 0xcc],
    [1, 1, 0xdd],
    [0x1000000, 132, 2],
    [0x2000000, 132, 3],
    [0xffffffff, 132, 4],
    [2, 1, 0xee],
  ];

  test('gives the same messages wherever the bytes are cut', () => {
    for (let size = 1; size <= stream.length; size++) {
      const messages = [];
      const read = createChunkReader(
        () => 1000,
        ({ timestampMs, payload }) => messages.push([timestampMs, payload.length, payload.at(-1)]),
      );
      for (let at = 0; at < stream.length; at += size) read(stream.subarray(at, at + size));
      expect(messages).toEqual(expected);
    }
  });
});

describe('the RTMP listener', () => {
  test("follows OBS's commands, acknowledges what it receives, and hears the goodbye", async () => {
    const server = await listen();
    const client = await publish(server.port);
    expect(client.replies().map(([name, id]) => [name, id])).toEqual([
      ['_result', 1],
      ['_result', 4],
      ['onStatus', 0],
    ]);

    const metadata = writeChunks(18, encodeAmf('@setDataFrame', 'onMetaData', { width: 1 }));
    const frame = writeChunks(MESSAGE.video, Buffer.alloc(1_000_000, 5));
    client.send(
      metadata,
      frame,
      frame,
      frame,
      command('FCUnpublish', 6, null, 'good'),
      command('deleteStream', 7, null, 1),
    );
    await expect.poll(() => server.ends).toEqual([true]);
    expect(server.media.map(({ payload }) => payload.length)).toEqual([1e6, 1e6, 1e6]);
    await client.closed;
    const acknowledgements = client.heard.filter(({ type }) => type === MESSAGE.acknowledgement);
    expect(acknowledgements.map(({ payload }) => payload.readUInt32BE() >= 2_500_000)).toEqual([
      true,
    ]);
  });

  test.each([
    ['a wrong key', opening('bad'), 'NetStream.Publish.BadName'],
    [
      'a request to play',
      [HANDSHAKE, CONNECT, command('play', 2, null, 'good')],
      'NetStream.Play.Failed',
    ],
  ])('refuses %s and hangs up', async (_name, pieces, code) => {
    const client = await dial((await listen()).port);
    client.send(...pieces);
    await client.closed;
    expect(client.codes().at(-1)).toBe(code);
  });

  test.each([
    ['HTTP', [Buffer.from('GET / HTTP/1.1\r\n\r\n')]],
    ['media before a key', [HANDSHAKE, CONNECT, writeChunks(MESSAGE.video, Buffer.alloc(9))]],
    ['a huge message', [HANDSHAKE, hex('03 000000 ffffff 14 00000000')]],
    ['a chunk size of zero', [HANDSHAKE, writeChunks(MESSAGE.chunkSize, Buffer.alloc(4))]],
    ['deep nesting', [HANDSHAKE, writeChunks(MESSAGE.command, hex('0a00000001'.repeat(5000)))]],
    ['endless talk', [HANDSHAKE, CONNECT, ...Array(5000).fill(command('createStream', 2, null))]],
  ])('closes a connection that sends %s', async (_name, pieces) => {
    const server = await listen(600_000);
    const client = await dial(server.port);
    client.send(...pieces);
    await client.closed;
    expect(server).toMatchObject({ media: [], faults: [] });
  });

  test('closes a connection that says nothing', async () => {
    const client = await dial((await listen(50)).port);
    await client.closed;
    expect(client.heard).toEqual([]);
  });

  test('lets an encoder in however many connections are idling', async () => {
    const server = await listen();
    const idlers = [];
    for (let count = 0; count < 40; count++) idlers.push(await dial(server.port));
    await publish(server.port);
    await expect.poll(() => idlers.filter(({ socket }) => socket.destroyed)).toHaveLength(9);
  });
});

test('any bytes, before or after a valid key, harm no other broadcast', async () => {
  const site = await startTestSite();
  onTestFinished(site.stop);
  const errors = [];
  site.platform.log.error = (...entry) => errors.push(entry);
  const [bystander, model] = [await site.model(), await site.model()];
  await goLive(bystander);
  const { stream_name } = await broadcastOf(bystander);
  const { obs } = await model.call(broadcastRoutes.settings, {});
  const port = Number(new URL(obs.server).port);

  const noise = fc.uint8Array({ maxLength: 300, size: 'max' }).map((bytes) => Buffer.from(bytes));
  const heads = ['', '1700000000', '1701000000', '17000000000142c00dffe1001067', 'af00', 'af01'];
  const message = fc
    .tuple(
      fc.constantFrom(...Object.values(MESSAGE), 9, 9, 9, 18),
      fc.constantFrom(...heads),
      noise,
    )
    .map(([type, head, rest]) => writeChunks(type, Buffer.concat([hex(head), rest])));
  const garbage = fc.array(fc.oneof(noise, { arbitrary: message, weight: 6 }), { maxLength: 12 });

  for (const [run, pieces] of fc.sample(garbage, { seed: SEED, numRuns: 400 }).entries()) {
    const isPublisher = run % 8 === 0;
    if (isPublisher) await model.call(broadcastRoutes.stop, { body: {} });
    const client = await (isPublisher ? publish(port, obs.stream_key) : dial(port));
    client.send(...(isPublisher ? [] : opening('bad').slice(0, run % 7)), ...pieces);
    client.socket.end();
    await client.closed;
  }

  expect(errors).toEqual([]);
  expect(await broadcastOf(bystander)).toMatchObject({ video_status: 'online', stream_name });
  expect(
    (await decodeHls((await play(bystander, bystander)).hls_url)).distinctPictures,
  ).toBeGreaterThan(20);
});
