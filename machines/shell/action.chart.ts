import { shellRefusals } from '#protocol/shell/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { actionMachine } from './action.machine.ts';

export default defineChart(actionMachine, {
  title: 'Saving a change',
  area: 'shell',
  side: 'client',
  talksTo: { API: 'Makes the change' },

  events: {
    'action.run': {
      first: { input: 'a', key: 'key 1' },
      again: { input: 'a', key: 'key 2' },
      other: { input: 'b', key: 'key 3' },
    },
  },
  calls: {
    call: {
      words: 'Send the change',
      outputs: { ok: { status: 1 } },
      errors: { refused: shellRefusals.login_required() },
    },
  },
  view: ({ attempt }) => attempt,
  words: { 'action.run': 'The visitor presses the button', 'action.reset': 'The form is closed' },
  guards: { wasRefused: 'the server said no', isSameRequest: 'nothing was changed since' },

  states: {
    'resting.idle': { check: ({ context }) => context.error === undefined },
    'resting.done': { shows: 'done', check: ({ context }) => context.output !== undefined },
    'resting.refused': { shows: 'failed' },
    'resting.unanswered': { shows: 'failed' },
    sending: { shows: 'busy', runs: 'call' },
  },
  rules: {
    'Nothing is sent until the visitor asks': [
      { when: 'start', then: 'resting.idle', does: [] },
      { given: 'resting', when: 'action.reset', then: 'resting.idle', does: [] },
    ],
    'A new request has a new key': {
      given: 'resting',
      when: 'action.run',
      if: ({ was, before, event }) =>
        !was('resting.unanswered') || event.input !== before.attempt?.input,
      then: 'sending',
      check: ({ did, event }) =>
        did('call', { input: event.input as string, key: event.key as string }),
    },
    'A request that got no answer is repeated with its key': {
      given: 'resting.unanswered',
      when: 'action.run',
      if: ({ before, event }) => event.input === before.attempt?.input,
      then: 'sending',
      check: ({ did, before }) => did('call', before.attempt),
    },
    'A double click sends once': { given: 'sending', when: 'action.run', then: 'same', does: [] },
    'The page gets the answer or the reason for the failure': [
      { when: 'call.done', then: 'resting.done', does: 'finish' },
      { when: 'call.error:refused', then: 'resting.refused', does: [] },
      { when: 'call.error:timeout', then: 'resting.unanswered', does: [] },
    ],
  },
  invariants: {
    'A failure always has a reason, and nothing else has one': ({ shows, context }) =>
      shows('failed') === (context.error !== undefined),
  },
});
