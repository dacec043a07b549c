import { streamRefusals } from '#protocol/stream/refusals.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Epoch } from '../epoch.ts';
import { consumeEpoch, type Playing } from '../webrtc/consume.ts';
import type { Workers } from '../webrtc/workers.ts';
import type { Cluster } from './cluster.ts';
import { describeEnd, openPipeEnd, type Mirrors } from './mirrors.ts';

/** Past these, a viewer is better served by a full worker than by waiting. */
const NODES_TRIED = 2;

/** Sends this node's epochs to other nodes. A pipe is one more viewer, and ends with its epoch. */
export interface Pipes {
  /**
   * Offers a viewer to nodes with room, those that have the video already first. Undefined if
   * none takes them, or if the epoch must stay here.
   */
  spill: <Seat>(
    playing: Playing,
    offer: (nodeId: string) => Promise<Seat | undefined>,
  ) => Promise<Seat | undefined>;
}

/** Only one node can tell that two connections carried the same billed second. */
const mayLeave = ({ audience, show }: Epoch): boolean =>
  audience === 'public' || show?.kind === 'ticket';

export function createPipes(
  { log, nodeId: ownId }: Platform,
  cluster: Cluster,
  { mirrors, workers }: { mirrors: Mirrors; workers: Workers | undefined },
): Pipes {
  const byEpoch = new WeakMap<Epoch, Map<string, Promise<void>>>();

  async function open(playing: Playing, nodeId: string, onClose: () => void): Promise<void> {
    const { broadcast, epoch } = playing;
    const producers = broadcast.feed.producers();
    const router = workers?.homeOf(producers)?.router();
    if (!router || !cluster.self) throw streamRefusals.stream_not_ready();
    const pipe = await openPipeEnd(router, cluster.self.ip);
    const close = (): void => pipe.close();
    try {
      const consumers = await consumeEpoch(playing, pipe, producers, { rtpCapabilities: {} });
      const { name: epoch_name, number: epoch_number, audience, show } = epoch;
      await pipe.connect(
        await mirrors.open(nodeId, {
          ...{ pipeId: pipe.id, modelId: broadcast.modelId, from: describeEnd(pipe) },
          epoch: { epoch_name, epoch_number, audience, show },
          tracks: consumers.map(({ kind, rtpParameters }) => ({ kind, rtpParameters })),
        }),
      );
      if (pipe.closed) throw streamRefusals.stream_not_ready();
    } catch (error) {
      close();
      throw error;
    }

    // Not a job, since it must go on while the database is away.
    const keeping = setInterval(() => {
      mirrors.keep(nodeId, pipe.id).then((isWanted) => isWanted || close(), close);
    }, SECOND);
    pipe.observer.once('close', () => {
      clearInterval(keeping);
      onClose();
      // If this is lost, the mirror ends by itself, and gets no video meanwhile.
      mirrors.close(nodeId, pipe.id).catch(() => {});
    });
  }

  return {
    async spill(playing, offer) {
      if (!cluster.directory || !mayLeave(playing.epoch)) return undefined;
      const pipes = byEpoch.get(playing.epoch) ?? new Map<string, Promise<void>>();
      byEpoch.set(playing.epoch, pipes);
      const candidates = cluster.directory
        .open()
        .filter(({ node_id, report }) => node_id !== ownId && report.connections < report.capacity)
        .sort((a, b) => Number(pipes.has(b.node_id)) - Number(pipes.has(a.node_id)));

      for (const { node_id, address, report } of candidates.slice(0, NODES_TRIED)) {
        const forget = (): void => void pipes.delete(node_id);
        if (!pipes.has(node_id)) {
          const opening = open(playing, node_id, forget);
          pipes.set(node_id, opening);
          opening.catch((err: unknown) => {
            forget();
            log.warn({ err, address }, 'a room could not be spread to another node');
          });
        }
        report.connections++;
        const seat = await pipes
          .get(node_id)
          ?.then(() => offer(node_id))
          .catch(() => undefined);
        if (seat) return seat;
      }
      return undefined;
    },
  };
}
