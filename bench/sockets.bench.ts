import { setTimeout as sleep } from 'node:timers/promises';
import type { WebSocket } from 'ws';
import type { Benchmark } from './support/benchmark.ts';
import { joinSite, ourRoom, socketIoRoom, type ChatRoom } from './support/chat-rooms.ts';
import { inWaves } from './support/pace.ts';
import { memoryOf } from './support/processes.ts';
import { startRealSite, type Person } from './support/real-site.ts';
import { forInformation, interleave, mediansOf, ratioAtMost, type Row } from './support/report.ts';

const ROUNDS = 3;
const SETTLE_MS = 2000;
const WARM_UP_VIEWERS = 1000;

/** What the server holds for each person while they sit idle, in kB. */
async function costOf(
  { server }: ChatRoom,
  people: Person[],
  open: (person: Person) => Promise<WebSocket[]>,
): Promise<number> {
  const before = await memoryOf(server);
  const sockets = (await inWaves(people, open)).flat();
  await sleep(SETTLE_MS);
  const during = await memoryOf(server);
  if (sockets.some((socket) => socket.readyState !== socket.OPEN))
    throw new Error('An idle viewer was dropped.');
  for (const socket of sockets) socket.terminate();
  await sleep(SETTLE_MS);
  return (during.live - before.live) / people.length / 1000;
}

export const measure: Benchmark = async (bench) => {
  const site = await startRealSite(bench, { members: 10_000 });
  const [room, socketIo] = [ourRoom(site), await socketIoRoom(bench)];
  const inRoom = (side: ChatRoom, people: Person[]): Promise<number> =>
    costOf(side, people, async (person) => [await side.join(person)]);
  const withLobby = (people: Person[]): Promise<number> =>
    costOf(room, people, (person) => Promise.all([joinSite(site, person), room.join(person)]));
  const few = site.members.slice(0, WARM_UP_VIEWERS);
  await withLobby(few);
  await inRoom(socketIo, few);

  const about = { unit: 'kB', peerName: 'Socket.IO' };
  const rows: Row[] = [];
  for (const people of [few, site.members]) {
    const { ours, peer } = await interleave(ROUNDS, {
      ours: () => inRoom(room, people),
      peer: () => inRoom(socketIo, people),
    });
    rows.push(
      ratioAtMost(1, { name: `sockets-${people.length}`, ...about, ...mediansOf(ours, peer) }),
    );
  }
  // A browser tab holds a lobby socket too. Twice 10,000 would pass the usual limit on open files.
  const { ours, peer } = await interleave(ROUNDS, {
    ours: () => withLobby(few),
    peer: () => inRoom(socketIo, few),
  });
  return [
    ...rows,
    forInformation({ name: 'sockets-with-lobby', ...about, ...mediansOf(ours, peer) }),
  ];
};
