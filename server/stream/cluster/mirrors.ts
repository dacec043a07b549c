import type { types } from 'mediasoup';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import { Broadcast } from '../broadcast.ts';
import type { EpochFacts } from '../epoch.ts';
import { NO_READING } from '../feed.ts';
import { LEASE_MS } from '../transmissions.ts';
import { SOCKET_BUFFERS } from '../webrtc/sfu.ts';
import type { Workers } from '../webrtc/workers.ts';
import type { Cluster, NodeCall } from './cluster.ts';

/** A mirror is kept for this long without viewers, in case more come. */
const IDLE_MS = 10 * SECOND;

export type PipeEnd = Parameters<types.PipeTransport['connect']>[0];

export interface MirrorOrder {
  pipeId: string;
  modelId: number;
  epoch: EpochFacts;
  from: PipeEnd;
  tracks: Pick<types.Consumer, 'kind' | 'rtpParameters'>[];
}

/** Copies of other nodes' epochs, for the viewers who do not fit there. */
export interface Mirrors {
  playing: (epochName: string) => Broadcast | undefined;
  all: () => Broadcast[];
  /** These three are called by the node that holds the source. */
  open: NodeCall<MirrorOrder, PipeEnd>;
  /** False once the mirror has ended. Without this call, it ends within seconds. */
  keep: NodeCall<string, boolean>;
  close: NodeCall<string, void>;
}

/** Video between nodes is encrypted, and lost packets are sent again. */
export const openPipeEnd = (router: types.Router, ip: string): Promise<types.PipeTransport> =>
  router.createPipeTransport({
    listenInfo: { protocol: 'udp', ip, ...SOCKET_BUFFERS },
    enableSrtp: true,
    enableRtx: true,
  });

export const describeEnd = ({ tuple, srtpParameters }: types.PipeTransport): PipeEnd => ({
  ip: tuple.localAddress,
  port: tuple.localPort,
  srtpParameters,
});

interface Mirror {
  pipeId: string;
  broadcast: Broadcast;
  silence: NodeJS.Timeout;
  watchedAtMs: number;
}

export function createMirrors(
  { clock, lifecycle }: Platform,
  cluster: Cluster,
  workers: Workers | undefined,
): Mirrors {
  const byEpoch = new Map<string, Mirror>();
  const find = (id: string) => [...byEpoch.values()].find(({ pipeId }) => pipeId === id);
  const all = (): Broadcast[] => [...byEpoch.values()].map(({ broadcast }) => broadcast);
  lifecycle.onStop(() => all().forEach((broadcast) => broadcast.end('server_restarted')));

  function keepTrackOf(order: MirrorOrder, pipe: types.Transport, producers: types.Producer[]) {
    const name = order.epoch.epoch_name ?? '';
    const nothing = (): void => {};
    const broadcast = new Broadcast({
      ...{ streamName: name, modelId: order.modelId, visitor: undefined },
      ...{ firstEpoch: order.epoch, now: clock.now },
      createFeed: () => ({
        ...{ read: () => NO_READING, cut: nothing, tend: nothing },
        producers: () => producers,
        close: () => pipe.close(),
      }),
    });
    const end = (): void => broadcast.end('connection_lost');
    const silence = setTimeout(end, 2 * LEASE_MS);
    byEpoch.get(name)?.broadcast.end('replaced');
    byEpoch.set(name, { pipeId: order.pipeId, broadcast, silence, watchedAtMs: performance.now() });
    pipe.observer.once('close', end);
    broadcast.once('ended', () => {
      clearTimeout(silence);
      byEpoch.delete(name);
    });
    // From here on the node's own lease renews it.
    broadcast.renewLease(performance.now());
  }

  async function open(order: MirrorOrder): Promise<PipeEnd> {
    const router = workers?.quietest().router();
    if (!router || !cluster.self) throw streamRefusals.stream_not_ready();
    const pipe = await openPipeEnd(router, cluster.self.ip);
    try {
      await pipe.connect(order.from);
      keepTrackOf(order, pipe, await Promise.all(order.tracks.map((one) => pipe.produce(one))));
      return describeEnd(pipe);
    } catch (error) {
      pipe.close();
      throw error;
    }
  }

  function keep(pipeId: string): boolean {
    const mirror = find(pipeId);
    if (!mirror) return false;
    mirror.silence.refresh();
    if (mirror.broadcast.isWatched) mirror.watchedAtMs = performance.now();
    if (performance.now() - mirror.watchedAtMs < IDLE_MS) return true;
    mirror.broadcast.end('stopped');
    return false;
  }

  return {
    all,
    playing: (epochName) => byEpoch.get(epochName)?.broadcast,
    open: cluster.define('open mirror', open, LEASE_MS),
    keep: cluster.define('keep mirror', keep, LEASE_MS),
    close: cluster.define('close mirror', (id: string) => find(id)?.broadcast.end('stopped')),
  };
}
