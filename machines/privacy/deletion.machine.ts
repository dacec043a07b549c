import { assign, setup } from 'xstate';
import { effect } from '../unbound.ts';

/** How often a deletion that has to wait for something looks again. */
export const RECHECK_MS = 24 * 60 * 60 * 1000;

export interface DeletionContext {
  /** How long the records that the law asks for outlive the account. */
  retainMs: number;
  closedAt: number | null;
  deadline: number | null;
}

/** What the server finds when a deadline comes. */
export interface DeletionFacts {
  /** Money or a duty is still open. */
  isUnsettled: boolean;
  /** A legal hold or an open case covers the user. */
  isHeld: boolean;
  /** Some of their rows are evidence in somebody else's hold. */
  isEntangled: boolean;
}

export type DeletionEvent = { now: number } & (
  | { type: 'deletion.cancel' }
  | { type: 'deletion.reapply' }
  | ({ type: 'deletion.due' } & DeletionFacts)
);

const isDue = (context: DeletionContext, event: DeletionEvent): boolean =>
  event.now >= (context.deadline ?? Infinity);

const isDueAnd =
  (fact: keyof DeletionFacts) =>
  ({ context, event }: { context: DeletionContext; event: DeletionEvent }): boolean =>
    isDue(context, event) && event.type === 'deletion.due' && event[fact];

const waitForHold = { guard: 'isDueAndHeld', actions: 'lookAgainTomorrow' } as const;

/** Runs on the server, as pure steps. */
export const deletionMachine = setup({
  types: {
    input: {} as { now: number; graceMs: number; retainMs: number },
    context: {} as DeletionContext,
    events: {} as DeletionEvent,
  },
  guards: {
    isDue: ({ context, event }) => isDue(context, event),
    isDueAndUnsettled: isDueAnd('isUnsettled'),
    isDueAndHeld: isDueAnd('isHeld'),
    isDueAndEntangled: isDueAnd('isEntangled'),
  },
  actions: {
    stopCharging: effect(),
    tellOwner: effect<{ news: 'requested' | 'unsettled' | 'cancelled' | 'closed' }>(),
    closeAccount: effect(),
    eraseData: effect(),
    eraseRecords: effect(),
    noteClosed: assign(({ event }) => ({ closedAt: event.now, deadline: event.now })),
    lookAgainTomorrow: assign({ deadline: ({ event }) => event.now + RECHECK_MS }),
    waitOutRetention: assign({
      deadline: ({ context }) => (context.closedAt ?? 0) + context.retainMs,
    }),
    stopWaiting: assign({ deadline: null }),
  },
}).createMachine({
  id: 'accountDeletion',
  description: 'An account, from its owner’s request to delete it until its last record is gone.',
  context: ({ input: { now, graceMs, retainMs } }) => ({
    retainMs,
    closedAt: null,
    deadline: now + graceMs,
  }),
  initial: 'requested',
  states: {
    requested: {
      description: 'The account still works, but nothing is charged to a card by itself any more.',
      entry: ['stopCharging', { type: 'tellOwner', params: { news: 'requested' } }],
      initial: 'waiting',
      on: {
        'deletion.cancel': 'cancelled',
        'deletion.reapply': {
          description: 'A restored backup has brought back an account that was closed.',
          target: 'closed',
        },
      },
      states: {
        waiting: {
          description: 'The owner has some days to change their mind, or to notice an intruder.',
          on: {
            'deletion.due': [
              {
                guard: 'isDueAndUnsettled',
                target: 'settling',
                actions: [
                  'lookAgainTomorrow',
                  { type: 'tellOwner', params: { news: 'unsettled' } },
                ],
              },
              {
                guard: 'isDue',
                target: '#accountDeletion.closed',
                actions: { type: 'tellOwner', params: { news: 'closed' } },
              },
            ],
          },
        },
        settling: {
          description: 'Earnings, a debt or an order must be settled first, so that nobody loses.',
          on: {
            'deletion.due': [
              { guard: 'isDueAndUnsettled', actions: 'lookAgainTomorrow' },
              {
                guard: 'isDue',
                target: '#accountDeletion.closed',
                actions: { type: 'tellOwner', params: { news: 'closed' } },
              },
            ],
          },
        },
      },
    },
    cancelled: {
      description: 'The owner keeps the account.',
      type: 'final',
      entry: ['stopWaiting', { type: 'tellOwner', params: { news: 'cancelled' } }],
    },
    closed: {
      description:
        'Nobody can log in, the name is gone and nothing is published. A hold keeps the data, and looks no different from outside.',
      entry: ['noteClosed', 'stopCharging', 'closeAccount'],
      on: {
        'deletion.due': [
          waitForHold,
          { guard: 'isDueAndEntangled', actions: ['eraseData', 'lookAgainTomorrow'] },
          { guard: 'isDue', target: 'retaining', actions: ['eraseData', 'waitOutRetention'] },
        ],
      },
    },
    retaining: {
      description: 'Only performer, tax and consent records remain, until their time is up.',
      on: { 'deletion.due': [waitForHold, { guard: 'isDue', target: 'erased' }] },
    },
    erased: {
      description: 'What is left, such as the ledger’s entries, belongs to a number.',
      type: 'final',
      entry: ['stopWaiting', 'eraseRecords'],
    },
  },
});
