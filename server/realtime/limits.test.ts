import { connect } from 'node:net';
import fc from 'fast-check';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { lobbyEvents, socketEvents } from '#protocol/realtime/events.ts';
import { lobbyRequests, socketRequests } from '#protocol/realtime/requests.ts';
import { channels } from '../platform/outbox.ts';
import { startTestSite } from '../testing/site.ts';
import { joinLobby, openSocket } from '../testing/socket.ts';

async function expectAlive(socket) {
  socket.send(socketRequests.ping);
  expect(await socket.next(socketEvents.pong)).toEqual({});
}

const cutCount = async (site, cause) =>
  (await site.platform.metrics.getSingleMetric('footlight_sockets_cut_total').get()).values.find(
    ({ labels }) => labels.cause === cause,
  )?.value ?? 0;

describe('a misbehaving socket', () => {
  let site, bystander, socket, member;
  beforeAll(async () => {
    site = await startTestSite({
      env: { FOOTLIGHT_RATE_FRAMES: '300/600', FOOTLIGHT_SOCKET_BACKLOG_KB: '256' },
    });
    member = await site.member();
    bystander = await joinLobby(site, await site.member());
  });
  afterEach(() => expectAlive(bystander));
  afterAll(() => site.stop());

  it.each([
    ['not json', 'bad_frame'],
    ['{"a":1}', 'bad_frame'],
    ['[7,{},0,[]]', 'bad_frame'],
    ['["v3.lobby.discover","text"]', 'bad_frame'],
    [Buffer.from('["v3.ping"]'), 'bad_frame'],
    ['["constructor",{}]', 'unknown_event'],
    ['["v3.chat.message",{"message":"wrong socket"}]', 'unknown_event'],
    ['["v3.lobby.discover",{"room":5}]', 'invalid_request'],
    ['["v3.lobby.discover",{"room":"a\\u0000b"}]', 'invalid_request'],
    ['["v3.lobby.status_update.start",{"cursor":-1}]', 'invalid_request'],
  ])('is told why %s is refused, and stays open', async (frame, errorType) => {
    socket = await joinLobby(site, member);
    socket.ws.send(frame);
    expect(await socket.next(socketEvents.refused)).toMatchObject({ errorType });
    await expectAlive(socket);
  });

  it('is hung up on if it asks to upgrade before an earlier request is answered', async () => {
    const line = connect(site.platform.port, '127.0.0.1').resume();
    line.write(
      'GET /readyz HTTP/1.1\r\nHost: localhost\r\n\r\n' +
        'GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n',
    );
    await expect.poll(() => line.closed).toBe(true);
  });

  it('survives any payload for any event', async () => {
    const names = [...Object.values(lobbyRequests), ...Object.values(socketRequests)].map(
      ({ name }) => name,
    );
    const keys = fc.constantFrom(
      'room',
      'cursor',
      'cursors',
      'token',
      'hidden',
      'username',
      'message',
      'client_id',
    );
    const frames = fc.tuple(
      fc.constantFrom(...names),
      fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 })),
    );
    socket = await joinLobby(site, member);
    for (const frame of fc.sample(frames, { seed: 3, numRuns: 250 }))
      socket.ws.send(JSON.stringify(frame));
    socket.send({ name: 'last' });
    expect(await socket.next(socketEvents.refused, ({ event }) => event === 'last')).toMatchObject({
      errorType: 'unknown_event',
    });
  });

  it('is closed for a frame over 64 kB', async () => {
    socket = await joinLobby(site, member);
    const frameOf = (bytes) => '["v3.ping",{}]'.padEnd(bytes);
    socket.ws.send(frameOf(64 * 1024));
    await socket.next(socketEvents.pong);
    socket.ws.send(frameOf(64 * 1024 + 1));
    expect(await socket.closed).toBe(1009);
  });

  it('is closed for too many frames, and told the limit', async () => {
    socket = await joinLobby(site, member);
    for (let sent = 0; sent < 400; sent++) socket.send(socketRequests.ping);
    expect(await socket.closed).toBe(1008);
    expect(socket.all(socketEvents.pong)).toHaveLength(299);
    expect(socket.all(socketEvents.refused)).toMatchObject([
      { error: expect.stringContaining('300 frames in 600 seconds') },
    ]);
  });

  it('is dropped when it stops reading', async () => {
    const reader = await site.member();
    socket = await joinLobby(site, reader);
    socket.ws.pause();
    const { db, outbox } = site.platform;
    const message = 'x'.repeat(1_000_000);
    // The operating system takes some megabytes before anything waits in the server.
    for (let sent = 0; sent < 100 && (await cutCount(site, 'slow_reader')) === 0; sent++) {
      await db.transaction(async (tx) =>
        outbox.publish(tx, channels.user(reader.user.id), lobbyEvents.toUser, { message }),
      );
    }
    expect(await cutCount(site, 'slow_reader')).toBe(1);
    socket.ws.resume();
    expect(await socket.closed).toBe(1006);
  });

  it("is refused from another site's page, but not from ours", async () => {
    await expect(
      openSocket(`${site.url}/ws`, { origin: 'https://elsewhere.example' }),
    ).rejects.toThrow('403');
    await expectAlive(await openSocket(`${site.url}/ws`, { origin: site.url }));
  });

  it('is refused without an upgrade, or at an address that has no socket', async () => {
    expect(await (await fetch(`${site.url}/ws`)).json()).toMatchObject({
      errorType: 'upgrade_required',
    });
    await expect(openSocket(`${site.url}/api/v1/nothing`)).rejects.toThrow('404');
    socket = await openSocket(`${site.url}/ws/room/a%00b`);
    socket.send(socketRequests.authorize);
    expect(await socket.next(socketEvents.authorizeFailed)).toMatchObject({
      errorType: 'room_not_found',
    });
  });
});

describe('the number and age of sockets', () => {
  let site;
  afterEach(() => site.stop());

  it('are limited per address and in all, counting the address that a trusted proxy gives', async () => {
    const env = {
      FOOTLIGHT_MAX_SOCKETS_PER_ADDRESS: '2',
      FOOTLIGHT_MAX_SOCKETS: '3',
      FOOTLIGHT_TRUSTED_PROXIES: '127.0.0.1',
      FOOTLIGHT_SOCKET_AUTHORIZE_SECONDS: '600',
    };
    site = await startTestSite({ env });
    const from = (address) =>
      openSocket(`${site.url}/ws`, { headers: { 'x-forwarded-for': address } });
    const first = await from('192.0.2.1');
    await from('192.0.2.1');
    await expect(from('192.0.2.1')).rejects.toThrow('429');
    await from('192.0.2.2');
    await expect(from('192.0.2.3')).rejects.toThrow('429');
    await first.close();
    await expect.poll(() => from('192.0.2.1').then(Boolean, () => false)).toBe(true);
  });

  it('do not include one that never authorizes', async () => {
    site = await startTestSite({ env: { FOOTLIGHT_SOCKET_AUTHORIZE_SECONDS: '1' } });
    expect(await (await openSocket(`${site.url}/ws`)).closed).toBe(4408);
  });

  it('do not include one that stops answering pings', async () => {
    site = await startTestSite({
      env: { FOOTLIGHT_SOCKET_HEARTBEAT_SECONDS: '1', FOOTLIGHT_SOCKET_AUTHORIZE_SECONDS: '600' },
    });
    const dead = await openSocket(`${site.url}/ws`, { autoPong: false });
    expect(await dead.closed).toBe(1006);
    expect(await cutCount(site, 'dead_peer')).toBe(1);
  });

  it('can be dropped by a tester, and kept out for a while', async () => {
    site = await startTestSite();
    const socket = await joinLobby(site, await site.guest());
    site.realtime.dropSockets(600);
    expect(await socket.closed).toBe(1006);
    await expect(openSocket(`${site.url}/ws`)).rejects.toThrow('503');
    await site.advance(600_000);
    await expectAlive(await openSocket(`${site.url}/ws`));
  });
});

describe('one address', () => {
  it('has one budget for all its sockets, and is one guest without a token', async () => {
    const site = await startTestSite({ env: { FOOTLIGHT_RATE_SOCKET_WORK: '4/600' } });
    onTestFinished(site.stop);
    const url = `${site.url.replace('http', 'ws')}/ws`;
    const sockets = [await openSocket(url), await openSocket(url)];
    const names = new Set();
    for (const socket of sockets) {
      socket.send(socketRequests.authorize, {});
      names.add((await socket.next(socketEvents.authorized)).user.username);
    }
    expect(names.size).toBe(1);

    sockets[0].send(lobbyRequests.discover, { room: 'anyone' });
    expect(await sockets[0].next(socketEvents.refused)).toMatchObject({
      errorType: 'too_many_requests',
    });
    await expectAlive(sockets[0]);
    await expect(openSocket(url)).rejects.toThrow(/429/);
  });
});
