import { defineChart } from '../testing/chart.ts';
import { supportTicketMachine } from './ticket.machine.ts';

const DAY = 86_400_000;
const now = { now: { now: 0 } };

export default defineChart(supportTicketMachine, {
  title: 'A support request',
  area: 'support',
  side: 'server',
  talksTo: { Notifications: 'Tells a member of an answer', Mail: 'Tells a guest' },

  events: { 'asker.wrote': now, 'staff.wrote': now, 'ticket.solve': now, 'deadline.passed': now },
  words: {
    'asker.wrote': 'The asker writes',
    'staff.wrote': 'Staff answer',
    'ticket.solve': 'Either side calls it solved',
    'deadline.passed': 'Its deadline passes',
  },
  effects: { tellAsker: 'Tell the asker of the answer' },

  states: {
    waiting: { check: ({ context }) => context.closesAtMs === null },
    answered: { check: ({ context }) => context.closesAtMs === 14 * DAY },
    solved: { check: ({ context }) => context.closesAtMs === 7 * DAY },
    closed: { check: ({ can }) => !can({ type: 'asker.wrote', now: 0 }) },
  },
  deadEnds: { closed: 'The asker sends a new request.' },
  rules: {
    'Whoever wrote last waits for the other': [
      { when: 'start', then: 'waiting', does: [] },
      { given: ['answered', 'solved'], when: 'asker.wrote', then: 'waiting', does: [] },
      {
        given: 'waiting',
        when: 'asker.wrote',
        then: 'same',
        check: ({ context, did }) => context.closesAtMs === null && !did('tellAsker'),
      },
      {
        given: ['waiting', 'answered', 'solved'],
        when: 'staff.wrote',
        then: 'answered',
        does: 'tellAsker',
      },
    ],
    'A request closes only after it was answered or solved': [
      { given: ['waiting', 'answered'], when: 'ticket.solve', then: 'solved', does: [] },
      { given: ['answered', 'solved'], when: 'deadline.passed', then: 'closed', does: [] },
      { given: 'waiting', when: 'deadline.passed', then: 'same', does: [] },
    ],
  },
  invariants: {
    'A closed request has no deadline': ({ is, context }) =>
      !is('closed') || context.closesAtMs === null,
  },
});
