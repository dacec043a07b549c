import { assign, setup } from 'xstate';
import type { Device } from '#protocol/toys/records.ts';
import { SILENCE_MS, type Act, type Driver, type Motion } from '#protocol/toys/rules.ts';
import { effect, unboundActivity } from '../unbound.ts';

export interface Plug {
  driver: Driver;
  address: string;
}

export type Gesture = Exclude<Act, { kind: 'move' }>;

export interface ToyConsoleContext {
  plug: Plug | null;
  device: Device | null;
  /** What the server calls this console. A command for any other is not obeyed. */
  link: string | null;
  motion: Motion | null;
  failure: 'unreachable' | 'dropped' | null;
}

export type ToyConsoleEvent =
  | { type: 'toy.connect'; plug: Plug }
  | { type: 'toy.disconnect' | 'toy.stop' | 'toy.resume' }
  | { type: 'device.read'; device: Device }
  | { type: 'device.failed' | 'socket.dropped' }
  | { type: 'server.heard'; link: string | null }
  | { type: 'server.move'; link: string; motion: Motion | null }
  | { type: 'server.gesture'; link: string; gesture: Gesture };

export interface Heartbeat {
  device: Device | null;
  isStopped: boolean;
}

const NOTHING: ToyConsoleContext = {
  ...{ plug: null, device: null, link: null },
  ...{ motion: null, failure: null },
};

const base = setup({
  types: {
    context: {} as ToyConsoleContext,
    events: {} as ToyConsoleEvent,
    tags: {} as 'searching' | 'connected' | 'stopped' | 'elsewhere' | 'linked' | 'running',
  },
  actors: {
    hearServer: unboundActivity(),
    holdDevice: unboundActivity<Plug>(),
    runMotion: unboundActivity<Motion>(),
  },
  guards: {
    hasToy: ({ event }) => event.type === 'device.read' && event.device.connected,
    isGivenLink: ({ event }) => event.type === 'server.heard' && event.link !== null,
    isOurs: ({ context, event }) => 'link' in event && event.link === context.link,
    isOurMotion: ({ context, event }) =>
      event.type === 'server.move' && event.link === context.link && event.motion !== null,
  },
  delays: {
    silence: SILENCE_MS,
    motionLength: ({ context }) => (context.motion?.seconds ?? 0) * 1000,
  },
  actions: {
    beat: effect<Heartbeat>(),
    perform: effect<Gesture>(),
    checkLimits: effect(),
    keepDevice: assign(({ event }) => ('device' in event ? { device: event.device } : {})),
    keepLink: assign(({ event }) => ('link' in event ? { link: event.link } : {})),
    noteDrop: assign({ failure: 'dropped' }),
  },
});

const beat = (isStopped: boolean) =>
  ({
    type: 'beat',
    params: ({ context }: { context: ToyConsoleContext }) => ({
      device: context.device,
      isStopped,
    }),
  }) as const;

/** The server hears of the toy only when the toy itself has just answered. */
const onReading = (isStopped: boolean) =>
  [
    { guard: 'hasToy', actions: ['keepDevice', beat(isStopped)] },
    { target: '#toyConsole.unplugged', actions: 'noteDrop' },
  ] as const;

const LINKED = { guard: 'isGivenLink', target: 'linked', actions: 'keepLink' } as const;

export const toyConsoleMachine = base.createMachine({
  id: 'toyConsole',
  description: 'The model’s browser holds the toy, and stops it whenever anything is in doubt.',
  context: NOTHING,
  initial: 'unplugged',
  states: {
    unplugged: {
      description: 'Only the model connects a device, also after it has dropped.',
      on: {
        'toy.connect': {
          target: 'plugged',
          actions: assign(({ event }) => ({ ...NOTHING, plug: event.plug })),
        },
      },
    },
    plugged: {
      description: 'The device is asked for its toys every few seconds.',
      invoke: [
        { id: 'hearServer', src: 'hearServer' },
        { id: 'holdDevice', src: 'holdDevice', input: ({ context }) => context.plug as Plug },
      ],
      exit: { type: 'beat', params: { device: null, isStopped: true } },
      on: {
        'toy.disconnect': 'unplugged',
        'device.failed': {
          target: 'unplugged',
          actions: assign({
            failure: ({ context }) => (context.device ? 'dropped' : 'unreachable'),
          }),
        },
      },
      initial: 'searching',
      states: {
        searching: {
          description: 'No toy has answered yet.',
          tags: 'searching',
          on: { 'device.read': { guard: 'hasToy', target: 'armed', actions: 'keepDevice' } },
        },
        stopped: {
          description: 'The toy is still at once, with or without the server.',
          tags: ['connected', 'stopped'],
          entry: beat(true),
          on: { 'device.read': onReading(true), 'toy.resume': 'armed' },
        },
        armed: {
          description: 'The server may drive the toy.',
          tags: 'connected',
          entry: beat(false),
          on: { 'device.read': onReading(false), 'toy.stop': 'stopped' },
          initial: 'linking',
          states: {
            linking: {
              description: 'The toy is still until the server answers.',
              on: { 'server.heard': [LINKED, { target: 'elsewhere' }] },
            },
            elsewhere: {
              description: 'Another console has the room’s device.',
              tags: 'elsewhere',
              on: { 'server.heard': LINKED },
            },
            linked: {
              description: 'Commands for this console are obeyed.',
              tags: 'linked',
              type: 'parallel',
              entry: 'checkLimits',
              on: {
                'socket.dropped': 'linking',
                'server.gesture': {
                  guard: 'isOurs',
                  actions: { type: 'perform', params: ({ event }) => event.gesture },
                },
              },
              states: {
                server: {
                  description: 'A server that falls silent counts as gone.',
                  initial: 'answering',
                  states: {
                    answering: {
                      description: 'Each answer to a heartbeat starts the wait again.',
                      after: { silence: '#toyConsole.plugged.armed.linking' },
                      on: {
                        'server.heard': [
                          { guard: 'isOurs', target: 'answering', reenter: true },
                          { target: '#toyConsole.plugged.armed.linking' },
                        ],
                      },
                    },
                  },
                },
                toy: {
                  description: 'Each command takes the place of the last.',
                  initial: 'still',
                  on: {
                    'server.move': [
                      {
                        guard: 'isOurMotion',
                        target: '.running',
                        actions: assign({ motion: ({ event }) => event.motion }),
                      },
                      { guard: 'isOurs', target: '.still' },
                    ],
                  },
                  states: {
                    still: { description: 'Nothing is asked of the toy.' },
                    running: {
                      description: 'However this state is left, the toy stops.',
                      tags: 'running',
                      invoke: {
                        id: 'runMotion',
                        src: 'runMotion',
                        input: ({ context }) => context.motion as Motion,
                      },
                      after: { motionLength: 'still' },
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
