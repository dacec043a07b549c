import { accountRefusals } from '#protocol/account/refusals.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { loginMachine } from './login.machine.ts';

const values = { username: 'ada', password: 'correct horse' };

export default defineChart(loginMachine, {
  title: 'Logging in',
  area: 'account',
  side: 'client',
  talksTo: { API: 'Sends the name and password', auth: 'Hands over the member' },

  events: {
    'form.submit': {
      complete: { values, problems: {} },
      empty: {
        values: { username: '', password: '' },
        problems: { username: 'Missing', password: 'Missing' },
      },
    },
    'form.edit': { username: { field: 'username' } },
  },
  calls: {
    submit: {
      words: 'Check the name and password',
      errors: {
        wrong: accountRefusals.wrong_credentials(),
        tooMany: shellRefusals.too_many_requests({
          limit: '10 in 15 minutes',
          retryAfterSeconds: 42,
        }),
      },
    },
  },
  view: ({ problems }) => Object.keys(problems),
  words: { 'form.submit': 'The guest presses Log in', 'form.edit': 'The guest types' },
  guards: { hasMistakes: 'a field is empty', wasTriedTooOften: 'there were too many tries' },
  delays: { serversWait: { words: 'the wait that the server named', ms: 42_000 } },
  effects: { finish: 'Let the member in' },

  states: {
    'open.editing': { check: ({ context }) => !context.problems.form },
    'open.refused': { check: ({ context }) => Boolean(context.problems.form) },
    submitting: {
      shows: 'busy',
      runs: 'submit',
      check: ({ context }) => Object.keys(context.problems).length === 0,
    },
    throttled: { shows: 'throttled', check: ({ context }) => Boolean(context.problems.form) },
    loggedIn: { shows: 'done' },
  },
  rules: {
    'An empty form is not sent': [
      { when: 'start', then: 'open.editing', does: [] },
      {
        given: 'open',
        when: 'form.submit:empty',
        then: 'open.editing',
        does: [],
        check: ({ context: { problems } }) => 'username' in problems && 'password' in problems,
      },
    ],
    'The right name and password log the guest in, with one request': [
      {
        given: 'open',
        when: 'form.submit:complete',
        then: 'submitting',
        check: ({ did }) => did('submit', values),
      },
      { given: 'submitting', when: 'form.submit', then: 'same', does: [] },
      { when: 'submit.done', then: 'loggedIn', does: 'finish' },
    ],
    'A failure is explained until the guest types again': [
      {
        when: ['submit.error:wrong', 'submit.error:timeout'],
        then: 'open.refused',
        check: ({ context, event }) => context.problems.form === event.error,
      },
      {
        given: 'open',
        when: 'form.edit',
        then: 'open.editing',
        check: ({ context }) => !context.problems.username,
      },
    ],
    'After too many tries nothing is sent until the wait is over': [
      { when: 'submit.error:tooMany', then: 'throttled' },
      { given: 'throttled', when: 'form.submit', then: 'same', does: [] },
      { when: 'after:serversWait', then: 'open.editing', does: [] },
    ],
  },
  invariants: {
    'A password is never kept': ({ context }) => !JSON.stringify(context).includes(values.password),
  },
});
