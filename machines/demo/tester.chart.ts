import { defineChart } from '../testing/chart.ts';
import { testerMachine, type DemoState } from './tester.machine.ts';

const demoOf = (run: string): DemoState => ({
  controls: { run, now: '', clockAheadSeconds: 0, seed: null, location: null, providers: [] },
  mails: [],
});

export default defineChart(testerMachine, {
  title: "The tester's controls",
  area: 'demo',
  side: 'client',
  talksTo: { API: 'Reads and changes the controls', toasts: 'Says how a change went' },

  events: {
    'tester.adjust': { clock: { adjustment: { control: 'advanceClock', body: { seconds: 60 } } } },
  },
  calls: {
    readDemo: {
      words: 'Fetch the controls and the mail',
      outputs: { same: demoOf('first'), restarted: demoOf('second') },
    },
    adjust: { words: 'Apply the change' },
    resetDemo: { words: 'Ask for the reset' },
  },
  view: ({ demo }) => ({ run: demo?.controls.run }),

  words: {
    'tester.adjust': 'The tester changes a control',
    'tester.reset': 'The tester asks for a reset',
    'tester.confirm': 'The tester confirms',
    'tester.cancel': 'The tester cancels',
    'tester.retry': 'The tester tries again',
  },
  guards: { isFreshRun: 'the demo has restarted' },
  delays: { lookAgain: { words: 'two seconds', ms: 2000 } },
  effects: {
    toastDone: 'Say that it is done',
    toastFailure: 'Explain the failure',
    reloadPage: 'Reload the page',
  },

  states: {
    'open.reading': { runs: 'readDemo' },
    'open.shown': { check: ({ can }) => can({ type: 'tester.reset' }) },
    failed: { shows: 'failed' },
    adjusting: { runs: 'adjust' },
    confirming: { shows: 'confirming' },
    resetting: { shows: 'resetting' },
    'resetting.asking': { runs: 'resetDemo' },
    'resetting.waiting': {},
    'resetting.checking': { runs: 'readDemo' },
    fresh: { shows: 'resetting', check: ({ count }) => count('reloadPage') === 1 },
  },
  deadEnds: { fresh: 'The page reloads.' },
  rules: {
    'New mail appears without a reload': [
      { when: 'start', then: 'open.reading', does: 'readDemo' },
      {
        given: 'open',
        when: 'readDemo.done',
        then: 'open.shown',
        check: ({ context, event }) => context.demo === event.output,
      },
      { given: 'open', when: 'after:lookAgain', then: 'open.reading', does: 'readDemo' },
    ],
    'A demo that does not answer can be asked again': [
      { given: 'open', when: 'readDemo.error', then: 'failed' },
      { given: 'failed', when: 'tester.retry', then: 'open.reading' },
    ],
    'A change is sent, and its outcome told': [
      {
        given: ['open', 'adjusting'],
        when: 'tester.adjust',
        then: 'adjusting',
        check: ({ did, event }) => did('adjust', event.adjustment as object),
      },
      { when: 'adjust.done', then: 'open.reading', does: 'toastDone' },
      { when: ['adjust.error', 'resetDemo.error'], then: 'open.reading', does: 'toastFailure' },
    ],
    'A reset is confirmed first': [
      { given: ['open', 'adjusting'], when: 'tester.reset', then: 'confirming', does: [] },
      { given: 'confirming', when: 'tester.cancel', then: 'open.reading' },
      { given: 'confirming', when: 'tester.confirm', then: 'resetting.asking', does: 'resetDemo' },
    ],
    'The page reloads only once the fresh demo answers': [
      { when: 'resetDemo.done', then: 'resetting.waiting' },
      { given: 'resetting', when: 'after:lookAgain', then: 'resetting.checking' },
      { given: 'resetting', when: 'readDemo.error', then: 'resetting.waiting' },
      {
        given: 'resetting',
        when: 'readDemo.done',
        if: ({ before, event }) =>
          (event.output as DemoState).controls.run === before.demo?.controls.run,
        then: 'resetting.waiting',
      },
      {
        given: 'resetting',
        when: 'readDemo.done',
        if: ({ before, event }) =>
          (event.output as DemoState).controls.run !== before.demo?.controls.run,
        then: 'fresh',
      },
    ],
  },
  invariants: {
    'Nothing is erased without a confirmation': ({ did, was }) =>
      !did('resetDemo') || was('confirming'),
  },
});
