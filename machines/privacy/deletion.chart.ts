import { defineChart } from '../testing/chart.ts';
import { deletionMachine, type DeletionContext, type DeletionFacts } from './deletion.machine.ts';

const DAY = 86_400_000;
const CLEAR = { isUnsettled: false, isHeld: false, isEntangled: false };

const due =
  (facts: Partial<DeletionFacts>, offsetMs = 0) =>
  ({ deadline }: DeletionContext) => ({ ...CLEAR, ...facts, now: (deadline ?? 0) + offsetMs });

const isTomorrow = ({ context, before }: Record<'context' | 'before', DeletionContext>): boolean =>
  context.deadline === (before.deadline ?? 0) + DAY;

export default defineChart(deletionMachine, {
  title: 'Deleting an account',
  area: 'account',
  side: 'server',
  talksTo: {
    Billing: 'Stops what renews',
    Ledger: 'Takes unspent tokens',
    Moderation: 'Knows of holds',
    Mail: 'Tells the owner',
  },

  inputs: { asked: { now: 0, graceMs: 14 * DAY, retainMs: 2557 * DAY } },
  events: {
    'deletion.cancel': { now: { now: 1 } },
    'deletion.reapply': { now: { now: 1 } },
    'deletion.due': {
      early: due({}, -1),
      clear: due({}),
      unsettled: due({ isUnsettled: true }),
      held: due({ isHeld: true, isEntangled: true }),
      entangled: due({ isEntangled: true }),
    },
  },
  view: () => ({}),
  words: {
    'deletion.cancel': 'The owner keeps the account',
    'deletion.reapply': 'The erasure log names the account',
    'deletion.due': 'The deadline is checked',
  },
  guards: {
    isDue: 'the time has come',
    isDueAndUnsettled: 'the time has come, but money or a duty is open',
    isDueAndHeld: 'the time has come, but a hold or a case covers the user',
    isDueAndEntangled: 'the time has come, and some rows are evidence in another’s hold',
  },
  effects: {
    stopCharging: 'Cancel subscriptions, re-ups and post-pay',
    tellOwner: 'Mail the owner',
    closeAccount: 'End every login, unpublish, and replace the name with a number',
    eraseData: 'Erase all that no duty requires',
    eraseRecords: 'Erase the retained records',
  },
  money: ['closeAccount'],

  states: {
    'requested.waiting': { check: ({ context }) => context.deadline === 14 * DAY },
    'requested.settling': { check: ({ count }) => count('closeAccount') === 0 },
    cancelled: {
      check: ({ context, count }) => context.deadline === null && count('closeAccount') === 0,
    },
    closed: { check: ({ count }) => count('closeAccount') === 1 },
    retaining: { check: ({ count }) => count('eraseData') > 0 && count('eraseRecords') === 0 },
    erased: {
      check: ({ context, count }) => context.deadline === null && count('eraseRecords') === 1,
    },
  },
  rules: {
    'A request stops all charging at once, and can be taken back': [
      { when: 'start', then: 'requested.waiting', does: ['stopCharging', 'tellOwner'] },
      { given: 'requested', when: 'deletion.cancel', then: 'cancelled', does: 'tellOwner' },
      { when: 'deletion.due:early', then: 'same', does: [] },
    ],
    'Nobody loses money by leaving': [
      {
        given: 'requested.waiting',
        when: 'deletion.due:unsettled',
        then: 'requested.settling',
        does: 'tellOwner',
        check: isTomorrow,
      },
      {
        given: 'requested.settling',
        when: 'deletion.due:unsettled',
        then: 'same',
        does: [],
        check: isTomorrow,
      },
    ],
    'An account closes in the same way whether or not it is under a hold': [
      {
        given: 'requested',
        when: ['deletion.due:clear', 'deletion.due:held', 'deletion.due:entangled'],
        then: 'closed',
        does: ['tellOwner', 'stopCharging', 'closeAccount'],
        never: 'eraseData',
        check: ({ context, event }) => context.deadline === event.now,
      },
    ],
    'An account that a backup brought back is closed again, in silence': [
      {
        given: 'requested',
        when: 'deletion.reapply',
        then: 'closed',
        does: 'closeAccount',
        never: 'tellOwner',
      },
    ],
    'A hold overrides every erasure': [
      {
        given: ['closed', 'retaining'],
        when: 'deletion.due:held',
        then: 'same',
        does: [],
        check: isTomorrow,
      },
      {
        given: 'closed',
        when: 'deletion.due:entangled',
        then: 'same',
        does: 'eraseData',
        check: isTomorrow,
      },
    ],
    'Records are kept for their time, counted from the closing': [
      {
        given: 'closed',
        when: ['deletion.due:clear', 'deletion.due:unsettled'],
        then: 'retaining',
        does: 'eraseData',
        check: ({ context }) => context.deadline === (context.closedAt ?? 0) + 2557 * DAY,
      },
      {
        given: 'retaining',
        when: ['deletion.due:clear', 'deletion.due:unsettled', 'deletion.due:entangled'],
        then: 'erased',
        does: 'eraseRecords',
      },
    ],
  },
  invariants: {
    'Nothing is erased before the account is closed': ({ count }) =>
      count('eraseData') === 0 || count('closeAccount') === 1,
  },
});
