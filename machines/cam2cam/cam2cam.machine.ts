import { assign, setup } from 'xstate';
import type { ShareMode } from '#protocol/cam2cam/rules.ts';
import type { DeviceProblem } from '../stream/camera.machine.ts';
import { effect, unboundActivity } from '../unbound.ts';

export interface ShareTerms {
  mode: ShareMode;
  pricePerMinute: number;
}

export interface Cam2camContext {
  stream: MediaStream | null;
  problem: DeviceProblem | null;
  /** What the viewer agreed to. */
  terms: ShareTerms | null;
  /** The server's name for the camera, once it has one. */
  id: number | null;
  error: unknown;
}

export type Cam2camEvent =
  | { type: 'cam2cam.open' | 'cam2cam.close' }
  | { type: 'cam2cam.confirm'; terms: ShareTerms }
  | { type: 'camera.opened'; stream: MediaStream }
  | { type: 'camera.failed'; problem: DeviceProblem }
  | { type: 'share.started' | 'share.ready' | 'share.ended'; id: number }
  | { type: 'share.failed'; error: unknown };

export type ShareRequest = ShareTerms & { stream: MediaStream };

const NOTHING: Cam2camContext = { stream: null, problem: null, terms: null, id: null, error: null };

/** A viewer showing their own camera to the model. */
export const cam2camMachine = setup({
  types: {
    context: {} as Cam2camContext,
    events: {} as Cam2camEvent,
    tags: {} as 'asking' | 'busy' | 'sharing' | 'live',
  },
  actors: {
    hearServer: unboundActivity(),
    camera: unboundActivity(),
    share: unboundActivity<ShareRequest>(),
  },
  guards: {
    isOurs: ({ context, event }) => 'id' in event && event.id === context.id,
    wasRefused: ({ context }) => context.id === null,
  },
  actions: {
    forget: assign(NOTHING),
    offerRemedy: effect<{ error: unknown }>(),
  },
}).createMachine({
  id: 'cam2cam',
  description: 'The viewer sees their own picture and the price before anything is sent.',
  context: NOTHING,
  invoke: { id: 'hearServer', src: 'hearServer' },
  initial: 'off',
  states: {
    off: {
      description: 'The camera is off.',
      entry: 'forget',
      on: { 'cam2cam.open': 'on' },
    },
    on: {
      description: 'The camera is held. Leaving releases it, even if the browser is still asking.',
      entry: 'forget',
      invoke: { id: 'camera', src: 'camera' },
      initial: 'opening',
      on: {
        'cam2cam.close': 'off',
        'camera.failed': {
          target: 'blocked',
          actions: assign({ stream: null, problem: ({ event }) => event.problem }),
        },
      },
      states: {
        opening: {
          description: 'The browser is asking for the camera.',
          tags: ['asking', 'busy'],
          on: {
            'camera.opened': {
              target: 'previewing',
              actions: assign({ stream: ({ event }) => event.stream }),
            },
          },
        },
        previewing: {
          description: 'Only the viewer sees the picture. A refusal is explained beside it.',
          tags: 'asking',
          on: {
            'cam2cam.confirm': {
              target: 'sharing',
              actions: assign({ terms: ({ event }) => event.terms, id: null, error: null }),
            },
          },
        },
        sharing: {
          description: 'The camera goes to the model. Leaving tells the server to stop billing.',
          tags: 'sharing',
          invoke: {
            id: 'share',
            src: 'share',
            input: ({ context }) => ({
              ...(context.terms as ShareTerms),
              stream: context.stream as MediaStream,
            }),
          },
          initial: 'connecting',
          on: {
            'share.ended': { guard: 'isOurs', target: '#cam2cam.off' },
            'share.failed': [
              {
                guard: 'wasRefused',
                target: 'previewing',
                actions: [
                  assign({ error: ({ event }) => event.error }),
                  { type: 'offerRemedy', params: ({ event }) => ({ error: event.error }) },
                ],
              },
              {
                description: 'The server’s own word of the end explains it.',
                target: '#cam2cam.off',
              },
            ],
          },
          states: {
            connecting: {
              description: 'Nothing is charged until the model gets the picture.',
              tags: 'busy',
              on: {
                'share.started': { actions: assign({ id: ({ event }) => event.id }) },
                'share.ready': { guard: 'isOurs', target: 'live' },
              },
            },
            live: { description: 'The model can see the viewer.', tags: 'live' },
          },
        },
      },
    },
    blocked: {
      description: 'The camera cannot be used. The viewer is told why, and nothing is sent.',
      tags: 'asking',
      on: { 'cam2cam.open': 'on', 'cam2cam.close': 'off' },
    },
  },
});
