import { defineChart } from '../testing/chart.ts';
import { walletMachine } from './wallet.machine.ts';

const EARLIER = { tokens: 75, version: 1 };
const LATER = { tokens: 50, version: 2, membership: 'vip' } as const;

export default defineChart(walletMachine, {
  title: 'The balance',
  area: 'billing',
  side: 'client',
  talksTo: { API: 'Fetches the balance', lobbySocket: 'Hears v3.token.update' },

  events: {
    'wallet.opened': { member: { tokens: 100, membership: null } },
    'wallet.reported': { earlier: { report: EARLIER }, later: { report: LATER } },
  },
  calls: {
    listen: { words: 'Hear of logins and changes of balance' },
    fetchBalance: { words: 'Fetch the balance', outputs: { earlier: EARLIER } },
  },
  words: {
    'wallet.opened': 'A member logs in',
    'wallet.closed': 'The visitor is a guest',
    'wallet.reported': 'The server reports a balance',
    'wallet.doubted': 'A report may have been missed',
  },
  delays: { checkRetry: { words: 'the pause before asking again', ms: 5000 } },

  states: {
    '*': { runs: 'listen' },
    guest: { check: ({ context }) => context.tokens === 0 && context.membership === null },
    'member.current': {},
    'member.checking': { runs: 'fetchBalance' },
    'member.stale': { check: ({ waits }) => waits('checkRetry') },
  },
  rules: {
    "The balance in view is the logged-in member's": [
      { when: ['start', 'wallet.closed'], then: 'guest' },
      {
        when: 'wallet.opened',
        then: 'member.current',
        check: ({ context }) => context.tokens === 100,
      },
    ],
    'A token update changes the balance and the membership at once': {
      given: 'member',
      when: 'wallet.reported:later',
      then: 'same',
      does: [],
      check: ({ context }) => context.tokens === 50 && context.membership === 'vip',
    },
    'A report that was overtaken is ignored': [
      {
        given: 'member',
        when: 'wallet.reported:earlier',
        then: 'same',
        check: ({ before, context }) => context.tokens === (before.tokens === 50 ? 50 : 75),
      },
      {
        when: 'fetchBalance.done',
        then: 'member.current',
        check: ({ before, context }) => context.tokens === (before.tokens === 50 ? 50 : 75),
      },
    ],
    'In doubt we ask the server, until it answers': [
      {
        given: 'member',
        when: ['wallet.doubted', 'after:checkRetry'],
        then: 'member.checking',
        does: 'fetchBalance',
      },
      { when: 'fetchBalance.error', then: 'member.stale' },
    ],
  },
  invariants: {
    'The balance is always a figure that the server gave': ({ context }) =>
      [0, 50, 75, 100].includes(context.tokens),
  },
});
