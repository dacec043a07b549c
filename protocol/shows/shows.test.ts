import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canRequestPrivate, canSpy, NO_SHOWS, NO_STANDING } from './rules.ts';
import { costOfTicks, ticksFor } from './ticks.ts';

test('the time that tokens buy is the most ticks that they cover', () => {
  const price = fc.integer({ min: 1, max: 200 });
  const discount = fc.option(fc.record({ pricePerMinute: price, ticks: fc.nat(30) }), {
    nil: undefined,
  });
  fc.assert(
    fc.property(fc.record({ pricePerMinute: price, discount }), fc.nat(2000), (tariff, tokens) => {
      const ticks = ticksFor(tariff, tokens);
      expect(costOfTicks(tariff, ticks)).toBeLessThanOrEqual(tokens);
      expect(costOfTicks(tariff, ticks + 1)).toBeGreaterThan(tokens);
    }),
  );
});

const on = { isEnabled: true };
const room = (status, change = {}) => ({
  ...{ chat: { status }, user: { isVoyeur: false }, userSetting: { private: on, spy: on } },
  ...{ shows: NO_SHOWS, standing: NO_STANDING, ...change },
});
const selling = { shows: { ...NO_SHOWS, ticketShow: { id: 1 } } };
const off = { userSetting: { private: { isEnabled: false }, spy: { isEnabled: false } } };

test('a private is offered online or on standby, outside ticket shows, voyeur cams and tournaments', () => {
  expect([room('online'), room('standby')].map(canRequestPrivate)).toEqual([true, true]);
  const closed = [
    ...['offline', 'connected', 'private', 'limited', 'reconnecting'].map((status) => room(status)),
    ...[selling, off, { user: { isVoyeur: true } }, { versusTournament: { status: 'on' } }].map(
      (change) => room('online', change),
    ),
  ];
  expect(closed.filter(canRequestPrivate)).toEqual([]);
});

test('spying is offered to outsiders of a private that is not exclusive', () => {
  expect(canSpy(room('private'))).toBe(true);
  const inside = { standing: { ...NO_STANDING, session: { kind: 'private', state: 'running' } } };
  const exclusive = { shows: { ...NO_SHOWS, privateExclusive: true } };
  const closed = [selling, off, inside, exclusive].map((change) => room('private', change));
  expect([room('online'), ...closed].filter(canSpy)).toEqual([]);
});
