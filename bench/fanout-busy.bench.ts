import type { Benchmark } from './support/benchmark.ts';
import { ourRoom, socketIoRoom } from './support/chat-rooms.ts';
import { delaysOf, RATE_UNIT, ratesOf, seat } from './support/fanout.ts';
import { startRealSite } from './support/real-site.ts';
import {
  atMost,
  forInformation,
  interleave,
  median,
  mediansOf,
  ratioAtLeast,
} from './support/report.ts';

const VIEWERS = 500;
const LINES_PER_SECOND = 100;
const BATCH_MS = 100;
const WARM_UP_SECONDS = 15;
const ROUND_SECONDS = 5;
const ROUNDS = 5;

export const measure: Benchmark = async (bench) => {
  const site = await startRealSite(bench, { members: VIEWERS });
  const talk = {
    ours: await seat(bench, ourRoom(site), site.members),
    plain: await seat(bench, await socketIoRoom(bench), site.members),
    batched: await seat(bench, await socketIoRoom(bench, BATCH_MS), site.members),
  };
  for (const side of Object.values(talk)) await side(LINES_PER_SECOND, WARM_UP_SECONDS);
  const { ours, plain, batched } = await interleave(ROUNDS, {
    ours: () => talk.ours(LINES_PER_SECOND, ROUND_SECONDS),
    plain: () => talk.plain(LINES_PER_SECOND, ROUND_SECONDS),
    batched: () => talk.batched(LINES_PER_SECOND, ROUND_SECONDS),
  });

  return [
    ratioAtLeast(5, {
      name: 'fanout-busy',
      unit: RATE_UNIT,
      peerName: 'Socket.IO',
      ...mediansOf(ratesOf(ours), ratesOf(plain)),
    }),
    atMost(Math.floor(median(delaysOf(plain))) + BATCH_MS, {
      name: 'fanout-busy-delay',
      unit: 'ms',
      peerName: 'Socket.IO',
      ...mediansOf(delaysOf(ours), delaysOf(plain)),
    }),
    forInformation({
      name: 'fanout-busy-batched',
      unit: RATE_UNIT,
      peerName: `Socket.IO in batches of ${BATCH_MS} ms`,
      ...mediansOf(ratesOf(ours), ratesOf(batched)),
    }),
  ];
};
