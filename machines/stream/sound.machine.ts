import { assign, setup } from 'xstate';
import { effect, unboundActivity } from '../unbound.ts';

export interface Sound {
  /** From 0 to 1. Muting keeps it, so that sound returns as loud as it was. */
  volume: number;
  isOn: boolean;
}

export type SoundEvent =
  | { type: 'sound.toggle' }
  | { type: 'sound.setVolume'; volume: number }
  /** The browser would not play sound without a click, or paused it, as for unplugged headphones. */
  | { type: 'sound.blocked' };

/** The player's sound. Its input is what the viewer chose last time. */
export const soundMachine = setup({
  types: {
    input: {} as Sound,
    context: {} as { volume: number; wasOn: boolean },
    events: {} as SoundEvent,
    tags: {} as 'audible' | 'offering',
  },
  actors: { watchBrowser: unboundActivity() },
  guards: {
    wasOnLastTime: ({ context }) => context.wasOn,
    isTurnedToZero: ({ event }) => event.type === 'sound.setVolume' && event.volume <= 0,
  },
  actions: {
    takeVolume: assign(({ event }) =>
      event.type === 'sound.setVolume' ? { volume: Math.min(1, event.volume) } : {},
    ),
    applySound: effect<Sound>(),
    rememberSound: effect<Sound>(),
  },
}).createMachine({
  id: 'sound',
  description: 'Video always starts, with sound if the viewer and the browser both allow it.',
  context: ({ input }) => ({ volume: input.volume, wasOn: input.isOn }),
  invoke: { id: 'watchBrowser', src: 'watchBrowser' },
  initial: 'starting',
  on: {
    'sound.setVolume': [
      { guard: 'isTurnedToZero', target: '.muted' },
      { target: '.on', actions: 'takeVolume' },
    ],
  },
  states: {
    starting: {
      description: 'A viewer who had sound on last time gets it again.',
      always: [{ guard: 'wasOnLastTime', target: 'on' }, { target: 'offered' }],
    },
    offered: {
      description: 'The video is silent, and a button over it turns sound on in one tap.',
      tags: 'offering',
      entry: { type: 'applySound', params: ({ context }) => sound(context, false) },
      on: { 'sound.toggle': 'on' },
    },
    on: {
      description: 'Sound plays at the chosen volume.',
      tags: 'audible',
      entry: [
        { type: 'applySound', params: ({ context }) => sound(context, true) },
        { type: 'rememberSound', params: ({ context }) => sound(context, true) },
      ],
      on: { 'sound.toggle': 'muted', 'sound.blocked': 'offered' },
    },
    muted: {
      description: 'The viewer turned sound off.',
      entry: [
        { type: 'applySound', params: ({ context }) => sound(context, false) },
        { type: 'rememberSound', params: ({ context }) => sound(context, false) },
      ],
      on: { 'sound.toggle': 'on' },
    },
  },
});

function sound({ volume }: { volume: number }, isOn: boolean): Sound {
  return { volume, isOn };
}
