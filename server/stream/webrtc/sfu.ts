import getPort from 'get-port';
import type { types } from 'mediasoup';
import type { Logger } from 'pino';
import { Refusal } from '#protocol/refusal.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import type { ConsumerOptions, IceServer, TransportOptions } from '#protocol/stream/webrtc.ts';
import { OperatorError } from '#server/platform/settings.ts';
import { isExecutable } from '#server/platform/tools.ts';

export const H264 = {
  mimeType: 'video/H264',
  clockRate: 90_000,
  parameters: { 'packetization-mode': 1, 'profile-level-id': '42e01f' },
};
export const OPUS = { mimeType: 'audio/opus', clockRate: 48_000, channels: 2 };

/** In order of preference: H.264 can be copied into HLS, and VP8 must be re-encoded. */
const CODECS: types.RouterRtpCodecCapability[] = [
  { kind: 'audio', ...OPUS },
  { kind: 'video', ...H264, parameters: { ...H264.parameters, 'level-asymmetry-allowed': 1 } },
  { kind: 'video', mimeType: 'video/VP8', clockRate: 90_000 },
];
/** Without it a phone turns the picture itself, so that HLS and thumbnails are upright too. */
const ORIENTATION_EXTENSION = 'urn:3gpp:video-orientation';
/** Enough to start on a sharp layer. A slower viewer is moved down within a second or two. */
const FIRST_GUESS_BITS_PER_SECOND = 3_000_000;
const RESTART_MS = 500;
const FREE_PORT_TRIES = 5;
/** Room for a burst of keyframes. The system may grant less. */
export const SOCKET_BUFFERS = { recvBufferSize: 4 << 20, sendBufferSize: 4 << 20 };

export interface SfuOptions {
  workerPath: string;
  host: string;
  announcedAddress: string | undefined;
  relayPasses: () => IceServer[];
  /** Without one, a free port is picked. */
  port: number | undefined;
  log: Logger;
}

/** mediasoup's worker, restarted whenever it dies. Everything on the old router closes with it. */
export interface Sfu {
  capabilities: Record<string, unknown>;
  /** Undefined while the worker is being restarted. */
  router: () => types.Router | undefined;
  /** A connection to a browser. It closes itself when the browser leaves or falls silent. */
  openTransport: () => Promise<types.WebRtcTransport>;
  /** How many of those are open or opening. */
  connections: () => number;
  holds: (producer: types.Producer) => boolean;
  /** Resolves once the worker has done all that it was told so far, such as closing connections. */
  settled: () => Promise<unknown>;
  close: () => Promise<void>;
}

interface Running {
  worker: types.Worker;
  router: types.Router;
  webRtcServer: types.WebRtcServer;
}

export const optionsOf = (transport: types.WebRtcTransport): TransportOptions => ({
  id: transport.id,
  iceParameters: transport.iceParameters,
  iceCandidates: transport.iceCandidates,
  dtlsParameters: transport.dtlsParameters,
  iceServers: transport.appData.iceServers as IceServer[] | undefined,
});

export function describeConsumer(consumer: types.Consumer): ConsumerOptions {
  const { id, producerId, kind, rtpParameters } = consumer;
  return { id, producerId, kind, rtpParameters };
}

/** For a call that hands mediasoup what a browser sent, which only mediasoup can judge. */
export const refusalOf = (error: unknown): Refusal =>
  error instanceof Refusal
    ? error
    : streamRefusals.webrtc_invalid({ reason: (error as Error).message.slice(0, 200) });

async function listen(worker: types.Worker, options: SfuOptions): Promise<types.WebRtcServer> {
  const { host: ip, announcedAddress } = options;
  for (let tries = 1; ; tries++) {
    const port = options.port ?? (await getPort({ host: ip }));
    const at = { ip, announcedAddress, port, ...SOCKET_BUFFERS };
    try {
      return await worker.createWebRtcServer({
        listenInfos: [
          { protocol: 'udp', ...at },
          { protocol: 'tcp', ...at },
        ],
      });
    } catch (error) {
      if (options.port === undefined && tries < FREE_PORT_TRIES) continue;
      const isBusy = String(error).includes('address already in use');
      throw new OperatorError(
        isBusy
          ? `Port ${port} is already in use. Stop the program that has it, or choose another with FOOTLIGHT_WEBRTC_PORT.`
          : `WebRTC cannot listen on ${ip}, port ${port}. Check FOOTLIGHT_MEDIA_HOST and FOOTLIGHT_WEBRTC_PORT.`,
        { cause: error },
      );
    }
  }
}

/** Gives the SFU, or says why there is none. A port that cannot be opened throws. */
export async function startSfu(options: SfuOptions): Promise<Sfu | string> {
  const { workerPath, log } = options;
  if (!isExecutable(workerPath)) return `there is no media worker at ${workerPath}`;
  // mediasoup reads this once, as it loads.
  process.env.MEDIASOUP_WORKER_BIN = workerPath;
  const mediasoup = await import('mediasoup').catch(() => undefined);
  if (!mediasoup) return 'the mediasoup package is not installed';

  let running: Running | undefined;
  let restart: NodeJS.Timeout | undefined;
  let starting: Promise<unknown> | undefined;
  let isClosed = false;
  let connections = 0;
  const producers = new WeakSet<types.Producer>();

  const start = async (): Promise<Running> => {
    const worker = await mediasoup.createWorker({ logLevel: 'error' });
    try {
      const webRtcServer = await listen(worker, options);
      const router = await worker.createRouter({ mediaCodecs: CODECS });
      router.observer.on('newtransport', ({ observer }) => {
        observer.on('newproducer', (producer) => producers.add(producer));
      });
      worker.once('died', restartSoon);
      return (running = { worker, router, webRtcServer });
    } catch (error) {
      worker.close();
      throw error;
    }
  };

  function restartSoon(error: unknown): void {
    running = undefined;
    if (isClosed) return;
    restart = setTimeout(() => {
      log.warn({ err: error }, 'restarting the media worker');
      starting = start().catch(restartSoon);
    }, RESTART_MS);
  }

  const first = await start().catch((error: unknown) => {
    if (error instanceof OperatorError) throw error;
    return `the media worker at ${workerPath} did not start (${(error as Error).message})`;
  });
  if (typeof first === 'string') return first;
  const { codecs, headerExtensions = [] } = first.router.rtpCapabilities;

  return {
    capabilities: {
      codecs,
      headerExtensions: headerExtensions.filter(({ uri }) => uri !== ORIENTATION_EXTENSION),
    },
    router: () => running?.router,
    connections: () => connections,
    holds: (producer) => !producer.closed && producers.has(producer),
    // It takes requests in order, and one that has died forwards nothing.
    settled: async () => running?.worker.getResourceUsage().catch(() => {}),
    async openTransport() {
      if (!running) throw streamRefusals.stream_not_ready();
      // Counted at once, so that a crowd that arrives together is shared out.
      connections++;
      const opening = running.router.createWebRtcTransport({
        webRtcServer: running.webRtcServer,
        enableUdp: true,
        enableTcp: true,
        preferUdp: true,
        appData: { iceServers: options.relayPasses() },
        initialAvailableOutgoingBitrate: FIRST_GUESS_BITS_PER_SECOND,
      });
      const transport = await opening.catch((error: unknown) => {
        connections--;
        throw error;
      });
      transport.observer.once('close', () => connections--);
      transport.on('icestatechange', (state) => state === 'disconnected' && transport.close());
      transport.on('dtlsstatechange', (state) => {
        if (state === 'closed' || state === 'failed') transport.close();
      });
      return transport;
    },
    async close() {
      isClosed = true;
      clearTimeout(restart);
      await starting;
      const worker = running?.worker;
      if (!worker) return;
      running = undefined;
      const exited = new Promise<void>((resolve) => worker.once('subprocessclose', resolve));
      worker.close();
      await exited;
    },
  };
}
