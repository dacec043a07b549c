import { setup } from 'xstate';
import type { ShowEnd } from '#protocol/shows/ticks.ts';
import { effect } from '../unbound.ts';

export type SharedCameraEvent =
  { type: 'camera.arrived' } | { type: 'camera.stop'; reason: ShowEnd } | { type: 'meter.ended' };

/** Runs on the server, as pure steps on the camera's row. */
export const sharedCameraMachine = setup({
  types: { events: {} as SharedCameraEvent },
  actions: {
    startMeter: effect(),
    stopMeter: effect<ShowEnd>(),
    closeLink: effect(),
    announce: effect<'start' | 'ready' | 'end'>(),
  },
}).createMachine({
  id: 'sharedCamera',
  description:
    'A viewer’s camera, which only the model sees. It is billed while the model gets it.',
  initial: 'open',
  states: {
    open: {
      description: 'Either side can stop it.',
      entry: ['startMeter', { type: 'announce', params: 'start' }],
      initial: 'connecting',
      on: {
        'camera.stop': {
          description:
            'Someone stopped it, its connection closed, or the room no longer allows it.',
          target: 'ended',
          actions: { type: 'stopMeter', params: ({ event }) => event.reason },
        },
        'meter.ended': {
          description: 'The tokens ran out, or the model got no picture for 30 seconds.',
          target: 'ended',
        },
      },
      states: {
        connecting: {
          description: 'The first tick is held, and the picture is on its way.',
          on: { 'camera.arrived': 'ready' },
        },
        ready: {
          description: 'The picture has reached the server, and the model’s console takes it.',
          entry: { type: 'announce', params: 'ready' },
        },
      },
    },
    ended: {
      description: 'Nothing more is forwarded, and both sides are told the cost.',
      type: 'final',
      entry: ['closeLink', { type: 'announce', params: 'end' }],
    },
  },
});
