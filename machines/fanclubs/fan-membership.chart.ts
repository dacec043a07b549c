import { defineChart } from '../testing/chart.ts';
import { fanMembershipMachine, type FanContext } from './fan-membership.machine.ts';

const DAY = 86_400_000;
const JOINED = Date.UTC(2027, 0, 31);
/** The joining day, or the last day of a shorter month. */
const MONTH_ENDS = [JOINED, Date.UTC(2027, 1, 28), Date.UTC(2027, 2, 31), Date.UTC(2027, 3, 30)];
const end = ({ months }: FanContext): number => MONTH_ENDS[months] ?? JOINED;
const halfway = (context: FanContext): number =>
  context.months ? (end(context) + (MONTH_ENDS[context.months - 1] ?? 0)) / 2 : JOINED;
const payable = { price: 500, canPay: true };

export default defineChart(fanMembershipMachine, {
  title: 'A fan club membership',
  area: 'fanclubs',
  side: 'server',
  talksTo: { Ledger: 'Pays the model 80%', Notifications: 'Sends receipts and reminders' },

  events: {
    'fan.joined': {
      supporter: { level: 'supporter', price: 100, now: JOINED },
      legend: (context) => ({
        ...{ level: 'legend', price: 400 },
        now: halfway(context),
      }),
    },
    'fan.cancelled': { now: { now: JOINED } },
    'fan.resumed': { now: { now: JOINED } },
    'fan.due': {
      early: (context) => ({ ...payable, now: end(context) - 3 * DAY - 1 }),
      soon: (context) => ({ ...payable, now: end(context) - 3 * DAY }),
      dearer: (context) => ({ ...payable, now: end(context) }),
      short: (context) => ({ ...payable, canPay: false, now: end(context) }),
      closed: (context) => ({ ...payable, price: null, now: end(context) }),
    },
  },
  view: ({ level, months, isReminded }) => ({ level, months: Math.min(months, 2), isReminded }),
  words: {
    'fan.joined': 'The member buys a level',
    'fan.cancelled': 'The fan cancels',
    'fan.resumed': 'The fan takes the cancellation back',
    'fan.due': 'The deadline is checked',
  },
  guards: {
    isHigherLevel: 'the level is higher',
    isMonthOver: 'the paid month is over',
    canRenew: 'the month is over, the club is open and the balance covers it',
    isReminderDue: 'three days are left',
  },
  effects: { charge: 'Take the tokens', remind: 'Remind the fan', tellLapsed: 'Say why it ended' },
  money: ['charge'],

  states: {
    outside: { check: ({ can }) => !can({ type: 'fan.cancelled', now: 0 }) },
    'fan.renewing': { check: ({ count }) => count('charge') > 0 },
    'fan.ending': { check: ({ can }) => can({ type: 'fan.resumed', now: 0 }) },
  },
  rules: {
    'Joining costs one month': [
      { when: 'start', then: 'outside', does: [] },
      {
        given: 'outside',
        when: 'fan.joined',
        then: 'fan.renewing',
        does: 'charge',
        check: ({ did, event }) => did('charge', { tokens: event.price as number }),
      },
    ],
    'Moving up halfway costs half the difference, and nobody buys a level twice': [
      {
        given: 'fan',
        when: 'fan.joined:legend',
        if: ({ before }) => before.level === 'supporter',
        then: 'fan.renewing',
        does: 'charge',
        check: ({ did }) => did('charge', { tokens: 150 }),
      },
      {
        given: 'fan',
        when: 'fan.joined',
        if: ({ before, event }) => before.level === 'legend' || event.level === 'supporter',
        then: 'same',
        does: [],
      },
    ],
    'The fan is reminded once, three days ahead': [
      { given: 'fan', when: 'fan.due:early', then: 'same', does: [] },
      {
        given: 'fan.renewing',
        when: 'fan.due:soon',
        then: 'same',
        check: ({ did, before }) => did('remind') !== before.isReminded,
      },
    ],
    'A renewal costs what the fan agreed to, though the price has risen': {
      given: 'fan.renewing',
      when: 'fan.due:dearer',
      then: 'same',
      does: 'charge',
      check: ({ did, before, context }) =>
        did('charge', { tokens: before.price }) && context.months === before.months + 1,
    },
    'It lapses when it cannot be paid': {
      given: 'fan.renewing',
      when: ['fan.due:short', 'fan.due:closed'],
      then: 'outside',
      does: 'tellLapsed',
    },
    'A cancelled membership runs to the end of its month, at no cost': [
      { given: 'fan.renewing', when: 'fan.cancelled', then: 'fan.ending', does: [] },
      { given: 'fan.ending', when: 'fan.resumed', then: 'fan.renewing', does: [] },
      { given: 'fan.ending', when: 'fan.due:soon', then: 'same', does: [] },
      { given: 'fan.ending', when: ['fan.due:dearer', 'fan.due:short'], then: 'outside', does: [] },
    ],
  },
  invariants: {
    'No charge is above the dearest price agreed to': ({ all }) =>
      all('charge').every(({ tokens }) => (tokens as number) <= 400),
  },
});
