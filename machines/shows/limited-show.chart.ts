import { defineChart, SKIP } from '../testing/chart.ts';
import { limitedShowMachine, type LimitedShowContext } from './limited-show.machine.ts';

const terms = {
  ...{ ticket_price: 50, recording_price: 0, limited_message: '' },
  ...{ minutes: 1, refund_joined_minute_before_end: 2 },
};
const later =
  (ms: number, isFlowing = true) =>
  ({ checkedAtMs }: LimitedShowContext) => ({ nowMs: checkedAtMs + ms, isFlowing });
const now = { now: later(0) };
const holder = { ada: (context: LimitedShowContext) => ({ ...later(0)(context), userId: 7 }) };

type Premise = { before: LimitedShowContext };
const isShort = ({ before }: Premise): boolean => before.deliveredMs < 30_000;
const isWhole = (isRecorded: boolean) => (premise: Premise) =>
  !isShort(premise) && premise.before.terms.recording_price > 0 === isRecorded;
const endings = ['show.end', 'deadline.passed:silent'];

export default defineChart(limitedShowMachine, {
  title: 'A ticket show, on the server',
  area: 'shows',
  side: 'server',
  talksTo: {
    Ledger: 'Holds, charges and refunds',
    audience: 'Cuts outsiders off, and holds the picture',
    limited: 'Hears v3.limited.end',
  },

  inputs: {
    plain: { terms, nowMs: 0 },
    recorded: { terms: { ...terms, recording_price: 20 }, nowMs: 0 },
  },
  events: {
    ...{ 'ticket.buy': holder, 'recording.buy': holder, 'holder.removed': holder },
    ...{ 'cut.confirmed': now, 'show.end': now, 'recording.made': now, 'recording.failed': now },
    'show.start': { live: later(0), offline: later(0, false) },
    'deadline.passed': {
      // A minute since the last check, of which ten seconds may count.
      flowing: (context) => (context.deliveredMs < 30_000 ? later(60_000)(context) : SKIP),
      hiccup: ({ flowedAtMs }) => ({ nowMs: flowedAtMs + 29_999, isFlowing: false }),
      silent: ({ flowedAtMs }) => ({ nowMs: flowedAtMs + 30_000, isFlowing: false }),
      dayLater: ({ deadlineMs }) =>
        (deadlineMs ?? 0) > 3_600_000 ? { nowMs: deadlineMs ?? 0, isFlowing: true } : SKIP,
    },
  },
  view: ({ deliveredMs, terms: { recording_price } }) => [deliveredMs, recording_price],
  words: {
    'ticket.buy': 'A member buys a ticket',
    'recording.buy': 'A holder buys the recording',
    'holder.removed': 'A holder is shut out of the room',
    'show.start': 'The model starts the show',
    'cut.confirmed': 'Outsiders have lost the picture',
    'show.end': 'The model or the broadcast ends it',
    'deadline.passed': 'The clock and the video are checked',
    'recording.made': 'The recording has been made',
    'recording.failed': 'The recording could not be made',
  },
  guards: {
    isLive: 'the model is live',
    isOverdue: 'the deadline has passed',
    isSilent: 'there has been no video for 30 seconds',
    isRecorded: 'the recording is for sale',
    isNotRecorded: 'no recording was for sale',
    isCutShort: 'under half the advertised time was delivered',
  },
  effects: {
    holdTicket: 'Hold the ticket’s price',
    holdRecording: 'Hold the recording’s price',
    admit: 'Send them the picture',
    refundHolder: 'Refund them, and stop their picture',
    cutOutsiders: 'Start an epoch for the holders',
    tellStarted: 'Say that it has started',
    holdPicture: 'Hold the picture',
    refundTickets: 'Refund every ticket',
    chargeTickets: 'Charge the tickets, and refund those bought late',
    chargeRecordings: 'Charge for the recording',
    refundRecordings: 'Refund the recording',
  },
  money: [
    ...['holdTicket', 'holdRecording', 'refundHolder', 'refundTickets', 'chargeTickets'],
    ...['chargeRecordings', 'refundRecordings'],
  ],

  states: {
    selling: { check: ({ context }) => context.deadlineMs === 3 * 3_600_000 },
    'open.starting': { check: ({ count }) => count('tellStarted') === 0 },
    'open.running': { check: ({ context }) => context.deadlineMs === context.checkedAtMs + 2000 },
    delivered: { check: ({ count }) => count('chargeTickets') === 1 },
    cancelled: { check: ({ did }) => did('refundTickets', { outcome: 'never_started' }) },
    closed: { check: ({ context }) => context.deadlineMs === null },
  },
  rules: {
    'A ticket is held, and a latecomer gets the picture at once': [
      { when: 'start', then: 'selling', does: [] },
      { given: 'selling', when: 'ticket.buy', then: 'same', does: 'holdTicket', never: 'admit' },
      { given: 'open', when: 'ticket.buy', then: 'same', does: ['holdTicket', 'admit'] },
    ],
    'A holder who is removed is refunded': {
      given: ['selling', 'open'],
      when: 'holder.removed',
      then: 'same',
      does: 'refundHolder',
      check: ({ did }) => did('refundHolder', { userId: 7 }),
    },
    'It starts only on live video, and the model is told once outsiders are cut off': [
      { given: 'selling', when: 'show.start:offline', then: 'same', does: [] },
      { given: 'selling', when: 'show.start:live', then: 'open.starting', does: 'cutOutsiders' },
      { given: 'open.starting', when: 'cut.confirmed', then: 'open.running', does: 'tellStarted' },
    ],
    'A show that never starts is refunded': [
      { given: 'selling', when: 'deadline.passed:silent', then: 'same', does: [] },
      {
        given: 'selling',
        when: 'deadline.passed:dayLater',
        then: 'cancelled',
        does: 'refundTickets',
      },
      {
        given: ['selling', 'open.starting'],
        when: 'show.end',
        then: 'cancelled',
        does: 'refundTickets',
      },
    ],
    'Only video that flowed counts, and an outage is never caught up': [
      {
        given: 'open.running',
        when: 'deadline.passed:flowing',
        then: 'same',
        check: ({ before, context }) => context.deliveredMs === before.deliveredMs + 10_000,
      },
      {
        given: 'open.running',
        when: 'deadline.passed:hiccup',
        then: 'same',
        check: ({ before, context }) => context.deliveredMs === before.deliveredMs,
      },
    ],
    'Under half the advertised time is refunded, and more is charged': [
      {
        ...{ given: 'open.running', when: endings, if: isShort, then: 'closed' },
        does: 'refundTickets',
        check: ({ did }) => did('refundTickets', { outcome: 'cut_short' }),
      },
      {
        ...{ given: 'open.running', when: endings, if: isWhole(false), then: 'closed' },
        does: 'chargeTickets',
        check: ({ did, event }) => did('chargeTickets', { boughtByMs: event.nowMs - 120_000 }),
      },
      {
        given: 'open.running',
        when: endings,
        if: isWhole(true),
        then: 'delivered',
        does: 'chargeTickets',
      },
    ],
    'A recording is sold during the show, and charged only once it exists': [
      { given: 'selling', when: 'recording.buy', then: 'same', does: [] },
      {
        ...{ given: 'open.running', when: 'recording.buy', then: 'same' },
        if: ({ input }) => input === 'recorded',
        does: 'holdRecording',
      },
      { given: 'delivered', when: 'recording.made', then: 'closed', does: 'chargeRecordings' },
      {
        given: 'delivered',
        when: ['recording.failed', 'deadline.passed:dayLater'],
        then: 'closed',
        does: 'refundRecordings',
      },
    ],
  },
  invariants: {
    'Tickets are settled once, at the end': ({ is, count }) =>
      count('chargeTickets') + count('refundTickets') === (is('selling') || is('open') ? 0 : 1),
    'A picture that was cut is held afterwards': ({ is, count }) =>
      is('open') || count('holdPicture') === count('cutOutsiders'),
  },
});
