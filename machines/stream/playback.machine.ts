import { assign, setup } from 'xstate';
import { denial, type Denial } from '#protocol/access/refusals.ts';
import { Refusal } from '#protocol/refusal.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { PLAY_TOKEN_SECONDS } from '#protocol/stream/video.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';
import {
  deliveryMachine,
  type DeliveryReport,
  type Grant,
  type Preference,
  type Transport,
  type Tuning,
} from './delivery.machine.ts';

export interface PlaybackInput {
  username: string;
  preference: Preference;
}

export interface PlaybackContext extends PlaybackInput {
  grant: Grant | null;
  tuning: Tuning;
  /** What carries the picture that is showing. */
  transport: Transport | null;
  /** Why the server last gave no token. It stays while we ask again. */
  error: unknown;
}

export type PlaybackEvent =
  | DeliveryReport
  | { type: 'playback.choose'; preference: Preference }
  | { type: 'playback.tune'; tuning: Tuning }
  | { type: 'playback.retry' }
  | { type: 'playback.resume' }
  /** The room has a new stream name, or the viewer's account has changed. */
  | { type: 'facts.changed' }
  /** The browser would not start even a silent video, as an iPhone saving power will not. */
  | { type: 'autoplay.blocked' };

/** The access function's reason, if that is what an error is. */
export function denialOf(error: unknown): Denial | undefined {
  return error instanceof Refusal ? denial.safeParse(error.code).data : undefined;
}

const errorOf = ({ event }: { event: { error: unknown } }) => ({ error: event.error });
const grantOf = ({ event }: { event: { output: Grant } }) => ({ grant: event.output });

/** One viewer watching one room. */
export const playbackMachine = setup({
  types: {
    input: {} as PlaybackInput,
    context: {} as PlaybackContext,
    events: {} as PlaybackEvent,
    tags: {} as 'playing' | 'stuck' | 'needsTap' | 'denied',
  },
  actors: {
    requestToken: unbound<Grant, { username: string; token?: string }>(),
    delivery: deliveryMachine,
    watchBrowser: unboundActivity(),
  },
  guards: {
    isDenied: (_, { error }: { error: unknown }) => denialOf(error) !== undefined,
    isOffAir: (_, { error }: { error: unknown }) =>
      streamRefusals.stream_offline.is(error) || streamRefusals.stream_held.is(error),
    isAnotherToken: ({ context }, { grant }: { grant: Grant }) =>
      grant.stream.token !== context.grant?.stream.token,
    wasShowing: ({ context, event }) =>
      event.type === 'delivery.failed' && event.transport === context.transport,
  },
  delays: {
    // Early enough that one renewal may fail.
    renewal: (PLAY_TOKEN_SECONDS / 3) * 1000,
    askAgain: 3000,
    patience: 15_000,
  },
  actions: {
    // A new epoch has no past to be rewound into.
    takeGrant: assign(({ context }, { grant }: { grant: Grant }) => ({
      grant,
      error: null,
      tuning: { quality: context.tuning.quality },
    })),
    takeError: assign((_, { error }: { error: unknown }) => ({ error, grant: null })),
    takePreference: assign(({ event }) =>
      event.type === 'playback.choose' ? { preference: event.preference } : {},
    ),
    rememberPreference: effect<Preference>(),
    show: effect<Transport | null>(),
    resume: effect(),
    blank: effect(),
  },
}).createMachine({
  id: 'playback',
  description:
    'Keeps a play token fresh, and shows either a moving picture or the reason for none.',
  context: ({ input }) => ({ ...input, grant: null, tuning: {}, transport: null, error: null }),
  invoke: { id: 'watchBrowser', src: 'watchBrowser' },
  initial: 'requesting',
  states: {
    requesting: {
      description: 'Asking the server whether this viewer may watch.',
      invoke: {
        id: 'requestToken',
        src: 'requestToken',
        input: ({ context }) => ({ username: context.username }),
        onDone: { target: 'granted', actions: { type: 'takeGrant', params: grantOf } },
        onError: [
          {
            guard: { type: 'isDenied', params: errorOf },
            target: 'denied',
            actions: { type: 'takeError', params: errorOf },
          },
          { target: 'unavailable', actions: { type: 'takeError', params: errorOf } },
        ],
      },
    },
    granted: {
      description: 'The viewer holds a play token.',
      type: 'parallel',
      invoke: {
        id: 'delivery',
        src: 'delivery',
        input: ({ context: { grant, preference, tuning } }) => ({
          grant: grant as Grant,
          preference,
          tuning,
        }),
      },
      on: {
        'playback.tune': {
          target: 'granted',
          reenter: true,
          actions: assign({
            tuning: ({ context, event }) => ({ ...context.tuning, ...event.tuning }),
          }),
        },
        'playback.choose': {
          target: 'granted',
          reenter: true,
          actions: [
            'takePreference',
            { type: 'rememberPreference', params: ({ event }) => event.preference },
          ],
        },
      },
      states: {
        token: {
          description: 'The token is renewed for as long as access holds.',
          initial: 'valid',
          on: { 'facts.changed': '.renewing' },
          states: {
            valid: {
              description: 'A broken connection renews it at once, to learn whether access ended.',
              after: { renewal: 'renewing' },
              on: { 'delivery.failed': 'renewing' },
            },
            renewing: {
              description:
                'The picture plays on. A new broadcast gives a new token, and is followed.',
              invoke: {
                id: 'renewToken',
                src: 'requestToken',
                input: ({ context: { username, grant } }) => ({
                  username,
                  token: grant?.stream.token,
                }),
                onDone: [
                  {
                    guard: { type: 'isAnotherToken', params: grantOf },
                    target: '#playback.granted',
                    reenter: true,
                    actions: { type: 'takeGrant', params: grantOf },
                  },
                  { target: 'valid', actions: assign({ grant: ({ event }) => event.output }) },
                ],
                onError: [
                  {
                    guard: { type: 'isDenied', params: errorOf },
                    target: '#playback.denied',
                    actions: { type: 'takeError', params: errorOf },
                  },
                  {
                    guard: { type: 'isOffAir', params: errorOf },
                    target: '#playback.unavailable',
                    actions: { type: 'takeError', params: errorOf },
                  },
                  { target: 'valid' },
                ],
              },
            },
          },
        },
        picture: {
          description: 'What the viewer sees.',
          initial: 'waiting',
          on: { 'delivery.playing': '.playing' },
          states: {
            waiting: {
              description: 'The last frame, or else the thumbnail, stands in for a moment.',
              after: { patience: 'stuck' },
              on: { 'autoplay.blocked': 'needsTap' },
            },
            playing: {
              description: 'The picture moves.',
              tags: 'playing',
              entry: [
                assign(({ event }) => ('transport' in event ? { transport: event.transport } : {})),
                { type: 'show', params: ({ context }) => context.transport },
              ],
              exit: assign({ transport: null }),
              on: { 'delivery.failed': { guard: 'wasShowing', target: 'waiting' } },
            },
            needsTap: {
              description: 'The browser plays nothing unasked, so a play button is shown.',
              tags: 'needsTap',
              on: { 'playback.resume': { target: 'waiting', actions: 'resume' } },
            },
            stuck: {
              description: 'Nothing plays. The viewer is told so, and we keep trying.',
              tags: 'stuck',
              on: { 'playback.retry': '#playback.requesting', 'autoplay.blocked': 'needsTap' },
            },
          },
        },
      },
    },
    unavailable: {
      description:
        'The picture is interrupted or held, or the server is out of reach. We keep asking.',
      after: { askAgain: 'requesting' },
      on: { 'facts.changed': 'requesting' },
    },
    denied: {
      description: 'The viewer may not watch. The picture is wiped, and the reason is shown.',
      tags: 'denied',
      entry: 'blank',
      on: { 'facts.changed': 'requesting' },
    },
  },
});
