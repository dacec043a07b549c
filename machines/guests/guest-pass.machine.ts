import { assign, setup } from 'xstate';

interface Arrival {
  now: number;
  /** How long this visit may last. */
  allowedMs: number;
}

export type GuestPassEvent =
  | ({ type: 'player.started' } & Arrival)
  | ({ type: 'room.opened' } & Arrival)
  | { type: 'time.checked'; now: number };

const endOf = (event: GuestPassEvent): number =>
  event.now + ('allowedMs' in event ? event.allowedMs : 0);

/** Runs on the server, as pure steps. */
export const guestPassMachine = setup({
  types: { context: {} as { endsAtMs: number }, events: {} as GuestPassEvent },
  guards: {
    isTimeUp: ({ context, event }) => event.now >= context.endsAtMs,
    endsSooner: ({ context, event }) => endOf(event) < context.endsAtMs,
  },
  actions: { startClock: assign({ endsAtMs: ({ event }) => endOf(event) }) },
}).createMachine({
  id: 'guestPass',
  description: 'One guest’s free look at one room. It is forgotten an hour after it began.',
  context: { endsAtMs: 0 },
  initial: 'unused',
  states: {
    unused: {
      description: 'The guest has not seen this room.',
      on: {
        'player.started': { target: 'glancing', actions: 'startClock' },
        'room.opened': { target: 'watching', actions: 'startClock' },
      },
    },
    glancing: {
      description: 'The room plays on its card in a list, which does not use up the visit.',
      on: {
        'room.opened': { target: 'watching', actions: 'startClock' },
        'time.checked': { guard: 'isTimeUp', target: 'glanced' },
      },
    },
    glanced: {
      description: 'The card plays no more, and the guest may still open the room.',
      on: { 'room.opened': { target: 'watching', actions: 'startClock' } },
    },
    watching: {
      description: 'The clock runs. Opening the room again can only shorten it.',
      on: {
        'room.opened': { guard: 'endsSooner', actions: 'startClock' },
        'time.checked': { guard: 'isTimeUp', target: 'over' },
      },
    },
    over: { description: 'The video stops, and the guest is asked to sign up.' },
  },
});
