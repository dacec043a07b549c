import { assign, setup } from 'xstate';
import type { PrivateTerms } from '#protocol/shows/records.ts';
import { REQUEST_SECONDS } from '#protocol/shows/rules.ts';
import type { ShowEnd } from '#protocol/shows/ticks.ts';
import { effect } from '../unbound.ts';

export interface PrivateShowInput {
  terms: PrivateTerms;
  /** Who asked, from which login and where. */
  viewer: { id: number; loginId: string; ip: string };
  nowMs: number;
}

export interface PrivateShowContext extends Omit<PrivateShowInput, 'nowMs'> {
  deadlineMs: number | null;
}

export type PrivateShowEvent =
  | { type: 'request.accept' | 'deadline.passed'; nowMs: number }
  | { type: 'request.decline' | 'funds.held' | 'cut.confirmed' | 'meter.ended' }
  | { type: 'funds.refused'; error: string }
  | { type: 'private.end'; reason: ShowEnd };

/** Runs on the server, as pure steps. The meter does the billing. */
export const privateShowMachine = setup({
  types: {
    input: {} as PrivateShowInput,
    context: {} as PrivateShowContext,
    events: {} as PrivateShowEvent,
  },
  guards: {
    isTooLate: ({ context, event }) =>
      'nowMs' in event && event.nowMs >= (context.deadlineMs ?? Infinity),
  },
  actions: {
    alertModel: effect(),
    tellDeclined: effect(),
    tellExpired: effect<{ isWithdrawn: boolean }>(),
    tellFailed: effect<{ error: string }>(),
    startMeter: effect(),
    cutOutsiders: effect(),
    tellStarted: effect(),
    stopMeter: effect<{ reason: ShowEnd }>(),
    endSpies: effect(),
    holdPicture: effect(),
    issueReceipt: effect(),
    stopWaiting: assign({ deadlineMs: null }),
  },
}).createMachine({
  id: 'privateShow',
  description: 'One private, from the request to the receipt. A room has one at a time.',
  context: ({ input: { nowMs, ...asked } }) => ({
    ...asked,
    deadlineMs: nowMs + REQUEST_SECONDS * 1000,
  }),
  initial: 'requested',
  states: {
    requested: {
      description: 'The model has 30 seconds to answer. The prices are fixed, and nothing is held.',
      entry: 'alertModel',
      exit: 'stopWaiting',
      on: {
        'request.accept': [{ guard: 'isTooLate', target: 'expired' }, { target: 'funding' }],
        'request.decline': 'declined',
        'deadline.passed': { guard: 'isTooLate', target: 'expired' },
        'private.end': 'withdrawn',
      },
    },
    funding: {
      description: 'The pre-tip and the minimum are set aside, if the viewer still has them.',
      entry: 'startMeter',
      on: {
        'funds.held': 'open',
        'funds.refused': {
          target: 'failed',
          actions: { type: 'tellFailed', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
    open: {
      description: 'The picture and the pair’s chat lines are for them alone.',
      initial: 'starting',
      entry: 'cutOutsiders',
      on: {
        'private.end': {
          description: 'Every ending goes through the meter, which settles what is held.',
          actions: { type: 'stopMeter', params: ({ event }) => ({ reason: event.reason }) },
        },
        'meter.ended': 'ended',
      },
      states: {
        starting: {
          description: 'Outsiders may still be getting the picture, so the model is not yet told.',
          on: { 'cut.confirmed': 'running' },
        },
        running: { description: 'The private is on.', entry: 'tellStarted' },
      },
    },
    ended: {
      description: 'It is settled. The picture stays held until the model goes back to public.',
      type: 'final',
      entry: ['endSpies', 'holdPicture', 'issueReceipt'],
    },
    declined: { description: 'The model said no.', type: 'final', entry: 'tellDeclined' },
    expired: {
      description: 'The model did not answer.',
      type: 'final',
      entry: { type: 'tellExpired', params: { isWithdrawn: false } },
    },
    withdrawn: {
      description: 'The viewer took the request back, or the broadcast ended.',
      type: 'final',
      entry: { type: 'tellExpired', params: { isWithdrawn: true } },
    },
    failed: { description: 'The viewer could no longer pay or enter.', type: 'final' },
  },
});
