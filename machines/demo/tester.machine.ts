import { assertEvent, assign, setup } from 'xstate';
import type { CaughtMail, Controls } from '#protocol/demo/routes.ts';
import { effect, unbound } from '../unbound.ts';

export type Adjustment =
  | { control: 'advanceClock'; body: { seconds: number } }
  | { control: 'seed'; body: { seed: string | null } }
  | { control: 'locate'; body: { location: string | null } }
  | { control: 'chooseAnswer'; body: { name: string; answer: string } }
  | { control: 'dropSockets'; body: { seconds: number } };

export interface DemoState {
  controls: Controls;
  mails: CaughtMail[];
}

export type TesterEvent =
  | { type: 'tester.adjust'; adjustment: Adjustment }
  | { type: 'tester.reset' }
  | { type: 'tester.confirm' }
  | { type: 'tester.cancel' }
  | { type: 'tester.retry' };

export const testerMachine = setup({
  types: {
    context: {} as { demo: DemoState | undefined; error: unknown },
    events: {} as TesterEvent,
    tags: {} as 'failed' | 'confirming' | 'resetting',
  },
  actors: {
    readDemo: unbound<DemoState>(),
    adjust: unbound<void, Adjustment>(),
    resetDemo: unbound<void>(),
  },
  guards: {
    isFreshRun: ({ context }, { run }: { run: string }) => run !== context.demo?.controls.run,
  },
  delays: { lookAgain: 2000 },
  actions: {
    toastDone: effect(),
    toastFailure: effect<{ error: unknown }>(),
    reloadPage: effect(),
  },
}).createMachine({
  id: 'tester',
  description:
    "The demo's controls: clock, randomness, location, providers, sockets, mail and reset.",
  context: { demo: undefined, error: undefined },
  initial: 'open',
  states: {
    open: {
      description: 'The controls can be used.',
      initial: 'reading',
      on: { 'tester.adjust': 'adjusting', 'tester.reset': 'confirming' },
      states: {
        reading: {
          description: 'Fetching the controls and the mail.',
          invoke: {
            id: 'readDemo',
            src: 'readDemo',
            onDone: { target: 'shown', actions: assign({ demo: ({ event }) => event.output }) },
            onError: {
              target: '#tester.failed',
              actions: assign({ error: ({ event }) => event.error }),
            },
          },
        },
        shown: {
          description: 'New mail appears within two seconds.',
          after: { lookAgain: 'reading' },
        },
      },
    },
    failed: {
      description: 'The demo did not answer. The tester can try again.',
      tags: 'failed',
      on: { 'tester.retry': 'open' },
    },
    adjusting: {
      description: 'Waiting for the demo to apply a change. The tester need not wait for it.',
      on: { 'tester.adjust': { target: 'adjusting', reenter: true }, 'tester.reset': 'confirming' },
      invoke: {
        id: 'adjust',
        src: 'adjust',
        input: ({ event }) => {
          assertEvent(event, 'tester.adjust');
          return event.adjustment;
        },
        onDone: { target: 'open', actions: 'toastDone' },
        onError: {
          target: 'open',
          actions: { type: 'toastFailure', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
    confirming: {
      description: 'The tester is warned that a reset erases everything.',
      tags: 'confirming',
      on: { 'tester.confirm': 'resetting', 'tester.cancel': 'open' },
    },
    resetting: {
      description: 'The demo is erased and starts afresh.',
      tags: 'resetting',
      initial: 'asking',
      states: {
        asking: {
          description: 'Asking for the reset.',
          invoke: {
            id: 'resetDemo',
            src: 'resetDemo',
            onDone: 'waiting',
            onError: {
              target: '#tester.open',
              actions: { type: 'toastFailure', params: ({ event }) => ({ error: event.error }) },
            },
          },
        },
        waiting: { description: 'The server is restarting.', after: { lookAgain: 'checking' } },
        checking: {
          description: 'Looking whether the fresh demo is up.',
          invoke: {
            id: 'checkDemo',
            src: 'readDemo',
            onDone: [
              {
                guard: { type: 'isFreshRun', params: ({ event }) => event.output.controls },
                target: '#tester.fresh',
              },
              { target: 'waiting' },
            ],
            onError: 'waiting',
          },
        },
      },
    },
    fresh: {
      description: 'The page reloads, since every login is gone.',
      type: 'final',
      tags: 'resetting',
      entry: 'reloadPage',
    },
  },
});
