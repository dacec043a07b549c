import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { accountEvents } from '#protocol/account/events.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { roomEvents, roomRequests } from '#protocol/room/events.ts';
import { MINUTE } from '../platform/clock.ts';
import { ENGINES, startTestSite } from '../testing/site.ts';
import { joinLobby, joinRoom } from '../testing/socket.ts';

const countOn = (socket) => expect.poll(() => socket.all(roomEvents.userCount).at(-1)?.user_count);

// Two processes cannot share the embedded engine. `npm test` always includes PostgreSQL.
describe.runIf(ENGINES.includes('postgres'))('two servers on one PostgreSQL', () => {
  let first, second, dataPath;
  beforeAll(async () => {
    const env = { FOOTLIGHT_PRESENCE_MS: '20' };
    first = await startTestSite({ engine: 'postgres', env });
    dataPath = await mkdtemp(join(tmpdir(), 'footlight-'));
    second = await startTestSite({ storage: { ...first.storage, dataPath }, env });
  });
  afterAll(async () => {
    await second.stop();
    await first.stop();
    await rm(dataPath, { recursive: true });
  });

  it('give everyone the same lines in the same order, and replay for each other', async () => {
    const room = (await first.model()).user.username;
    const sockets = [];
    for (const site of [first, second, first, second])
      sockets.push(await joinRoom(site, await first.member(), room));
    sockets.forEach((socket, s) => {
      for (let n = 0; n < 25; n++) socket.send(roomRequests.message, { message: `${s}:${n}` });
    });
    for (const socket of sockets)
      await expect.poll(() => socket.all(roomEvents.message).length).toBe(100);
    const lines = sockets[0].all(roomEvents.message);
    expect(lines.map(({ seq }) => seq)).toEqual(lines.map((_, n) => n + 1));
    for (const socket of sockets) expect(socket.all(roomEvents.message)).toEqual(lines);

    const moved = await joinRoom(second, await first.guest(), room, { cursors: { room: 60 } });
    expect(moved.all(roomEvents.message)).toEqual(lines.slice(60));
  });

  it('cut a socket on one when its login ends on the other', async () => {
    const [model, member] = [await first.model(), await first.member()];
    const sockets = [
      await joinLobby(second, member),
      await joinRoom(second, member, model.user.username),
    ];
    await member.call(accountRoutes.logout, {});
    for (const socket of sockets) {
      expect(await socket.closed).toBe(4401);
      expect(socket.all(accountEvents.logout)).toHaveLength(1);
    }
  });

  it('share presence, win it back after a lapsed lease, and hand it in on stopping', async () => {
    const [model, member] = [await first.model(), await first.member()];
    const room = model.user.username;
    const socket = await joinRoom(first, member, room);
    for (const client of [member, model, await first.member()])
      await joinRoom(second, client, room);
    const status = () => expect.poll(() => socket.all(roomEvents.update).at(-1).status);
    await countOn(socket).toBe(2);
    await status().toBe('connected');

    // By the first server's clock, the second has stalled.
    await expect
      .poll(async () => {
        await first.advance(MINUTE);
        return socket.all(roomEvents.update).filter((update) => update.status === 'offline').length;
      })
      .toBeGreaterThan(1);
    await second.advance(first.platform.clock.now() - second.platform.clock.now());
    await countOn(socket).toBe(2);
    await status().toBe('connected');

    await second.stop();
    await countOn(socket).toBe(1);
    await status().toBe('offline');
  });
});
