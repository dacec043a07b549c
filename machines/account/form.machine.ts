import { formSetup, valuesOf } from './form.ts';

export const formMachine = formSetup.createMachine({
  id: 'form',
  description: 'Sign-up, password reset, a new username and a new confirmation mail.',
  context: { problems: {} },
  initial: 'editing',
  states: {
    editing: {
      description: 'The visitor types. Each problem shows beside its field until that is changed.',
      on: {
        'form.edit': { actions: 'clearField' },
        'form.submit': [
          { guard: 'hasMistakes', actions: 'showMistakes' },
          { target: 'submitting', actions: 'clearProblems' },
        ],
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
          target: 'accepted',
          actions: { type: 'finish', params: ({ event }) => ({ answer: event.output }) },
        },
        onError: {
          target: 'editing',
          actions: { type: 'showFailure', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
    accepted: { description: 'The server has done it.', tags: 'done', type: 'final' },
  },
});
