import { networkInterfaces } from 'node:os';
import ipaddr from 'ipaddr.js';
import { SECOND } from '#server/platform/clock.ts';
import { explainListenFailure } from '#server/platform/http/server.ts';
import type { Platform } from '#server/platform/index.ts';
import { cachedWorkerPath } from '#server/platform/tools.ts';
import type { Tools } from './feed.ts';
import { findFfmpeg } from './ffmpeg.ts';
import { listenForRtmp, type RtmpListener } from './rtmp/listener.ts';
import type { Admit } from './rtmp/session.ts';
import { certificateOf } from './rtmp/tls.ts';
import type { StreamConfig } from './settings.ts';
import { relayPassesOf } from './webrtc/relay.ts';
import { startWorkers, type Workers } from './webrtc/workers.ts';

export const STANDARD_PORTS = { rtmp: 1935, webrtc: 44444 };
/** Keeps a demo's OBS address the same from one start to the next. */
const DEMO_RTMP_OFFSET = 10_000;
const ADMIT_WITHIN_MS = 15 * SECOND;

const rangeOf = (address: string): string => ipaddr.process(address).range();
export const isPublic = (address: string): boolean => rangeOf(address) === 'unicast';

/** A browser cannot send to "every address", so one of the machine's own has to be named. */
export function announcedAddressOf({ announcedAddress, mediaHost }: StreamConfig): string {
  if (announcedAddress) return announcedAddress;
  if (rangeOf(mediaHost) !== 'unspecified') return mediaHost;
  const own = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address);
  return own.find(isPublic) ?? own[0] ?? '127.0.0.1';
}

export type MediaTools = Omit<Tools, 'sfu'> & { workers: Workers | undefined };

/**
 * Starts whichever programs this machine has, and records what is off for want of the others.
 * A web process needs no media worker.
 */
export async function startTools(
  platform: Pick<Platform, 'log' | 'mode' | 'lifecycle' | 'missingParts'>,
  config: StreamConfig,
  carriesVideo = true,
): Promise<MediaTools> {
  const { log, mode, lifecycle, missingParts } = platform;
  const tools: MediaTools = { ffmpeg: undefined, workers: undefined, log };
  lifecycle.onStop(() => Promise.all([tools.ffmpeg?.stop(), tools.workers?.close()]));

  const announcedAddress = announcedAddressOf(config);
  const [ffmpeg, workers] = await Promise.all([
    findFfmpeg(config, log),
    carriesVideo &&
      startWorkers(
        {
          workerPath: config.workerPath ?? cachedWorkerPath(),
          host: config.mediaHost,
          announcedAddress,
          relayPasses: relayPassesOf(config),
          port: config.webrtcPort ?? (mode === 'production' ? STANDARD_PORTS.webrtc : undefined),
          log,
        },
        { count: config.workers, connectionsEach: config.connectionsPerWorker },
      ),
  ]);

  if (typeof ffmpeg === 'string') {
    missingParts.push({
      part: 'ffmpeg',
      effect: `Broadcasting from OBS, HLS playback and thumbnails are off, because ${ffmpeg}.`,
      remedy:
        'Install ffmpeg 5 or later (apt install ffmpeg, or brew install ffmpeg), or set FOOTLIGHT_FFMPEG to its path, and restart.',
    });
  } else {
    tools.ffmpeg = ffmpeg;
  }

  if (typeof workers === 'string') {
    missingParts.push({
      part: 'mediaWorker',
      effect: `Broadcasting from a webcam and WebRTC viewing are off, because ${workers}.`,
      remedy:
        'Run npm start again, which downloads or builds the worker, or set MEDIASOUP_WORKER_BIN to its path, and restart.',
    });
  } else if (workers) {
    tools.workers = workers;
    if (mode === 'production' && !isPublic(announcedAddress)) {
      log.warn(
        `WebRTC announces ${announcedAddress}, which is not public. From outside this network, webcams cannot broadcast and viewers get only HLS. Set FOOTLIGHT_WEBRTC_ANNOUNCED_ADDRESS to this machine's public IP address.`,
      );
    }
  }
  return tools;
}

export function preferredRtmpPort({ mode, port }: Platform, { rtmpPort }: StreamConfig): number {
  if (rtmpPort !== undefined || mode === 'production') return rtmpPort ?? STANDARD_PORTS.rtmp;
  return port + DEMO_RTMP_OFFSET <= 65_535 ? port + DEMO_RTMP_OFFSET : port - DEMO_RTMP_OFFSET;
}

/** The demo takes any free port if its own is busy, unless the operator chose one. */
export async function openRtmp(
  platform: Platform,
  config: StreamConfig,
  admit: Admit,
): Promise<RtmpListener> {
  const onFault = (error: unknown): void => platform.log.error({ err: error }, 'RTMP failed');
  const certificate = certificateOf(config);
  const listen = (port: number): Promise<RtmpListener> =>
    listenForRtmp(
      { host: config.mediaHost, port },
      { admit, onFault, admitWithinMs: ADMIT_WITHIN_MS },
      certificate,
    );
  const port = preferredRtmpPort(platform, config);
  try {
    return await listen(port);
  } catch (error) {
    if (platform.mode === 'demo' && config.rtmpPort === undefined) return listen(0);
    throw explainListenFailure(error, port, 'FOOTLIGHT_RTMP_PORT');
  }
}

export function ingestAddress({ mode, url }: Platform, config: StreamConfig, port: number): string {
  // "localhost" can mean ::1, where the demo does not listen.
  const isLocalDemo = mode === 'demo' && config.mediaHost === '127.0.0.1';
  const host = isLocalDemo ? config.mediaHost : new URL(url).hostname;
  return config.rtmpUrl ?? `${config.rtmpsCertificate ? 'rtmps' : 'rtmp'}://${host}:${port}/live`;
}
