import { PassThrough } from 'node:stream';
import type { types } from 'mediasoup';
import type { Logger } from 'pino';
import { words, type Ffmpeg, type Run } from '../ffmpeg.ts';
import { createMp4Reader, MP4_OPTIONS, type Fragment } from '../hls/mp4.ts';
import { H264, OPUS, SOCKET_BUFFERS } from '../webrtc/sfu.ts';
import type { Message } from './chunks.ts';
import { flvHeader, writeTag } from './flv.ts';

/** What one run of ffmpeg is set up for. When any of it changes, a new run takes over. */
export interface Plan {
  videoConfig: Message;
  audioConfig: Message | undefined;
  reencodes: boolean;
  /** Without one, there is only HLS. */
  router: types.Router | undefined;
}

/** One run of ffmpeg, which turns an encoder's messages into HLS fragments and RTP. */
export interface Converter {
  plan: Plan;
  producers: types.Producer[];
  isRunning: () => boolean;
  write: (message: Message, isKeyframe: boolean) => void;
  close: () => void;
}

/** Past this, ffmpeg has fallen too far behind for live video. */
const MAX_BACKLOG_BYTES = 16 * 1024 * 1024;
const TRACKS = {
  video: { ssrc: 1, codec: { ...H264, payloadType: 102 } },
  audio: {
    ssrc: 2,
    codec: { ...OPUS, payloadType: 111, parameters: { 'sprop-stereo': 1 } },
  },
};

interface Outlet {
  transport: types.PlainTransport;
  producer: types.Producer;
}

async function openOutlet(router: types.Router, kind: types.MediaKind): Promise<Outlet> {
  const { ssrc, codec } = TRACKS[kind];
  const transport = await router.createPlainTransport({
    listenInfo: { protocol: 'udp', ip: '127.0.0.1', ...SOCKET_BUFFERS },
    comedia: true,
    rtcpMux: false,
  });
  // Tracks that share a name are played in step.
  const rtpParameters = { codecs: [codec], encodings: [{ ssrc }], rtcp: { cname: 'encoder' } };
  return { transport, producer: await transport.produce({ kind, rtpParameters }) };
}

/** One output of ffmpeg's `tee` muxer, which lets both kinds of viewer share one encoding. */
function branch(options: Record<string, string | number>, address: string): string {
  const pairs = Object.entries(options).map(([name, value]) => `${name}=${value}`);
  return `[${pairs.join(':')}]${address}`;
}

function optionsFor(ffmpeg: Ffmpeg, { audioConfig, reencodes }: Plan, outlets: Outlet[]): string[] {
  const hasOpus = outlets.length > 1;
  const rtpBranches = outlets.map(({ transport, producer: { kind } }) => {
    const { ssrc, codec } = TRACKS[kind];
    const query = `rtcpport=${transport.rtcpTuple?.localPort}&pkt_size=1200&localaddr=127.0.0.1`;
    return branch(
      {
        f: 'rtp',
        ssrc,
        payload_type: codec.payloadType,
        select: kind === 'video' ? 0 : 2,
      },
      `rtp://127.0.0.1:${transport.tuple.localPort}?${query}`,
    );
  });
  const hlsBranch = branch(
    { f: 'mp4', select: audioConfig ? '0,1' : '0', ...MP4_OPTIONS },
    'pipe:1',
  );
  return [
    // Decoding on several threads would delay each frame by as many frames.
    ...words('-threads 1 -analyzeduration 100000 -fpsprobesize 0 -f flv -i pipe:0 -map 0:v'),
    ...(reencodes ? ffmpeg.encodeVideo : words('-c:v copy -tag:v 0')),
    ...words(
      // A WebRTC viewer can join at any keyframe, so each must carry the parameter sets.
      `-bsf:v ${reencodes ? 'dump_extra' : 'h264_mp4toannexb'}`,
      audioConfig && '-map 0:a -c:a:0 copy -tag:a:0 0',
      hasOpus && '-map 0:a -c:a:1 libopus -b:a:1 96k -ac:a:1 2 -ar:a:1 48000',
      '-max_interleave_delta 1 -f tee',
    ),
    [hlsBranch, ...rtpBranches].join('|'),
  ];
}

/** It begins at the first keyframe that is written. */
export function startConverter(
  { ffmpeg, log }: { ffmpeg: Ffmpeg; log: Logger },
  plan: Plan,
  onFragment: (fragment: Fragment) => void,
): Converter {
  const { videoConfig, audioConfig, router } = plan;
  const input = new PassThrough();
  const outlets: Outlet[] = [];
  const producers: types.Producer[] = [];
  let run: Run | undefined;
  let startMs: number | undefined;

  function close(): void {
    input.destroy();
    run?.kill();
    producers.length = 0;
    for (const { transport } of outlets) transport.close();
  }

  async function launch(): Promise<void> {
    if (router) outlets.push(await openOutlet(router, 'video'));
    if (router && audioConfig) outlets.push(await openOutlet(router, 'audio'));
    if (input.destroyed) return;
    producers.push(...outlets.map(({ producer }) => producer));
    run = ffmpeg.run(optionsFor(ffmpeg, plan, outlets), input, createMp4Reader(onFragment));
    await run.ended;
  }

  input.write(flvHeader(audioConfig !== undefined));
  input.write(writeTag(videoConfig, 0));
  if (audioConfig) input.write(writeTag(audioConfig, 0));
  void launch()
    .catch((error: unknown) => log.warn({ err: error }, 'a broadcast could not be converted'))
    .finally(close);

  return {
    plan,
    producers,
    close,
    isRunning: () => !input.destroyed,
    write(message, isKeyframe) {
      if (isKeyframe) startMs ??= message.timestampMs;
      if (startMs === undefined) return;
      // In 32 bits, since RTMP's clock wraps around.
      const timestampMs = (message.timestampMs - startMs) | 0;
      if (input.writableLength > MAX_BACKLOG_BYTES) close();
      if (timestampMs >= 0 && !input.destroyed) input.write(writeTag(message, timestampMs));
    },
  };
}
