import { assign, setup } from 'xstate';
import type { ShowKind } from '#protocol/stream/video.ts';
import { effect } from '../unbound.ts';

export interface ShowRef {
  kind: ShowKind;
  id: number;
}

export interface AudienceContext {
  show: ShowRef | null;
  /** The previous audience may still be getting the picture. */
  isSwitching: boolean;
}

export type AudienceEvent =
  | { type: 'show.start' | 'show.end'; show: ShowRef }
  | { type: 'break.start' }
  | { type: 'public.resume' }
  | { type: 'cut.confirmed' };

export const isSameShow = (a: ShowRef | null, b: ShowRef): boolean =>
  a?.kind === b.kind && a.id === b.id;

const cut = ['switchAudience', 'startEpoch'] as const;
const startShow = { target: 'show', actions: cut } as const;
const resume = { target: 'public', actions: cut } as const;

/** Runs on the server, as pure steps on the room's row. */
export const audienceMachine = setup({
  types: { context: {} as AudienceContext, events: {} as AudienceEvent },
  guards: {
    isThisShow: ({ context, event }) => 'show' in event && isSameShow(context.show, event.show),
    isAnotherShow: ({ context, event }) => 'show' in event && !isSameShow(context.show, event.show),
    isSwitching: ({ context }) => context.isSwitching,
  },
  actions: {
    switchAudience: assign(({ event }) => ({
      show: event.type === 'show.start' ? event.show : null,
      isSwitching: true,
    })),
    settle: assign({ isSwitching: false }),
    startEpoch: effect(),
    announceCut: effect(),
  },
}).createMachine({
  id: 'audience',
  description:
    'Who gets a room’s picture. Each change starts a new epoch, and outlasts a lost connection.',
  context: { show: null, isSwitching: false },
  initial: 'public',
  on: {
    'cut.confirmed': {
      description: 'No media node forwards the old epoch any more. Only now is anyone told.',
      guard: 'isSwitching',
      actions: ['settle', 'announceCut'],
    },
  },
  states: {
    public: {
      description: 'Everyone who may enter the room gets the picture and its thumbnails.',
      on: { 'show.start': startShow, 'break.start': { target: 'break', actions: cut } },
    },
    show: {
      description: 'Only viewers admitted to the paid show get the picture. There is no thumbnail.',
      on: {
        'show.start': { guard: 'isAnotherShow', actions: cut },
        'show.end': { guard: 'isThisShow', target: 'held', actions: cut },
      },
    },
    held: {
      description: 'The show is over. Nobody gets the picture until the model is ready.',
      on: { 'show.start': startShow, 'public.resume': resume },
    },
    break: {
      description: 'The model has stepped away. The room and its chat stay open.',
      on: { 'show.start': startShow, 'public.resume': resume },
    },
  },
});
