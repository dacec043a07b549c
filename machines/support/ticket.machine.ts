import { assign, setup } from 'xstate';
import { effect } from '../unbound.ts';

const DAY_MS = 86_400_000;

export interface TicketEvent {
  type: 'asker.wrote' | 'staff.wrote' | 'ticket.solve' | 'deadline.passed';
  now: number;
}

const closeIn = (days: number | null) => ({ type: 'setDeadline', params: { days } }) as const;

/** Runs on the server, as pure steps. */
export const supportTicketMachine = setup({
  types: { context: {} as { closesAtMs: number | null }, events: {} as TicketEvent },
  actions: {
    tellAsker: effect<undefined>(),
    setDeadline: assign(({ event }, { days }: { days: number | null }) => ({
      closesAtMs: days === null ? null : event.now + days * DAY_MS,
    })),
  },
}).createMachine({
  id: 'supportTicket',
  description: 'A request for help, sent by the form or as a chat.',
  context: { closesAtMs: null },
  initial: 'waiting',
  states: {
    waiting: {
      description: 'Staff owe an answer, so it never closes by itself.',
      on: {
        'asker.wrote': { description: 'It keeps its place in the queue.', actions: closeIn(null) },
        'staff.wrote': { target: 'answered', actions: [closeIn(14), 'tellAsker'] },
        'ticket.solve': { target: 'solved', actions: closeIn(7) },
      },
    },
    answered: {
      description: 'It closes after two weeks of silence.',
      on: {
        'asker.wrote': { target: 'waiting', actions: closeIn(null) },
        'staff.wrote': { actions: [closeIn(14), 'tellAsker'] },
        'ticket.solve': { target: 'solved', actions: closeIn(7) },
        'deadline.passed': { target: 'closed', actions: closeIn(null) },
      },
    },
    solved: {
      description: 'For a week, a message from either side opens it again.',
      on: {
        'asker.wrote': { target: 'waiting', actions: closeIn(null) },
        'staff.wrote': { target: 'answered', actions: [closeIn(14), 'tellAsker'] },
        'deadline.passed': { target: 'closed', actions: closeIn(null) },
      },
    },
    closed: { description: 'It can be read for a year, and is then deleted.' },
  },
});
