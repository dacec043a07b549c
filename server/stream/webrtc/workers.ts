import type { types } from 'mediasoup';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { SOCKET_BUFFERS, startSfu, type Sfu, type SfuOptions } from './sfu.ts';

/** This process's media workers. Each uses one core, and has a port of its own. */
export interface Workers {
  capabilities: Sfu['capabilities'];
  /** Where a new source goes. */
  quietest: () => Sfu;
  homeOf: (producers: types.Producer[]) => Sfu | undefined;
  /** A worker that is not full, and if possible one that has these tracks already. */
  withRoomFor: (producers: types.Producer[]) => Sfu | undefined;
  /** The tracks as that worker has them. It gets them through a pipe if they are another's. */
  tracksOn: (sfu: Sfu, producers: types.Producer[]) => Promise<types.Producer[]>;
  load: () => { workers: number; connections: number; capacity: number };
  settled: () => Promise<unknown>;
  close: () => Promise<unknown>;
}

const PIPE = {
  listenInfo: { protocol: 'udp', ip: '127.0.0.1', ...SOCKET_BUFFERS },
  enableSctp: false,
} as const;

function pool(all: [Sfu, ...Sfu[]], connectionsEach: number): Workers {
  const copies = new WeakMap<types.Router, WeakMap<types.Producer, Promise<types.Producer>>>();
  const running = (): Sfu[] => all.filter((sfu) => sfu.router());
  const hasRoom = (sfu: Sfu): boolean => sfu.connections() < connectionsEach;
  const homeOf: Workers['homeOf'] = ([first]) => all.find((sfu) => first && sfu.holds(first));
  let turn = 0;

  /** Equals take turns, since an encoder has no connection to count. */
  function quietest(): Sfu {
    const fewest = Math.min(...running().map((sfu) => sfu.connections()));
    const equals = running().filter((sfu) => sfu.connections() === fewest);
    return equals[turn++ % equals.length] ?? all[0];
  }

  function copy(producer: types.Producer, from: types.Router, router: types.Router) {
    const known = copies.get(router) ?? new WeakMap<types.Producer, Promise<types.Producer>>();
    copies.set(router, known);
    const made =
      known.get(producer) ??
      from.pipeToRouter({ producerId: producer.id, router, ...PIPE }).then(
        ({ pipeProducer }) => pipeProducer as types.Producer,
        () => {
          known.delete(producer);
          throw streamRefusals.stream_not_ready();
        },
      );
    known.set(producer, made);
    return made;
  }

  return {
    capabilities: all[0].capabilities,
    quietest,
    homeOf,
    withRoomFor(producers) {
      const [home, [first]] = [homeOf(producers), producers];
      if (home && hasRoom(home)) return home;
      const hasCopy = (router?: types.Router) => router && first && copies.get(router)?.has(first);
      const open = running().filter(hasRoom);
      return (
        open.find((sfu) => hasCopy(sfu.router())) ?? (open.length > 0 ? quietest() : undefined)
      );
    },
    async tracksOn(sfu, producers) {
      const [from, to] = [homeOf(producers)?.router(), sfu.router()];
      if (!from || !to) throw streamRefusals.stream_not_ready();
      return from === to ? producers : Promise.all(producers.map((one) => copy(one, from, to)));
    },
    load: () => ({
      workers: running().length,
      connections: all.reduce((sum, sfu) => sum + sfu.connections(), 0),
      capacity: running().length * connectionsEach,
    }),
    settled: () => Promise.all(all.map((sfu) => sfu.settled())),
    close: () => Promise.all(all.map((sfu) => sfu.close())),
  };
}

/** Gives the workers, or says why there are none. Their ports count up from the one given. */
export async function startWorkers(
  options: SfuOptions,
  { count, connectionsEach }: { count: number; connectionsEach: number },
): Promise<Workers | string> {
  const started: Sfu[] = [];
  try {
    while (started.length < count) {
      const sfu = await startSfu({
        ...options,
        port: options.port && options.port + started.length,
      });
      if (typeof sfu === 'string') return sfu;
      started.push(sfu);
    }
    return pool(started as [Sfu, ...Sfu[]], connectionsEach);
  } finally {
    if (started.length < count) await Promise.all(started.map((sfu) => sfu.close()));
  }
}
