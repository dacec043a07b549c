import type { EndReason } from '#protocol/stream/video.ts';
import type { Flow } from './flow.ts';
import type { MediaNode } from './node.ts';
import type { Transmissions } from './transmissions.ts';

/** For tests and benchmarks of what lies above video. No route leads here. */
export interface Synthetic {
  /** Takes a room online from a source without any media. Leases and cuts work as usual. */
  goLive: (modelId: number) => Promise<{ end: (reason: EndReason) => Promise<unknown> }>;
  /** Resolves once every `onFlow` listener has dealt with the reports. */
  reportFlow: Flow['report'];
}

export function createSynthetic(rows: Transmissions, node: MediaNode, flow: Flow): Synthetic {
  const nothing = (): void => {};
  return {
    reportFlow: flow.report,
    async goLive(modelId) {
      let frames = 0;
      const { streamName } = await node.admit({
        modelId,
        source: 'obs',
        createFeed: () => ({
          read: () => ({
            frames: (frames += 30),
            bytes: 0,
            video_codec: 'h264',
            width: 640,
            height: 360,
            has_audio: true,
            is_reencoded: false,
            hints: [],
          }),
          producers: () => [],
          cut: nothing,
          tend: nothing,
          close: nothing,
        }),
      });
      await rows.send(modelId, { type: 'source.flowing', streamName });
      return {
        end(reason) {
          const type = reason === 'stopped' ? 'broadcast.stop' : 'source.lost';
          return rows.send(modelId, { type, streamName, reason });
        },
      };
    },
  };
}
