import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { Readable } from 'node:stream';
import type { types } from 'mediasoup';
import type { Logger } from 'pino';
import { words, type Ffmpeg, type Run } from '../ffmpeg.ts';
import { createMp4Reader, mp4Output, type Fragment } from '../hls/mp4.ts';

/** One run of ffmpeg, which turns a webcam's RTP into HLS fragments. */
export interface Packager {
  isRunning: () => boolean;
  close: () => void;
}

const LOOPBACK = '127.0.0.1';
/** Below the ports that systems hand out by themselves. */
const PORTS = { from: 20_000, to: 32_000, tries: 20 };
/** ffmpeg gives up on a silent source after this, which is also how it ends if the server dies. */
const SILENCE_SECONDS = 3;
const KEYFRAME_RETRY_MS = 500;

function isFree(port: number): Promise<boolean> {
  const socket = createSocket('udp4');
  return new Promise((resolve) => {
    socket.once('error', () => socket.close(() => resolve(false)));
    socket.bind(port, LOOPBACK, () => socket.close(() => resolve(true)));
  });
}

/** RTP takes an even port and RTCP the next. If another program wins the race, the run fails. */
async function freePortPair(): Promise<number> {
  for (let tries = 0; tries < PORTS.tries; tries++) {
    const port = 2 * randomInt(PORTS.from / 2, PORTS.to / 2);
    if ((await isFree(port)) && (await isFree(port + 1))) return port;
  }
  throw new Error(`No UDP ports are free from ${PORTS.from} to ${PORTS.to}.`);
}

/** The router's codecs without retransmission, feedback or extensions, none of which ffmpeg has. */
export const plainCapabilities = ({ rtpCapabilities }: types.Router): types.RtpCapabilities => ({
  codecs: rtpCapabilities.codecs
    ?.filter(({ mimeType }) => !mimeType.endsWith('/rtx'))
    .map((codec) => ({ ...codec, rtcpFeedback: [] })),
});

/** Names only the router's own values, so nothing that a browser wrote reaches ffmpeg's parser. */
function describe({ kind, rtpParameters }: types.Consumer, port: number): string[] {
  return rtpParameters.codecs.flatMap(({ payloadType, mimeType, clockRate, channels }) => [
    `m=${kind} ${port} RTP/AVP ${payloadType}`,
    `a=rtpmap:${payloadType} ${mimeType.split('/')[1]}/${clockRate}${channels ? `/${channels}` : ''}`,
    ...(mimeType === 'video/H264' ? [`a=fmtp:${payloadType} packetization-mode=1`] : []),
  ]);
}

export interface PackagerOptions {
  ffmpeg: Ffmpeg;
  log: Logger;
  router: types.Router;
  /** Video first. */
  producers: types.Producer[];
  reencodes: boolean;
  requestKeyframe: () => void;
  onFragment: (fragment: Fragment) => void;
}

export function startPackager(options: PackagerOptions): Packager {
  const { ffmpeg, router, producers } = options;
  const transports: types.PlainTransport[] = [];
  let run: Run | undefined;
  let isRunning = true;
  // Nothing tells when ffmpeg is listening, and it can only begin at a keyframe.
  const asking = setInterval(options.requestKeyframe, KEYFRAME_RETRY_MS);

  function close(): void {
    isRunning = false;
    clearInterval(asking);
    run?.kill();
    for (const transport of transports) transport.close();
  }

  async function forward({ id: producerId }: types.Producer): Promise<string[]> {
    const port = await freePortPair();
    const transport = await router.createPlainTransport({
      listenInfo: { protocol: 'udp', ip: LOOPBACK },
      rtcpMux: false,
    });
    transports.push(transport);
    await transport.connect({ ip: LOOPBACK, port, rtcpPort: port + 1 });
    const rtpCapabilities = plainCapabilities(router);
    return describe(await transport.consume({ producerId, rtpCapabilities }), port);
  }

  async function launch(): Promise<void> {
    const sdp = ['v=0', `o=- 0 0 IN IP4 ${LOOPBACK}`, 's=-', `c=IN IP4 ${LOOPBACK}`, 't=0 0'];
    for (const producer of producers) sdp.push(...(await forward(producer)));
    if (!isRunning) return;
    const command = [
      ...words(
        `-protocol_whitelist pipe,udp,rtp -localaddr ${LOOPBACK} -listen_timeout ${SILENCE_SECONDS}`,
        '-buffer_size 4000000 -max_delay 300000 -threads 1 -fpsprobesize 0 -f sdp -i pipe:0 -map 0:v',
      ),
      ...(options.reencodes ? ffmpeg.encodeVideo : words('-c:v copy')),
      ...words(producers.length > 1 && '-map 0:a -af aresample=async=1 -c:a aac -b:a 128k'),
      ...mp4Output(),
    ];
    const read = createMp4Reader(options.onFragment);
    run = ffmpeg.run(command, Readable.from([`${sdp.join('\n')}\n`]), (bytes) => {
      clearInterval(asking);
      read(bytes);
    });
    await run.ended;
  }

  void launch()
    .catch((error: unknown) => {
      if (isRunning) options.log.warn({ err: error }, 'a webcam could not be packaged');
    })
    .finally(close);
  return { isRunning: () => isRunning, close };
}
