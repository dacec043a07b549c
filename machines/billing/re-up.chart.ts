import { defineChart } from '../testing/chart.ts';
import { reUpMachine, type ReUpContext } from './re-up.machine.ts';

const DAY = 86_400_000;
const plan = { packId: '1_100', tokens: 100, cents: 1099, cardId: 'visa', threshold: 50 };
const noon = { now: DAY / 2 };
const hasTurns = ({ before }: { before: ReUpContext }): boolean => before.charges.count < 3;

export default defineChart(reUpMachine, {
  title: 'Auto re-up',
  area: 'billing',
  side: 'server',
  talksTo: {
    Ledger: 'Reports each spend',
    order: 'Charges the card',
    lobbySocket: 'Hears v3.reUp.update',
  },

  inputs: { member: undefined },
  events: {
    'reup.agree': { hundred: { ...noon, plan } },
    'reup.stop': { noon },
    'balance.changed': { enough: { ...noon, tokens: 50 }, low: { ...noon, tokens: 49 } },
    'reup.overdue': {
      allowed: noon,
      overLimit: { ...noon, obstacle: 'user_daily_limit' },
      unverified: { now: DAY, obstacle: 'verification_required' },
    },
    'charge.paid': { noon },
    'charge.failed': { noon },
  },
  view: ({ charges }) => charges.count,
  words: {
    'reup.agree': 'The member chooses a pack and a threshold',
    'reup.stop': 'It is switched off',
    'balance.changed': 'The member spends',
    'reup.overdue': 'The deadline is checked',
    'charge.paid': 'The payment arrives',
    'charge.failed': 'The card is declined, or gives no answer',
  },
  guards: {
    isLow: 'the balance is below the threshold',
    isDoneForToday: 'three were bought today, or a daily limit is reached',
    isObstructed: 'the member may not buy, or the card or the price has changed',
    isPastDeadline: 'the next UTC day has begun',
  },
  effects: { chargeCard: 'Charge the pack', tellMember: 'Tell the member' },
  money: ['chargeCard'],

  states: {
    off: { check: ({ context }) => context.plan === null },
    armed: { check: ({ context }) => context.plan !== null },
    due: { check: ({ context }) => context.deadline === noon.now },
    charging: { check: ({ count }) => count('chargeCard') > 0 },
    resting: { check: ({ context }) => context.deadline === DAY },
    paused: { check: ({ all }) => Boolean(all('tellMember').at(-1)?.error) },
  },
  rules: {
    'It needs consent, and can always be switched off': [
      { when: ['start', 'reup.stop'], then: 'off', does: [] },
      { when: 'reup.agree', then: 'armed', does: [] },
    ],
    'A low balance buys the pack': [
      { given: 'armed', when: 'balance.changed:enough', then: 'same', does: [] },
      { given: 'armed', when: 'balance.changed:low', then: 'due' },
      {
        given: 'due',
        when: 'reup.overdue:allowed',
        if: hasTurns,
        then: 'charging',
        does: 'chargeCard',
      },
      { given: 'charging', when: 'charge.paid', then: 'armed', does: 'tellMember' },
    ],
    'It stays within three a day and the daily limits': [
      {
        given: 'due',
        when: 'reup.overdue:allowed',
        if: (seen) => !hasTurns(seen),
        then: 'resting',
      },
      { given: 'due', when: 'reup.overdue:overLimit', then: 'resting' },
      { given: 'resting', when: 'reup.overdue:allowed', then: 'same', does: [] },
      { given: 'resting', when: 'reup.overdue:unverified', then: 'armed', does: [] },
    ],
    'One failure pauses it': [
      { given: 'charging', when: 'charge.failed', then: 'paused' },
      {
        given: 'due',
        when: 'reup.overdue:unverified',
        then: 'paused',
        check: ({ did }) => did('tellMember', { error: 'verification_required' }),
      },
    ],
  },
  invariants: {
    'No more than three charges are made in a day': ({ count }) => count('chargeCard') <= 3,
  },
});
