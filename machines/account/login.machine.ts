import { formSetup, valuesOf } from './form.ts';

export const loginMachine = formSetup.createMachine({
  id: 'login',
  description: 'Logs a guest in, on the login page or in the dialog.',
  context: { problems: {} },
  initial: 'open',
  states: {
    open: {
      description: 'The form can be sent.',
      on: {
        'form.submit': [
          { guard: 'hasMistakes', target: '.editing', actions: 'showMistakes' },
          { target: 'submitting', actions: 'clearProblems' },
        ],
        'form.edit': { target: '.editing', actions: 'clearField' },
      },
      initial: 'editing',
      states: {
        editing: { description: 'The guest types a username or e-mail address, and a password.' },
        refused: {
          description: 'The form says why, but never whether it was the name or the password.',
        },
      },
    },
    submitting: {
      description: 'Waiting for the server. Pressing the button again sends nothing.',
      tags: 'busy',
      invoke: {
        id: 'submit',
        src: 'submit',
        input: valuesOf,
        onDone: {
          target: 'loggedIn',
          actions: { type: 'finish', params: ({ event }) => ({ answer: event.output }) },
        },
        onError: [
          {
            guard: { type: 'wasTriedTooOften', params: ({ event }) => ({ error: event.error }) },
            target: 'throttled',
            actions: { type: 'showFailure', params: ({ event }) => ({ error: event.error }) },
          },
          {
            target: 'open.refused',
            actions: { type: 'showFailure', params: ({ event }) => ({ error: event.error }) },
          },
        ],
      },
    },
    throttled: {
      description: 'Too many failures. The button is off for as long as the server said.',
      tags: 'throttled',
      after: { serversWait: { target: 'open', actions: 'clearProblems' } },
    },
    loggedIn: {
      description: 'The member is back on the page that they came from.',
      tags: 'done',
      type: 'final',
    },
  },
});
