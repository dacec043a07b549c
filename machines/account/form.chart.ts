import { accountRefusals } from '#protocol/account/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { formMachine } from './form.machine.ts';

const values = { username: 'ada', password: 'correct horse' };

export default defineChart(formMachine, {
  title: 'Account forms',
  area: 'account',
  side: 'client',
  talksTo: { API: 'Sends the form', auth: 'Hands over the new identity' },

  events: {
    'form.submit': {
      complete: { values, problems: {} },
      mistaken: { values, problems: { username: 'Too short', password: 'Too short' } },
    },
    'form.edit': { username: { field: 'username' } },
  },
  calls: {
    submit: {
      words: 'Send the form',
      errors: { taken: accountRefusals.username_taken({ field: 'username' }) },
    },
  },
  view: ({ problems }) => Object.keys(problems),
  words: { 'form.submit': 'The visitor sends the form', 'form.edit': 'The visitor types' },
  guards: { hasMistakes: 'a field is plainly wrong' },
  effects: { finish: 'Act on the answer' },

  states: {
    editing: {},
    submitting: {
      shows: 'busy',
      runs: 'submit',
      check: ({ context }) => Object.keys(context.problems).length === 0,
    },
    accepted: { shows: 'done' },
  },
  rules: {
    'Plain mistakes are all shown without asking the server': [
      { when: 'start', then: 'editing', does: [] },
      {
        given: 'editing',
        when: 'form.submit:mistaken',
        then: 'editing',
        does: [],
        check: ({ context: { problems } }) => 'username' in problems && 'password' in problems,
      },
    ],
    'A complete form is sent once': [
      {
        given: 'editing',
        when: 'form.submit:complete',
        then: 'submitting',
        check: ({ did }) => did('submit', values),
      },
      { given: 'submitting', when: 'form.submit', then: 'same', does: [] },
      { when: 'submit.done', then: 'accepted', does: 'finish' },
    ],
    'A refusal shows beside its field, and any other failure above the button': [
      {
        when: 'submit.error:taken',
        then: 'editing',
        check: ({ context, event }) => context.problems.username === event.error,
      },
      {
        when: 'submit.error:timeout',
        then: 'editing',
        check: ({ context, event }) => context.problems.form === event.error,
      },
    ],
    'Typing in a field clears its problem and leaves the others': {
      given: 'editing',
      when: 'form.edit',
      then: 'editing',
      check: ({ before, context: { problems } }) =>
        !problems.username && !problems.form && problems.password === before.problems.password,
    },
  },
  invariants: {
    'A password is never kept': ({ context }) => !JSON.stringify(context).includes(values.password),
  },
});
