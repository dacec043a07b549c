import { and, assign, or, setup, stateIn } from 'xstate';
import type { ResponseOf } from '#protocol/route.ts';
import type { playRoutes } from '#protocol/stream/routes.ts';
import { effect, unboundActivity } from '../unbound.ts';

export type Transport = 'webrtc' | 'hls';
export type Preference = 'auto' | Transport;
/** The server's permission to play one broadcast. */
export type Grant = ResponseOf<typeof playRoutes.play>;

/** What the viewer has asked of the picture. */
export interface Tuning {
  /** The largest short side that they want. Without it, their connection decides. */
  quality?: number;
  /** How far they have rewound. */
  behindSeconds?: number;
}

export interface DeliveryInput {
  grant: Grant;
  preference: Preference;
  tuning?: Tuning;
}

export type Viewing = Grant & Tuning;

export type DeliveryEvent = { type: `${Transport}.${'playing' | 'failed'}` };
export type DeliveryReport = {
  type: 'delivery.playing' | 'delivery.failed';
  transport: Transport;
};

/** The transports that the server offers for a broadcast. */
export function offeredTransports({ rtpCapabilities, stream }: Grant): Transport[] {
  const transports: Transport[] = [];
  if (rtpCapabilities) transports.push('webrtc');
  if (stream.hls_url) transports.push('hls');
  return transports;
}

/** A paid show takes HLS only where WebRTC cannot connect, as HLS cannot be cut off at once. */
export const mayChooseTransport = ({ stream }: Grant): boolean => stream.audience !== 'show';

/** An encoder's video has one layer, so that its lower qualities come only over HLS. */
export function offeredQualities({ grant, preference }: DeliveryInput): number[] {
  const { webrtc, hls } = grant.stream.qualities;
  if (webrtc.length === 0) return hls;
  if (hls.length === 0 || !mayChooseTransport(grant)) return webrtc;
  return preference === 'webrtc' || (preference === 'auto' && webrtc.length > 1) ? webrtc : hls;
}

function wantedTransport({ grant, preference, tuning = {} }: DeliveryInput): Preference {
  const { quality = Infinity, behindSeconds } = tuning;
  const [only = 0, second] = grant.stream.qualities.webrtc;
  if (!mayChooseTransport(grant)) return 'auto';
  if (behindSeconds || (preference === 'auto' && !second && quality < only)) return 'hls';
  return preference;
}

const viewingOf = ({ context }: { context: DeliveryInput }): Viewing => ({
  ...context.grant,
  ...context.tuning,
});

/** A preference for something that the server does not offer counts as none. */
function mayUse(transport: Transport, input: DeliveryInput): boolean {
  const offered = offeredTransports(input.grant);
  const chosen = offered.find((each) => each === wantedTransport(input));
  return chosen ? chosen === transport : offered.includes(transport);
}

/** Chooses how the picture travels. The `playback` chart runs one for each play token. */
export const deliveryMachine = setup({
  types: {
    input: {} as DeliveryInput,
    context: {} as DeliveryInput & { webRtcFailures: number },
    events: {} as DeliveryEvent,
  },
  actors: { webrtc: unboundActivity<Viewing>(), hls: unboundActivity<Viewing>() },
  guards: {
    mayUseWebRtc: ({ context }) => mayUse('webrtc', context),
    isHlsQuicker: ({ context }) =>
      context.grant.stream.has_fixed_keyframes &&
      mayChooseTransport(context.grant) &&
      mayUse('webrtc', context) &&
      mayUse('hls', context),
    isWebRtcPlaying: stateIn({ webrtc: { open: 'playing' } }),
    isHlsNeeded: and([
      ({ context }) => mayUse('hls', context),
      or([
        stateIn({ webrtc: 'unused' }),
        stateIn({ webrtc: 'resting' }),
        stateIn({ webrtc: { open: 'late' } }),
      ]),
    ]),
  },
  delays: {
    headStart: 4000,
    webRtcPatience: 12_000,
    webRtcRest: ({ context }) => Math.min(60_000, 1000 * 2 ** context.webRtcFailures),
    steadySpell: 60_000,
    hlsPatience: 20_000,
    hlsRest: 2000,
  },
  actions: { report: effect<DeliveryReport>() },
}).createMachine({
  id: 'delivery',
  description:
    'WebRTC is the first choice and HLS stands in for it. HLS is dropped only once WebRTC has a picture.',
  context: ({ input }) => ({ ...input, webRtcFailures: 0 }),
  type: 'parallel',
  states: {
    webrtc: {
      description: 'The transport with the least delay.',
      initial: 'choosing',
      states: {
        choosing: {
          description:
            "WebRTC is tried wherever it may be used. It must wait for an encoder's next keyframe, so HLS shows the first moments of those.",
          always: [
            { guard: 'isHlsQuicker', target: 'open.late' },
            { guard: 'mayUseWebRtc', target: 'open' },
            { target: 'unused' },
          ],
        },
        unused: {
          description:
            'The server has no WebRTC, or the viewer chose HLS or something that only HLS has.',
        },
        open: {
          description: 'A WebRTC connection is open.',
          invoke: { id: 'webrtc', src: 'webrtc', input: viewingOf },
          initial: 'connecting',
          on: { 'webrtc.failed': 'resting' },
          states: {
            connecting: {
              description: 'WebRTC has a few seconds to show a picture before HLS is tried.',
              after: { headStart: 'late' },
              on: { 'webrtc.playing': 'playing' },
            },
            late: {
              description: 'WebRTC keeps trying, unseen, while HLS stands in.',
              after: { webRtcPatience: '#delivery.webrtc.resting' },
              on: { 'webrtc.playing': 'playing' },
            },
            playing: {
              description: 'The viewer watches over WebRTC. A steady minute forgives its failures.',
              entry: { type: 'report', params: { type: 'delivery.playing', transport: 'webrtc' } },
              after: { steadySpell: { actions: assign({ webRtcFailures: 0 }) } },
            },
          },
        },
        resting: {
          description: 'WebRTC failed or froze. Each failure doubles the wait, up to a minute.',
          entry: [
            assign({ webRtcFailures: ({ context }) => context.webRtcFailures + 1 }),
            { type: 'report', params: { type: 'delivery.failed', transport: 'webrtc' } },
          ],
          after: { webRtcRest: 'open.late' },
        },
      },
    },
    hls: {
      description: 'The transport that passes any firewall, a second or two behind.',
      initial: 'standby',
      states: {
        standby: {
          description: 'HLS is not needed, and costs nothing.',
          always: { guard: 'isHlsNeeded', target: 'open' },
        },
        open: {
          description: 'The playlist is being followed.',
          invoke: { id: 'hls', src: 'hls', input: viewingOf },
          initial: 'loading',
          always: { guard: 'isWebRtcPlaying', target: 'standby' },
          on: { 'hls.failed': 'resting' },
          states: {
            loading: {
              description: 'Waiting for the first picture.',
              after: { hlsPatience: '#delivery.hls.resting' },
              on: { 'hls.playing': 'playing' },
            },
            playing: {
              description: 'The viewer watches over HLS.',
              entry: { type: 'report', params: { type: 'delivery.playing', transport: 'hls' } },
            },
          },
        },
        resting: {
          description: 'HLS failed or froze, and starts afresh in a moment.',
          entry: { type: 'report', params: { type: 'delivery.failed', transport: 'hls' } },
          after: { hlsRest: 'standby' },
        },
      },
    },
  },
});
