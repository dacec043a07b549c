import { roomRefusals } from '#protocol/room/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { subjectMachine } from './subject.machine.ts';

export default defineChart(subjectMachine, {
  title: 'Changing the subject',
  area: 'room',
  side: 'client',
  talksTo: { API: 'Saves the subject' },

  events: { 'subject.edit': { jazz: { text: 'Jazz night' } } },
  calls: {
    saveSubject: {
      words: 'Save the subject',
      errors: { tooLong: roomRefusals.subject_too_long() },
    },
  },
  view: ({ draft, error }) => [draft, error !== undefined],
  words: { 'subject.edit': 'The model types', 'subject.save': 'The model presses Save' },
  delays: { confirmation: { words: '3 seconds', ms: 3000 } },

  states: {
    unchanged: {
      check: ({ context, can }) => context.draft === undefined && !can({ type: 'subject.save' }),
    },
    editing: {},
    saving: { shows: 'busy', runs: 'saveSubject' },
    saved: { shows: 'saved', check: ({ context }) => context.error === undefined },
  },
  rules: {
    'Only Save sends the new wording': [
      { when: 'start', then: 'unchanged', does: [] },
      { when: 'subject.edit', then: 'editing', does: [] },
      {
        given: 'editing',
        when: 'subject.save',
        then: 'saving',
        check: ({ did }) => did('saveSubject', { subject: 'Jazz night' }),
      },
    ],
    'The model learns the outcome': [
      { when: 'saveSubject.done', then: 'saved' },
      { when: 'after:confirmation', then: 'unchanged' },
      {
        when: 'saveSubject.error',
        then: 'editing',
        check: ({ context, event }) => context.error === event.error,
      },
    ],
  },
  invariants: {
    'Wording that is not saved is never lost': ({ is, context }) =>
      is('unchanged') || context.draft === 'Jazz night',
  },
});
