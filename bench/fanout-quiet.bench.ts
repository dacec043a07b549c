import type { Benchmark } from './support/benchmark.ts';
import { ourRoom, socketIoRoom } from './support/chat-rooms.ts';
import { delaysOf, RATE_UNIT, ratesOf, seat } from './support/fanout.ts';
import { startRealSite } from './support/real-site.ts';
import { interleave, mediansOf, ratioAtLeast, ratioAtMost } from './support/report.ts';

const VIEWERS = 2000;
const LINES_PER_SECOND = 2;
/** Long enough for each side's heartbeat to fall into some of its rounds. */
const ROUND_SECONDS = 10;
const ROUNDS = 5;

export const measure: Benchmark = async (bench) => {
  const site = await startRealSite(bench, { members: VIEWERS });
  const talk = {
    ours: await seat(bench, ourRoom(site), site.members),
    peer: await seat(bench, await socketIoRoom(bench), site.members),
  };
  for (const side of Object.values(talk)) await side(10, 10);
  const { ours, peer } = await interleave(ROUNDS, {
    ours: () => talk.ours(LINES_PER_SECOND, ROUND_SECONDS),
    peer: () => talk.peer(LINES_PER_SECOND, ROUND_SECONDS),
  });

  const peerName = 'Socket.IO';
  return [
    ratioAtLeast(1.3, {
      name: 'fanout-quiet',
      unit: RATE_UNIT,
      peerName,
      ...mediansOf(ratesOf(ours), ratesOf(peer)),
    }),
    ratioAtMost(1, {
      name: 'fanout-quiet-delay',
      unit: 'ms',
      peerName,
      ...mediansOf(delaysOf(ours), delaysOf(peer)),
    }),
  ];
};
