import type { WebSocket } from 'ws';
import type { Bench } from './benchmark.ts';
import type { ChatRoom } from './chat-rooms.ts';
import { atRate, inWaves, until } from './pace.ts';
import type { Person } from './real-site.ts';
import { median } from './report.ts';

/** Each line ends with this and the moment at which it was sent. */
const MARK = '~';
const MARK_BYTE = MARK.charCodeAt(0);
const STAMP_DIGITS = 12;
/** Every viewer's lines are counted, and every so-manieth viewer's are timed. */
const TIMED_EVERY = 10;

export interface Round {
  deliveriesPerCpuSecond: number;
  /** From a line being sent to a viewer having it. */
  medianDelayMs: number;
}

export const stampedLine = (): string =>
  `Good evening, what a lovely set tonight! ${MARK}${performance.now().toFixed(2).padStart(STAMP_DIGITS, '0')}`;

/** Seats the people. Each call of the result has them say lines in turn, until all have heard all. */
export async function seat(
  bench: Bench,
  room: ChatRoom,
  people: Person[],
): Promise<(linesPerSecond: number, seconds: number) => Promise<Round>> {
  const sockets = await inWaves(people, room.join);
  bench.defer(() => sockets.forEach((socket) => socket.terminate()));
  let heard = 0;
  let delays: number[] = [];
  let speaker = 0;

  sockets.forEach((socket, place) =>
    socket.on('message', (data: Buffer) => {
      for (let at = data.indexOf(MARK_BYTE); at >= 0; at = data.indexOf(MARK_BYTE, at + 1)) {
        heard++;
        if (place % TIMED_EVERY > 0) continue;
        delays.push(
          performance.now() - Number(data.toString('latin1', at + 1, at + 1 + STAMP_DIGITS)),
        );
      }
    }),
  );

  return async (linesPerSecond, seconds) => {
    [heard, delays] = [0, []];
    const lines = linesPerSecond * seconds;
    const cpuBefore = room.cpuSeconds();
    await atRate(linesPerSecond, lines, () =>
      room.say(sockets[speaker++ % sockets.length] as WebSocket, stampedLine()),
    );
    await until('every viewer to hear every line', () => heard === lines * sockets.length);
    return {
      deliveriesPerCpuSecond: heard / (room.cpuSeconds() - cpuBefore),
      medianDelayMs: median(delays),
    };
  };
}

export const ratesOf = (rounds: Round[]): number[] =>
  rounds.map((one) => one.deliveriesPerCpuSecond);
export const delaysOf = (rounds: Round[]): number[] => rounds.map((one) => one.medianDelayMs);
export const RATE_UNIT = 'deliveries per CPU-second';
