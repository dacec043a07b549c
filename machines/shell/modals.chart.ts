import { defineChart } from '../testing/chart.ts';
import { modalsMachine } from './modals.machine.ts';

export default defineChart(modalsMachine, {
  title: 'Dialogs',
  area: 'shell',
  side: 'client',
  starts: ['login', 'form', 'purchase'],

  events: {
    'modal.open': {
      login: { modal: { name: 'login' } },
      purchase: { modal: { name: 'purchase', needTokens: 25 } },
      rename: { modal: { name: 'changeUsername' } },
    },
  },
  words: {
    'modal.open': 'A dialog is asked for',
    'modal.close': 'It is closed',
    'page.changed': 'The visitor goes to another page',
  },
  guards: { isAskedOnEveryPage: 'it offers a new username' },

  states: {
    closed: { check: ({ can }) => !can({ type: 'modal.close' }) },
    open: { check: ({ can }) => can({ type: 'modal.close' }) },
  },
  rules: {
    'The dialog asked for last is the one shown': {
      when: 'modal.open',
      then: 'open',
      check: ({ context, event }) => JSON.stringify(context.modal) === JSON.stringify(event.modal),
    },
    'No dialog is open at first, and any can be closed': {
      when: ['start', 'modal.close'],
      then: 'closed',
    },
    'A dialog does not follow the visitor to another page': {
      when: 'page.changed',
      if: ({ before }) => before.modal?.name !== 'changeUsername',
      then: 'closed',
    },
    'The offer of a new username survives the return from the login page': {
      when: 'page.changed',
      if: ({ before }) => before.modal?.name === 'changeUsername',
      then: 'open',
      does: [],
    },
  },
  invariants: {
    'A dialog is drawn exactly while one is open': ({ is, context }) =>
      is('open') === (context.modal !== undefined),
  },
});
