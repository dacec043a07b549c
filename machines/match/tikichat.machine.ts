import { assign, setup } from 'xstate';
import { matchRefusals, type Match } from '#protocol/match/common.ts';
import type { Side, Standing } from '#protocol/match/tikichat.ts';
import type { DeviceProblem } from '../stream/camera.machine.ts';
import { unbound, unboundActivity } from '../unbound.ts';

export interface Wish {
  gender: Side;
  filterGenderList: Side[];
}

export interface TikichatContext {
  wish: Wish | null;
  stream: MediaStream | null;
  match: Match | null;
  /** Kept so that someone who misbehaves and leaves can still be reported. */
  previous: Match | null;
  problem: DeviceProblem | null;
  error: unknown;
}

export type TikichatEvent =
  | { type: 'tikichat.start'; wish: Wish }
  | { type: 'tikichat.next'; block?: boolean }
  | { type: 'tikichat.stop' }
  | { type: 'camera.opened'; stream: MediaStream }
  | { type: 'camera.failed'; problem: DeviceProblem }
  | { type: 'standing.heard'; standing: Standing }
  | { type: 'link.failed' };

const failure = ({ event }: { event: { error: unknown } }): { error: unknown } => ({
  error: event.error,
});

export const tikichatMachine = setup({
  types: {
    context: {} as TikichatContext,
    events: {} as TikichatEvent,
    tags: {} as 'on' | 'banned' | 'matched',
  },
  actors: {
    camera: unboundActivity(),
    keepPlace: unboundActivity(),
    askForNext: unbound<Standing, Wish & { block: boolean }>(),
    follow: unboundActivity(),
    sendCamera: unboundActivity<{ link: string; stream: MediaStream }>(),
  },
  guards: {
    isBanned: (_, { error }: { error: unknown }) => matchRefusals.BANNED.is(error),
    hasMatch: ({ context }) => context.match !== null,
    isFound: ({ event }) => event.type === 'standing.heard' && event.standing.match !== null,
    hasLostPlace: ({ event }) => event.type === 'standing.heard' && !event.standing.isWaiting,
    isSameMatch: ({ context, event }) =>
      event.type === 'standing.heard' && event.standing.match?.id === context.match?.id,
  },
  actions: {
    keepMatch: assign(({ event }) =>
      event.type === 'standing.heard' ? { match: event.standing.match } : {},
    ),
    keepError: assign((_, { error }: { error: unknown }) => ({ error })),
  },
}).createMachine({
  id: 'tikichat',
  description: 'Free video chats with strangers, one after another.',
  context: { wish: null, stream: null, match: null, previous: null, problem: null, error: null },
  initial: 'off',
  states: {
    off: {
      description: 'The camera is off. If something went wrong, the page says what.',
      on: {
        'tikichat.start': {
          target: 'on',
          actions: assign(({ event }) => ({ wish: event.wish, problem: null, error: null })),
        },
      },
    },
    banned: { description: 'Staff have banned this member from Tikichat.', tags: 'banned' },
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
        'tikichat.stop': 'off',
        'camera.failed': {
          target: 'off',
          actions: assign({ problem: ({ event }) => event.problem }),
        },
      },
      states: {
        opening: {
          description: 'The browser asks for the camera.',
          on: {
            'camera.opened': {
              target: 'asking',
              actions: assign({ stream: ({ event }) => event.stream }),
            },
          },
        },
        asking: {
          description: 'Joining the queue.',
          invoke: {
            id: 'askForNext',
            src: 'askForNext',
            input: ({ context, event }) => ({
              ...(context.wish as Wish),
              block: event.type === 'tikichat.next' && event.block === true,
            }),
            onDone: {
              target: 'waiting',
              actions: assign({ match: ({ event }) => event.output.match }),
            },
            onError: [
              { guard: { type: 'isBanned', params: failure }, target: '#tikichat.banned' },
              { target: '#tikichat.off', actions: { type: 'keepError', params: failure } },
            ],
          },
        },
        waiting: {
          description: 'Nobody suitable is free yet.',
          always: { guard: 'hasMatch', target: 'matched' },
          invoke: { id: 'followQueue', src: 'follow' },
          on: {
            'standing.heard': [
              { guard: 'isFound', actions: 'keepMatch' },
              { guard: 'hasLostPlace', target: 'asking' },
            ],
          },
        },
        matched: {
          description: 'The camera goes to one person. When they leave, the search goes on.',
          tags: 'matched',
          exit: assign(({ context }) => ({ previous: context.match, match: null })),
          invoke: [
            { id: 'followMatch', src: 'follow' },
            {
              id: 'sendCamera',
              src: 'sendCamera',
              input: ({ context }) => ({
                link: context.match?.sendLink ?? '',
                stream: context.stream as MediaStream,
              }),
            },
          ],
          on: {
            'standing.heard': [
              { guard: 'isSameMatch', actions: 'keepMatch' },
              { target: 'asking' },
            ],
            'tikichat.next': 'asking',
            'link.failed': 'asking',
          },
        },
      },
    },
  },
});
