import { defineChart } from '../testing/chart.ts';
import { sampleGrant } from '../testing/stream-samples.ts';
import { deliveryMachine } from './delivery.machine.ts';

const grant = sampleGrant('a');
const fromEncoder = { ...grant, stream: { ...grant.stream, has_fixed_keyframes: true } };
const RESTS_MS = [1000, 2000, 4000, 8000, 16_000, 32_000];

const hasBoth = ({ input }: { input: string }): boolean =>
  ['automatic', 'fromEncoder', 'inShow'].includes(input);
const hasOnlyWebRtc = ({ input }: { input: string }): boolean =>
  ['choseWebRtc', 'noFfmpeg'].includes(input);
const hasOnlyHls = ({ input }: { input: string }): boolean =>
  ['choseHls', 'noWorker', 'choseLower', 'rewound'].includes(input);

export default defineChart(deliveryMachine, {
  title: 'WebRTC or HLS',
  area: 'stream',
  side: 'client',
  talksTo: {
    API: 'Opens the connection, and fetches the playlist',
    playback: 'Says what plays and what fails',
  },

  inputs: {
    automatic: { grant, preference: 'auto' },
    fromEncoder: { grant: fromEncoder, preference: 'auto' },
    choseWebRtc: { grant: fromEncoder, preference: 'webrtc' },
    choseHls: { grant, preference: 'hls' },
    choseLower: { grant, preference: 'auto', tuning: { quality: 240 } },
    rewound: { grant, preference: 'webrtc', tuning: { behindSeconds: 30 } },
    inShow: {
      grant: { ...grant, stream: { ...fromEncoder.stream, audience: 'show' } },
      preference: 'hls',
    },
    noFfmpeg: { grant: sampleGrant('a', { webrtc: true, hls: false }), preference: 'hls' },
    noWorker: { grant: sampleGrant('a', { webrtc: false, hls: true }), preference: 'auto' },
  },
  calls: {
    webrtc: { words: 'Play over WebRTC', sends: ['webrtc.playing', 'webrtc.failed'] },
    hls: { words: 'Play over HLS', sends: ['hls.playing', 'hls.failed'] },
  },
  view: ({ grant: held, preference, tuning, webRtcFailures }) => [
    held,
    tuning,
    preference,
    Math.min(webRtcFailures, 6),
  ],
  words: {
    'webrtc.playing': 'WebRTC shows its first frame',
    'webrtc.failed': 'WebRTC fails or freezes',
    'hls.playing': 'HLS shows its first frame',
    'hls.failed': 'HLS fails or freezes',
  },
  guards: {
    mayUseWebRtc: 'WebRTC is offered and not ruled out',
    isHlsQuicker: 'public video from an encoder, and both transports are allowed',
    isWebRtcPlaying: 'WebRTC has a picture',
    isHlsNeeded: 'WebRTC is late, failing or unused, and HLS is allowed',
  },
  delays: {
    headStart: { words: '4 seconds', ms: 4000 },
    webRtcPatience: { words: '12 seconds', ms: 12_000 },
    webRtcRest: {
      words: '2 seconds to a minute',
      ms: ({ webRtcFailures }) => RESTS_MS[webRtcFailures] ?? 60_000,
    },
    steadySpell: { words: 'a minute', ms: 60_000 },
    hlsPatience: { words: '20 seconds', ms: 20_000 },
    hlsRest: { words: '2 seconds', ms: 2000 },
  },
  effects: { report: 'Tell the player' },

  states: {
    'webrtc.unused': {},
    'webrtc.open': { runs: 'webrtc' },
    'webrtc.open.connecting': {},
    'webrtc.open.late': {},
    'webrtc.open.playing': {},
    'webrtc.resting': {},
    'hls.standby': {},
    'hls.open': { runs: 'hls' },
    'hls.open.loading': {},
    'hls.open.playing': {},
    'hls.resting': {},
  },
  deadEnds: { 'webrtc.unused': 'Another choice or another token starts this chart afresh.' },
  rules: {
    'WebRTC is the first choice, wherever it may be used': [
      {
        when: 'start',
        if: (s) => !hasOnlyHls(s) && s.input !== 'fromEncoder',
        then: ['webrtc.open.connecting', 'hls.standby'],
      },
      { when: 'start', if: hasOnlyHls, then: ['webrtc.unused', 'hls.open.loading'] },
    ],
    "HLS shows an encoder's public video while WebRTC waits for a keyframe": [
      {
        when: 'start',
        if: ({ input }) => input === 'fromEncoder',
        then: ['webrtc.open.late', 'hls.open.loading'],
      },
    ],
    'HLS starts when WebRTC is late, and WebRTC keeps trying': [
      {
        when: 'after:headStart',
        if: hasBoth,
        then: ['webrtc.open.late', 'hls.open.loading'],
        never: 'webrtc',
      },
      { when: 'after:headStart', if: hasOnlyWebRtc, then: ['webrtc.open.late', 'hls.standby'] },
    ],
    'WebRTC that fails is tried again, less and less often': [
      {
        when: ['webrtc.failed', 'after:webRtcPatience'],
        then: 'webrtc.resting',
        check: ({ did, context, before }) =>
          did('report', { type: 'delivery.failed', transport: 'webrtc' }) &&
          context.webRtcFailures === before.webRtcFailures + 1,
      },
      { when: 'after:webRtcRest', then: 'webrtc.open.late', does: 'webrtc', never: 'hls' },
      {
        when: 'after:steadySpell',
        then: 'same',
        check: ({ context }) => context.webRtcFailures === 0,
      },
    ],
    'Whichever shows a first frame is put on screen': [
      {
        given: ['webrtc.open.connecting', 'webrtc.open.late'],
        when: 'webrtc.playing',
        then: 'webrtc.open.playing',
        check: ({ did }) => did('report', { type: 'delivery.playing', transport: 'webrtc' }),
      },
      {
        given: 'hls.open.loading',
        when: 'hls.playing',
        then: 'hls.open.playing',
        check: ({ did }) => did('report', { type: 'delivery.playing', transport: 'hls' }),
      },
    ],
    'HLS that fails starts afresh, if it is still needed': [
      {
        when: ['hls.failed', 'after:hlsPatience'],
        then: 'hls.resting',
        check: ({ did }) => did('report', { type: 'delivery.failed', transport: 'hls' }),
      },
      {
        when: 'after:hlsRest',
        if: ({ was }) => !was('webrtc.open.playing'),
        then: 'hls.open.loading',
      },
      {
        when: 'after:hlsRest',
        if: ({ was }) => was('webrtc.open.playing'),
        then: 'hls.standby',
        never: 'hls',
      },
    ],
  },
  invariants: {
    'A working HLS picture is given up only for a WebRTC picture': ({ was, is, step }) =>
      !was('hls.open.playing') ||
      step === 'hls.failed' ||
      is('hls.open.playing') ||
      is('webrtc.open.playing'),
    'Video is not fetched twice once WebRTC plays': ({ is, runs }) =>
      !(is('webrtc.open.playing') && runs('hls')),
    'While WebRTC rests, HLS stands in': (s) =>
      !(hasBoth(s) && s.is('webrtc.resting') && s.is('hls.standby')),
    'Nothing is used that the server lacks or the viewer ruled out': (s) =>
      !(hasOnlyHls(s) && s.runs('webrtc')) && !(hasOnlyWebRtc(s) && s.runs('hls')),
  },
});
