import { defineChart } from '../testing/chart.ts';
import { privateShowMachine } from './private-show.machine.ts';
import { SAMPLE_TERMS } from './samples.ts';

const moments = { inTime: { nowMs: 29_999 }, late: { nowMs: 30_000 } };

export default defineChart(privateShowMachine, {
  title: 'A private, on the server',
  area: 'shows',
  side: 'server',
  talksTo: {
    meter: 'Holds, charges and refunds',
    audience: 'Cuts outsiders off, and holds the picture',
    private: 'Hears the v3.private events',
  },
  starts: ['meter', 'spySeat'],

  inputs: { asked: { terms: SAMPLE_TERMS, viewer: { id: 1, loginId: 'l', ip: '' }, nowMs: 0 } },
  events: {
    'request.accept': moments,
    'deadline.passed': moments,
    'funds.refused': { short: { error: 'Not enough tokens' } },
    'private.end': { byViewer: { reason: 'user_ended' }, byModel: { reason: 'model_ended' } },
  },
  words: {
    'request.accept': 'The model accepts',
    'request.decline': 'The model declines',
    'deadline.passed': 'The deadline is checked',
    'funds.held': 'The tokens are set aside',
    'funds.refused': 'The viewer can no longer pay or enter',
    'cut.confirmed': 'Outsiders have lost the picture',
    'private.end': 'The viewer, the model or the broadcast ends it',
    'meter.ended': 'The meter has settled',
  },
  guards: { isTooLate: '30 seconds have passed' },
  effects: {
    alertModel: 'Alert the model',
    tellDeclined: 'Say that it was declined',
    tellExpired: 'Say that the request is over',
    tellFailed: 'Say that it could not start',
    startMeter: 'Hold the pre-tip and the minimum',
    cutOutsiders: 'Start an epoch for the pair, and return any tip split',
    tellStarted: 'Say that it has started',
    stopMeter: 'Charge what is due, and return the rest',
    endSpies: 'End and settle every spy',
    holdPicture: 'Hold the picture',
    issueReceipt: 'Give both sides a receipt',
  },
  money: ['startMeter', 'stopMeter', 'endSpies'],

  states: {
    requested: {
      check: ({ context, count }) => context.deadlineMs === 30_000 && count('alertModel') === 1,
    },
    funding: { check: ({ count }) => count('cutOutsiders') === 0 },
    'open.starting': { check: ({ count }) => count('tellStarted') === 0 },
    'open.running': { check: ({ count }) => count('tellStarted') === 1 },
    ended: { check: ({ did }) => did('holdPicture') && did('issueReceipt') },
    declined: { check: ({ did }) => did('tellDeclined') },
    expired: { check: ({ did }) => did('tellExpired', { isWithdrawn: false }) },
    withdrawn: { check: ({ did }) => did('tellExpired', { isWithdrawn: true }) },
    failed: { check: ({ did }) => did('tellFailed', { error: 'Not enough tokens' }) },
  },
  rules: {
    'A request waits for 30 seconds, and costs nothing': [
      { when: 'start', then: 'requested', does: 'alertModel' },
      { given: 'requested', when: 'deadline.passed:inTime', then: 'same', does: [] },
      {
        given: 'requested',
        when: ['deadline.passed:late', 'request.accept:late'],
        then: 'expired',
      },
      { given: 'requested', when: 'request.decline', then: 'declined' },
      { given: 'requested', when: 'private.end', then: 'withdrawn' },
    ],
    'An accepted request starts only if the viewer can still pay': [
      { given: 'requested', when: 'request.accept:inTime', then: 'funding', does: 'startMeter' },
      { given: 'funding', when: 'funds.held', then: 'open.starting', does: 'cutOutsiders' },
      { given: 'funding', when: 'funds.refused', then: 'failed', never: 'cutOutsiders' },
    ],
    'The model is told only once outsiders are cut off': {
      given: 'open.starting',
      when: 'cut.confirmed',
      then: 'open.running',
      does: 'tellStarted',
    },
    'Every ending is settled by the meter, and ends the spies too': [
      {
        given: 'open',
        when: 'private.end',
        then: 'same',
        does: 'stopMeter',
        check: ({ did, event }) => did('stopMeter', { reason: event.reason as string }),
      },
      { given: 'open', when: 'meter.ended', then: 'ended', does: 'endSpies' },
    ],
  },
  invariants: {
    'Tokens are set aside at most once': ({ count }) => count('startMeter') <= 1,
    'Only a waiting request has a deadline': ({ is, context }) =>
      is('requested') === (context.deadlineMs !== null),
  },
});
