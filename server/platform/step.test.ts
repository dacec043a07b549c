import { expect, test } from 'vitest';
import { assign, setup } from 'xstate';
import { firstStep, step } from './step.ts';

const mustNotRun = () => {
  throw new Error('A step ran an effect.');
};
const till = setup({ actions: { charge: mustNotRun } }).createMachine({
  context: ({ input }) => ({ total: input }),
  initial: 'open',
  states: {
    open: {
      on: {
        add: {
          guard: ({ event }) => event.amount > 0,
          actions: [
            assign({ total: ({ context, event }) => context.total + event.amount }),
            { type: 'charge', params: ({ context }) => context },
          ],
        },
        wait: 'waiting',
      },
    },
    waiting: { after: { 1000: 'open' } },
  },
});

test('a step gives the next state and its effects as data, from what a row can store', () => {
  const stored = JSON.parse(JSON.stringify(firstStep(till, 5)));
  expect(step(till, stored, { type: 'add', amount: 2 })).toEqual({
    ...{ state: 'open', context: { total: 7 }, isAccepted: true },
    effects: [{ type: 'charge', params: { total: 7 } }],
  });
});

test('an event that the state does not take changes nothing', () => {
  expect(step(till, firstStep(till, 5), { type: 'add', amount: 0 })).toEqual({
    ...{ state: 'open', context: { total: 5 } },
    ...{ isAccepted: false, effects: [] },
  });
});

test('a timer, which a restart would lose, is refused', () => {
  expect(() => step(till, firstStep(till, 5), { type: 'wait' })).toThrow('Store a deadline');
});
