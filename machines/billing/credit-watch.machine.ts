import { setup } from 'xstate';
import { TOKENS_PER_DOLLAR } from '#protocol/billing/rules.ts';
import { effect, unbound } from '../unbound.ts';

const dollars = ({ event }: { event: { output: number } }): { avail: number } => ({
  avail: event.output,
});

export const creditWatchMachine = setup({
  types: { input: {} as { pricePerMinute: number }, context: {} as { pricePerMinute: number } },
  actors: { fetchCredit: unbound<number>() },
  guards: {
    isLow: ({ context }, { avail }: { avail: number }) =>
      avail * TOKENS_PER_DOLLAR <= context.pricePerMinute,
  },
  delays: { tick: 10_000 },
  actions: { warn: effect() },
}).createMachine({
  id: 'creditWatch',
  description: 'Warns a post-pay member in a private when their credit is down to a minute.',
  context: ({ input }) => input,
  initial: 'enough',
  states: {
    enough: {
      description: 'The credit is read again with each tick.',
      invoke: {
        id: 'fetchCredit',
        src: 'fetchCredit',
        onDone: { guard: { type: 'isLow', params: dollars }, target: 'low', actions: 'warn' },
        onError: { description: 'The next tick asks again.' },
      },
      after: { tick: { target: 'enough', reenter: true } },
    },
    low: {
      description:
        'The member has been warned, and is not warned again unless the credit rises first.',
      invoke: {
        id: 'fetchCreditAgain',
        src: 'fetchCredit',
        onDone: [{ guard: { type: 'isLow', params: dollars } }, { target: 'enough' }],
        onError: { description: 'The next tick asks again.' },
      },
      after: { tick: { target: 'low', reenter: true } },
    },
  },
});
