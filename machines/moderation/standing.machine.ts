import { setup } from 'xstate';
import { A_USER, type MarkChange } from '#protocol/moderation/room.ts';
import { effect, unboundActivity } from '../unbound.ts';

export type StandingEvent =
  { type: 'mark.changed'; change: MarkChange } | { type: 'viewer.removed'; kicked: boolean };

const updateList = {
  type: 'updateList',
  params: ({ event }: { event: { change: MarkChange } }) => event.change,
} as const;

export const standingMachine = setup({
  types: {
    input: {} as { username: string },
    context: {} as { username: string },
    events: {} as StandingEvent,
  },
  actors: { hearModeration: unboundActivity() },
  guards: {
    changesOwnRank: ({ context, event }) =>
      event.type === 'mark.changed' &&
      event.change.state === 'moderator' &&
      event.change.username === context.username,
    changesList: ({ event }) =>
      event.type === 'mark.changed' &&
      ['moderator', 'silenced'].includes(event.change.state) &&
      event.change.username !== A_USER,
  },
  actions: {
    updateList: effect<MarkChange>(),
    reloadRoom: effect(),
    sendHome: effect<{ kicked: boolean }>(),
  },
}).createMachine({
  id: 'standing',
  description: 'What moderation does to a visitor’s open room.',
  context: ({ input }) => input,
  initial: 'inside',
  states: {
    inside: {
      description: 'The lists of moderators and of the silenced are kept up to date.',
      invoke: { id: 'hearModeration', src: 'hearModeration' },
      on: {
        'mark.changed': [
          {
            description: 'Only moderators know who is silenced, so the room is asked for again.',
            guard: 'changesOwnRank',
            actions: [updateList, 'reloadRoom'],
          },
          { guard: 'changesList', actions: updateList },
        ],
        'viewer.removed': {
          target: 'sentHome',
          actions: { type: 'sendHome', params: ({ event }) => ({ kicked: event.kicked }) },
        },
      },
    },
    sentHome: {
      description: 'The visitor was banned or kicked. They are on the home page, and told why.',
      type: 'final',
    },
  },
});
