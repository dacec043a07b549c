import { isIP } from 'node:net';
import * as z from 'zod/mini';
import { defineSettings, kinds, type ValuesOf } from '#server/platform/settings.ts';

const port = z.optional(kinds.integer(1, 65535));
const ipAddress = z.string().check(z.refine((text) => isIP(text) > 0, 'expected an IP address'));

export const streamSettings = defineSettings({
  ffmpeg: {
    env: 'FOOTLIGHT_FFMPEG',
    about: 'The ffmpeg program, version 5 or later, as a path or a name on the PATH.',
    schema: kinds.text,
    default: 'ffmpeg',
  },
  workerPath: {
    env: 'MEDIASOUP_WORKER_BIN',
    about: "mediasoup's worker program. Without it, the one that set-up cached is used.",
    schema: kinds.optionalText,
  },
  mediaHost: {
    env: 'FOOTLIGHT_MEDIA_HOST',
    about: 'The IP address that RTMP and WebRTC listen on.',
    schema: ipAddress,
    default: '0.0.0.0',
    demoDefault: '127.0.0.1',
  },
  announcedAddress: {
    env: 'FOOTLIGHT_WEBRTC_ANNOUNCED_ADDRESS',
    about: "The public IP address at which browsers reach this machine's WebRTC port.",
    schema: z.optional(ipAddress),
  },
  webrtcPort: {
    env: 'FOOTLIGHT_WEBRTC_PORT',
    about:
      "The first media worker's UDP and TCP port. Without it, 44444, or a free one in the demo.",
    schema: port,
  },
  workers: {
    env: 'FOOTLIGHT_MEDIA_WORKERS',
    about: 'How many media workers carry WebRTC. Each uses one core, and the next port.',
    schema: kinds.integer(1, 256),
    default: '1',
  },
  connectionsPerWorker: {
    env: 'FOOTLIGHT_CONNECTIONS_PER_WORKER',
    about: "The WebRTC connections at which a worker is full, and a room's viewers go to another.",
    schema: kinds.integer(1),
    default: '100',
  },
  rtmpPort: {
    env: 'FOOTLIGHT_RTMP_PORT',
    about: 'The TCP port for OBS. Without it, 1935, or in the demo one that follows from --port.',
    schema: port,
  },
  rtmpUrl: {
    env: 'FOOTLIGHT_RTMP_URL',
    about: "The server address that models are shown, if not the site's host and the RTMP port.",
    schema: z.optional(z.url({ protocol: /^rtmps?$/, error: 'expected rtmp:// or rtmps://' })),
  },
  rtmpsCertificate: {
    env: 'FOOTLIGHT_RTMPS_CERTIFICATE',
    about: 'A PEM file with the certificate chain. With it, the RTMP port also takes RTMPS.',
    schema: kinds.optionalText,
  },
  rtmpsKey: {
    env: 'FOOTLIGHT_RTMPS_KEY',
    about: "A PEM file with that certificate's key, if it is not in the same file.",
    schema: kinds.optionalText,
  },
  turnUrls: {
    env: 'FOOTLIGHT_TURN_URLS',
    about:
      'TURN relays for browsers that cannot reach the WebRTC port, such as turns:turn.cams.example:443.',
    schema: kinds.list.check(
      z.refine(
        (urls) => urls.every((url) => /^turns?:[^/]/.test(url)),
        'expected turn:host or turns:host',
      ),
    ),
  },
  turnSecret: {
    env: 'FOOTLIGHT_TURN_SECRET',
    about: "The relay's static-auth-secret.",
    schema: kinds.optionalText,
  },
  frozenSeconds: {
    env: 'FOOTLIGHT_FROZEN_SECONDS',
    about: 'How long a live source may send no picture before it counts as lost.',
    schema: kinds.integer(2, 120),
    default: '10',
  },
  maxBitrateKbps: {
    env: 'FOOTLIGHT_MAX_BITRATE_KBPS',
    about: 'The highest bitrate that a broadcaster may send, in kbit/s.',
    schema: kinds.integer(100, 50_000),
    default: '12000',
  },
  x264Preset: {
    env: 'FOOTLIGHT_X264_PRESET',
    about: 'How hard re-encoding works: ultrafast, superfast, veryfast or faster.',
    schema: z.enum(['ultrafast', 'superfast', 'veryfast', 'faster']),
    default: 'veryfast',
    demoDefault: 'ultrafast',
  },
  maxRenditions: {
    env: 'FOOTLIGHT_MAX_RENDITIONS',
    about: "How many qualities HLS offers, the broadcaster's own included.",
    schema: kinds.integer(1, 4),
    default: '4',
  },
  maxTranscoders: {
    env: 'FOOTLIGHT_MAX_TRANSCODERS',
    about: 'How many lower renditions one process makes at once, over all its rooms.',
    schema: kinds.integer(1),
    default: '8',
  },
  rewindSeconds: {
    env: 'FOOTLIGHT_REWIND_SECONDS',
    about: 'How much public video is kept on disk for rewinding, in rooms with the dvr flag.',
    schema: kinds.integer(30, 3600),
    default: '300',
  },
  connectionsPerViewer: {
    env: 'FOOTLIGHT_MAX_CONNECTIONS_PER_VIEWER',
    about: 'WebRTC connections to one room per account, or per address for guests.',
    schema: kinds.integer(1),
    default: '10',
    demoDefault: '500',
  },
});

export type StreamConfig = ValuesOf<typeof streamSettings>;
