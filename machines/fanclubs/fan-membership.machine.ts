import { assign, setup } from 'xstate';
import {
  monthsAfter,
  reaches,
  upgradePrice,
  type FanLevel,
  type PaidMonth,
} from '#protocol/fanclubs/rules.ts';
import { effect } from '../unbound.ts';

export const REMINDER_LEAD_MS = 3 * 24 * 60 * 60 * 1000;

export interface FanContext extends PaidMonth {
  level: FanLevel;
  isReminded: boolean;
}

export type FanEvent = { now: number } & (
  | { type: 'fan.joined'; level: FanLevel; price: number }
  | { type: 'fan.cancelled' }
  | { type: 'fan.resumed' }
  /** `price` is the level's price today, or null if the club cannot be paid. */
  | { type: 'fan.due'; price: number | null; canPay: boolean }
);

export const paidUntil = ({ startedAtMs, months }: PaidMonth): number =>
  monthsAfter(startedAtMs, months);

/** When the server must next look at a running membership. */
export const nextDeadline = (context: FanContext, isRenewing: boolean): number =>
  paidUntil(context) - (isRenewing && !context.isReminded ? REMINDER_LEAD_MS : 0);

/** Runs on the server, as pure steps. */
export const fanMembershipMachine = setup({
  types: { context: {} as FanContext, events: {} as FanEvent },
  guards: {
    isHigherLevel: ({ context, event }) =>
      event.type === 'fan.joined' && !reaches(context.level, event.level),
    isMonthOver: ({ context, event }) => event.now >= paidUntil(context),
    canRenew: ({ context, event }) =>
      event.type === 'fan.due' &&
      event.now >= paidUntil(context) &&
      event.price !== null &&
      event.canPay,
    isReminderDue: ({ context, event }) =>
      !context.isReminded && event.now >= paidUntil(context) - REMINDER_LEAD_MS,
  },
  actions: {
    charge: effect<{ tokens: number; reason: 'joined' | 'upgraded' | 'renewed' }>(),
    remind: effect(),
    tellLapsed: effect<{ cause: 'closed' | 'unpaid' }>(),
  },
}).createMachine({
  id: 'fanMembership',
  description: 'One member in one model’s fan club, paid in tokens a month at a time.',
  context: { level: 'supporter', price: 0, startedAtMs: 0, months: 0, isReminded: false },
  initial: 'outside',
  states: {
    outside: {
      description: 'Not a fan, or not any more.',
      on: {
        'fan.joined': {
          target: 'fan',
          actions: [
            assign(({ event: { level, price, now } }) => ({
              ...{ level, price, startedAtMs: now, months: 1, isReminded: false },
            })),
            { type: 'charge', params: ({ event }) => ({ tokens: event.price, reason: 'joined' }) },
          ],
        },
      },
    },
    fan: {
      description: 'The month is paid. Moving up costs the difference for what is left of it.',
      initial: 'renewing',
      on: {
        'fan.joined': {
          guard: 'isHigherLevel',
          target: '.renewing',
          actions: [
            {
              type: 'charge',
              params: ({ context, event }) => ({
                tokens: upgradePrice(context, event.price, event.now),
                reason: 'upgraded',
              }),
            },
            assign(({ event: { level, price } }) => ({ level, price })),
          ],
        },
      },
      states: {
        renewing: {
          description:
            'It renews on the joining day, never above the price that the fan agreed to.',
          on: {
            'fan.cancelled': 'ending',
            'fan.due': [
              {
                guard: 'canRenew',
                actions: [
                  assign(({ context, event }) => {
                    // Months that an outage skipped are never charged.
                    let { months } = context;
                    while (monthsAfter(context.startedAtMs, months) <= event.now) months += 1;
                    const price = Math.min(context.price, event.price ?? Infinity);
                    return { months, price, isReminded: false };
                  }),
                  {
                    type: 'charge',
                    params: ({ context }) => ({ tokens: context.price, reason: 'renewed' }),
                  },
                ],
              },
              {
                guard: 'isMonthOver',
                target: '#fanMembership.outside',
                actions: {
                  type: 'tellLapsed',
                  params: ({ event }) => ({ cause: event.price === null ? 'closed' : 'unpaid' }),
                },
              },
              { guard: 'isReminderDue', actions: [assign({ isReminded: true }), 'remind'] },
            ],
          },
        },
        ending: {
          description: 'The fan has cancelled, and keeps everything until the month ends.',
          on: {
            'fan.resumed': 'renewing',
            'fan.due': { guard: 'isMonthOver', target: '#fanMembership.outside' },
          },
        },
      },
    },
  },
});
