import { assign, setup } from 'xstate';
import type { Gender } from '#protocol/account/user.ts';
import { matchRefusals } from '#protocol/match/common.ts';
import type { DateMatch, DateStanding } from '#protocol/match/speed-date.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { DeviceProblem } from '../stream/camera.machine.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';

/** The server's answer about the outgoing stream lacked a field, or never came. */
export type StreamOutFault = 'incomplete' | 'unavailable';

export interface SpeedDateContext {
  genders: Gender[];
  stream: MediaStream | null;
  match: DateMatch | null;
  /** Kept so that someone who misbehaves and leaves can still be reported. */
  previous: DateMatch | null;
  /** One for each date, so that accepting again after a lost answer buys nothing twice. */
  key: string | null;
  problem: DeviceProblem | null;
  fault: StreamOutFault | null;
  error: unknown;
}

export type SpeedDateEvent =
  | { type: 'date.start'; genders: Gender[] }
  | { type: 'date.next'; block?: boolean }
  | { type: 'date.stop' }
  | { type: 'offer.open' }
  | { type: 'offer.close' }
  | { type: 'offer.accept'; key: string }
  | { type: 'camera.opened'; stream: MediaStream }
  | { type: 'camera.failed'; problem: DeviceProblem }
  | { type: 'standing.heard'; standing: DateStanding }
  | { type: 'streamOut.failed'; fault: StreamOutFault }
  | { type: 'link.failed' };

const failure = ({ event }: { event: { error: unknown } }): { error: unknown } => ({
  error: event.error,
});
const heardIn = (event: SpeedDateEvent): DateMatch | null =>
  event.type === 'standing.heard' ? event.standing.match : null;

export const speedDateMachine = setup({
  types: {
    context: {} as SpeedDateContext,
    events: {} as SpeedDateEvent,
    tags: {} as
      'on' | 'banned' | 'throttled' | 'matched' | 'timeUp' | 'asking' | 'busy' | 'private',
  },
  actors: {
    camera: unboundActivity(),
    keepPlace: unboundActivity(),
    requestMatch: unbound<DateStanding, { genders: Gender[]; blocked: string | null }>(),
    follow: unboundActivity(),
    streamOut: unboundActivity<{ stream: MediaStream }>(),
    acceptPrivate: unbound<unknown, { model: string; key: string }>(),
  },
  guards: {
    isBanned: (_, { error }: { error: unknown }) => matchRefusals.BANNED.is(error),
    isThrottled: (_, { error }: { error: unknown }) => shellRefusals.too_many_requests.is(error),
    hasMatch: ({ context }) => context.match !== null,
    isFound: ({ event }) => heardIn(event) !== null,
    hasLostPlace: ({ event }) => event.type === 'standing.heard' && !event.standing.isWaiting,
    isSameMatch: ({ context, event }) => heardIn(event)?.id === context.match?.id,
    hasMovedOn: ({ context, event }) => {
      const heard = heardIn(event);
      return heard?.id === context.match?.id && !!(heard?.timerExpired || heard?.privateAccepted);
    },
    isTimeUp: ({ context }) => context.match?.timerExpired === true,
    isAccepted: ({ context }) => context.match?.privateAccepted === true,
    isOnOffer: ({ context: { match } }) =>
      !!match?.offer && (match.receiveLink !== null || match.timerExpired),
  },
  delays: {
    retryAfter: ({ context: { error } }) =>
      1000 *
      (shellRefusals.too_many_requests.is(error) ? Number(error.details.retryAfterSeconds) : 60),
  },
  actions: {
    keepMatch: assign({ match: ({ event }) => heardIn(event) }),
    keepError: assign((_, { error }: { error: unknown }) => ({ error })),
    clearError: assign({ error: null }),
    start: assign(({ event }) =>
      event.type === 'date.start'
        ? { genders: event.genders, problem: null, fault: null, error: null }
        : {},
    ),
    enterPrivate: effect<{ match: DateMatch | null }>(),
  },
}).createMachine({
  id: 'speedDate',
  description: 'A member and a model meet for a free minute, and may go on in a private.',
  context: {
    ...{ genders: [], stream: null, match: null, previous: null, key: null },
    ...{ problem: null, fault: null, error: null },
  },
  initial: 'off',
  states: {
    off: {
      description: 'The camera is off. If something went wrong, the page says what.',
      on: { 'date.start': { target: 'on', actions: 'start' } },
    },
    banned: { description: 'Staff have banned this person from speed dates.', tags: 'banned' },
    privateAccepted: {
      description: 'The date has become a private. The member is taken to the model’s room.',
      tags: 'private',
      entry: { type: 'enterPrivate', params: ({ context }) => ({ match: context.previous }) },
      on: { 'date.start': { target: 'on', actions: 'start' } },
    },
    on: {
      description:
        'The camera is on. Leaving this, or the page, turns it off and tells the server.',
      tags: 'on',
      invoke: [
        { id: 'camera', src: 'camera' },
        { id: 'keepPlace', src: 'keepPlace' },
      ],
      exit: assign({ stream: null }),
      initial: 'opening',
      on: {
        'date.stop': { target: 'off', actions: 'clearError' },
        'camera.failed': {
          target: 'off',
          actions: assign({ problem: ({ event }) => event.problem, error: null }),
        },
      },
      states: {
        opening: {
          description: 'The browser asks for the camera.',
          on: {
            'camera.opened': {
              target: 'requesting',
              actions: assign({ stream: ({ event }) => event.stream }),
            },
          },
        },
        requesting: {
          description: 'Joining the queue.',
          entry: 'clearError',
          invoke: {
            id: 'requestMatch',
            src: 'requestMatch',
            input: ({ context: { genders, previous }, event }) => ({
              genders,
              blocked:
                event.type === 'date.next' && event.block && previous ? previous.username : null,
            }),
            onDone: {
              target: 'requested',
              actions: assign({ match: ({ event }) => event.output.match }),
            },
            onError: [
              { guard: { type: 'isBanned', params: failure }, target: '#speedDate.banned' },
              {
                guard: { type: 'isThrottled', params: failure },
                target: 'throttled',
                actions: { type: 'keepError', params: failure },
              },
              { target: '#speedDate.off', actions: { type: 'keepError', params: failure } },
            ],
          },
        },
        throttled: {
          description: 'Too many requests in a minute. The search goes on when the server allows.',
          tags: 'throttled',
          after: { retryAfter: 'requesting' },
        },
        requested: {
          description: 'Nobody suitable is free yet.',
          always: { guard: 'hasMatch', target: 'matched' },
          invoke: { id: 'followQueue', src: 'follow' },
          on: {
            'standing.heard': [
              { guard: 'isFound', actions: 'keepMatch' },
              { guard: 'hasLostPlace', target: 'requesting' },
            ],
          },
        },
        matched: {
          description: 'On a date. When it ends without a private, the search goes on.',
          tags: 'matched',
          type: 'parallel',
          always: { guard: 'isAccepted', target: '#speedDate.privateAccepted' },
          exit: assign(({ context }) => ({ previous: context.match, match: null, key: null })),
          on: {
            'standing.heard': [
              { guard: 'isSameMatch', actions: 'keepMatch' },
              { target: 'requesting' },
            ],
            'date.next': 'requesting',
          },
          states: {
            picture: {
              description: 'What the two see of each other.',
              initial: 'live',
              states: {
                live: {
                  description: 'The camera goes to the other person. The server keeps the time.',
                  always: { guard: 'isTimeUp', target: 'timerExpired' },
                  invoke: [
                    { id: 'followDate', src: 'follow' },
                    {
                      id: 'streamOut',
                      src: 'streamOut',
                      input: ({ context }) => ({ stream: context.stream as MediaStream }),
                    },
                  ],
                  on: {
                    'link.failed': 'cut',
                    'streamOut.failed': {
                      target: '#speedDate.off',
                      actions: assign({ fault: ({ event }) => event.fault, error: null }),
                    },
                  },
                },
                cut: {
                  description: 'The connection has closed, and the server is asked why.',
                  always: { guard: 'isTimeUp', target: 'timerExpired' },
                  invoke: { id: 'followCut', src: 'follow' },
                  on: {
                    'standing.heard': [
                      { guard: 'hasMovedOn', actions: 'keepMatch' },
                      { target: '#speedDate.on.requesting' },
                    ],
                  },
                },
                timerExpired: {
                  description: 'The free minute is over. The member has a moment to decide.',
                  tags: 'timeUp',
                  invoke: { id: 'followDecision', src: 'follow' },
                },
              },
            },
            offer: {
              description: 'The member’s step into a private.',
              initial: 'closed',
              states: {
                closed: {
                  description: 'A button shows the price.',
                  on: {
                    'offer.open': {
                      guard: 'isOnOffer',
                      target: 'confirming',
                      actions: 'clearError',
                    },
                  },
                },
                confirming: {
                  description: 'The member sees all the terms before paying anything.',
                  tags: 'asking',
                  on: {
                    'offer.close': 'closed',
                    'offer.accept': {
                      target: 'accepting',
                      actions: assign(({ context, event }) => ({
                        key: context.key ?? event.key,
                        error: null,
                      })),
                    },
                  },
                },
                accepting: {
                  description: 'The server starts the private. A refusal leaves the date running.',
                  tags: ['asking', 'busy'],
                  invoke: {
                    id: 'acceptPrivate',
                    src: 'acceptPrivate',
                    input: ({ context }) => ({
                      model: context.match?.broadcastUsername ?? '',
                      key: context.key ?? '',
                    }),
                    onDone: '#speedDate.privateAccepted',
                    onError: {
                      target: 'confirming',
                      actions: { type: 'keepError', params: failure },
                    },
                  },
                },
              },
            },
          },
        },
      },
    },
  },
});
