import { assign, not, setup } from 'xstate';
import type { OffReason } from '#protocol/houses/records.ts';
import { effect } from '../unbound.ts';

export interface Hold {
  userId: number;
  reason: OffReason;
}

export interface HouseCameraContext {
  /** The house has residents, and each is cleared for camera and has consented to this one. */
  isAgreed: boolean;
  holds: Hold[];
}

export type HouseCameraEvent =
  | { type: 'consent.counted'; isAgreed: boolean }
  | { type: 'camera.hold'; hold: Hold }
  | { type: 'camera.release'; userId: number };

const without = (holds: Hold[], userId: number): Hold[] =>
  holds.filter((hold) => hold.userId !== userId);

/** Runs on the server, as pure steps on the camera's row. */
export const houseCameraMachine = setup({
  types: { context: {} as HouseCameraContext, events: {} as HouseCameraEvent },
  guards: {
    isHeld: ({ context }) => context.holds.length > 0,
    isAgreed: ({ context }) => context.isAgreed,
  },
  actions: { cutBroadcast: effect(), tellRoom: effect<{ isAllowed: boolean }>() },
}).createMachine({
  id: 'houseCamera',
  description: 'A camera in a home broadcasts only while everyone who lives there lets it.',
  context: { isAgreed: false, holds: [] },
  initial: 'dark',
  on: {
    'consent.counted': { actions: assign({ isAgreed: ({ event }) => event.isAgreed }) },
    'camera.hold': {
      actions: assign({
        holds: ({ context, event: { hold } }) => [...without(context.holds, hold.userId), hold],
      }),
    },
    'camera.release': {
      description: 'Each person lifts only their own hold.',
      actions: assign({ holds: ({ context, event }) => without(context.holds, event.userId) }),
    },
  },
  states: {
    dark: {
      description: 'Its broadcast is cut, and its encoder is turned away.',
      entry: ['cutBroadcast', { type: 'tellRoom', params: { isAllowed: false } }],
      initial: 'waiting',
      states: {
        waiting: {
          description: 'A resident has not consented, or is not cleared for camera.',
          always: [
            { guard: 'isHeld', target: 'off' },
            { guard: 'isAgreed', target: '#houseCamera.allowed' },
          ],
        },
        off: {
          description: 'Someone wants privacy, or has an unverified visitor.',
          always: { guard: not('isHeld'), target: 'waiting' },
        },
      },
    },
    allowed: {
      description: 'It may broadcast.',
      entry: { type: 'tellRoom', params: { isAllowed: true } },
      always: [
        { guard: 'isHeld', target: 'dark.off' },
        { guard: not('isAgreed'), target: 'dark.waiting' },
      ],
    },
  },
});
