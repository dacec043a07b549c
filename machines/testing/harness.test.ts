import {
  and,
  assign,
  emit,
  enqueueActions,
  not,
  or,
  raise,
  sendParent,
  sendTo,
  setup,
} from 'xstate';
import { describe, expect, test } from 'vitest';
import { effect, unbound, unboundActivity } from '../unbound.ts';
import { defineChart } from './chart.ts';
import { guardWords, transitionsOf, movesMoney } from './definition.ts';
import { catchFault, FAULT_KINDS, faultsOf } from './faults.ts';
import { testChart } from './harness.ts';
import { formatProblem } from './problem.ts';
import { unregistered } from './registered.ts';
import { scenarioOf } from './scenarios.ts';
import { createWalker, formatWalk, parseWalk, walkOf } from './walker.ts';

/** A chart that uses every feature that the harness must cope with. `edit` breaks it. */
function kiosk(edit = (_config, _entry, _parts) => {}) {
  const parts = {
    actors: { pay: unbound(), printer: unboundActivity() },
    guards: {
      isFree: ({ context }) => context.price === 0,
      isRich: ({ context }) => context.balance >= context.price,
      isBanned: ({ context }) => context.isBanned,
    },
    delays: { pause: ({ context }) => 1000 * context.tries, blink: 50 },
    actions: { thank: effect() },
  };
  const config = {
    id: 'kiosk',
    description: 'Sells a ticket.',
    context: ({ input }) => ({ tries: 0, price: 5, balance: 9, isBanned: false, ...input }),
    initial: 'open',
    states: {
      open: {
        description: 'Open.',
        type: 'parallel',
        invoke: { id: 'printer', src: 'printer' },
        on: { 'kiosk.close': 'closed' },
        states: {
          sale: {
            description: 'The sale.',
            initial: 'idle',
            states: {
              idle: {
                description: 'Waiting.',
                tags: 'ready',
                on: {
                  'ticket.buy': {
                    guard: and([not('isBanned'), or(['isFree', 'isRich'])]),
                    target: 'deciding',
                  },
                },
              },
              deciding: {
                description: 'Deciding.',
                always: [{ guard: 'isFree', target: 'sold' }, { target: 'paying' }],
              },
              paying: {
                description: 'Paying.',
                invoke: {
                  id: 'pay',
                  src: 'pay',
                  input: ({ context }) => ({ price: context.price }),
                  onDone: 'sold',
                  onError: {
                    target: 'resting',
                    actions: assign({ tries: ({ context }) => context.tries + 1 }),
                  },
                },
              },
              resting: { description: 'Resting.', after: { pause: 'paying' } },
              sold: {
                description: 'Sold.',
                entry: enqueueActions(({ enqueue }) => {
                  enqueue('thank');
                  enqueue(sendTo('printer', { type: 'print' }));
                  enqueue(raise({ type: 'lamp.light' }));
                  enqueue(raise({ type: 'lamp.dim' }, { delay: 'blink' }));
                }),
              },
            },
          },
          lamp: {
            description: 'The lamp.',
            initial: 'off',
            states: {
              off: {
                description: 'Off.',
                on: { 'lamp.light': { target: 'on', actions: emit({ type: 'lit' }) } },
              },
              on: { description: 'On.', on: { 'lamp.dim': 'off' } },
            },
          },
        },
      },
      closed: {
        description: 'Closed.',
        type: 'final',
        entry: sendParent({ type: 'kiosk.closed' }),
      },
    },
  };
  const sold = ['open.sale.sold', 'open.lamp.on'];
  const buying = (...inputs) => ({
    given: 'open.sale.idle',
    when: 'ticket.buy',
    if: ({ input }) => inputs.includes(input),
  });
  const entry = {
    title: 'Kiosk',
    area: 'shell',
    side: 'client',
    inputs: { rich: {}, poor: { balance: 0 }, free: { price: 0 }, banned: { isBanned: true } },
    events: { 'lamp.light': 'raised', 'lamp.dim': 'raised' },
    calls: { pay: { words: 'Pay' } },
    guards: { isFree: 'it is free', isRich: 'the balance covers it', isBanned: 'banned' },
    delays: {
      pause: { words: 'a pause', ms: ({ tries }) => tries * 1000 },
      blink: { words: 'a blink', ms: 50 },
    },
    effects: { thank: 'Say thanks' },
    money: ['pay'],
    view: ({ tries }) => ({ tries: Math.min(tries, 2) }),
    states: {
      open: { runs: 'printer' },
      'open.sale.idle': { shows: 'ready' },
      'open.sale.paying': { runs: 'pay' },
      'open.sale.resting': {},
      'open.sale.sold': { check: ({ count }) => count('print') === 1 },
      'open.lamp.off': {},
      'open.lamp.on': {},
      closed: {},
    },
    rules: {
      'Tickets cost their price': { ...buying('rich'), then: 'open.sale.paying', does: 'pay' },
      'Free tickets cost nothing': { ...buying('free'), then: sold, never: 'pay' },
      'The poor and the banned get none': { ...buying('poor', 'banned'), then: 'same', does: [] },
      'A paid ticket is printed': { when: 'pay.done', then: sold, does: ['thank', 'print', 'lit'] },
      'A failure is retried': [
        { when: ['pay.error:failed', 'pay.error:timeout'], then: 'open.sale.resting' },
        { when: 'after:pause', then: 'open.sale.paying', does: 'pay' },
      ],
      'The lamp blinks': { when: 'after:blink', then: 'open.lamp.off' },
      'Closing tells the parent': { when: 'kiosk.close', then: 'closed', does: 'kiosk.closed' },
    },
    invariants: {
      'Nobody pays another price': ({ all }) => all('pay').every(({ price }) => price === 5),
    },
  };
  edit(config, entry, parts);
  return defineChart(setup(parts).createMachine(config), entry);
}

const sale = (config) => config.states.open.states.sale.states;

test('a sound chart is covered in full, with totals from its definition', async () => {
  const { problems, totals, covered, paths } = await testChart(kiosk());
  expect(problems).toEqual([]);
  expect([totals.states.length, totals.transitions.length, totals.outcomes.length]).toEqual([
    11, 9, 10,
  ]);
  expect(covered).toEqual(totals);
  expect(paths.flatMap((path) => walkOf(path).steps)).toContain('pay.error:timeout');
});

let coin = 0;
const broken = {
  expectation: {
    'a dropped transition': [
      (c) => delete c.states.open.states.lamp.states.on.on,
      /"The lamp blinks" is broken/,
    ],
    'a wrong target': [
      (c) => (sale(c).paying.invoke.onDone = 'idle'),
      /"A paid ticket is printed" is broken/,
    ],
    'an inverted guard': [
      (c) => (sale(c).deciding.always[0].guard = not('isFree')),
      /"Tickets cost their price" is broken/,
    ],
    'a changed delay': [
      (_c, _e, { delays }) => (delays.blink = 51),
      /"blink" is wrong: 51 ms, not 50/,
    ],
    'a computed delay that goes wrong later': [
      (_c, _e, { delays }) => (delays.pause = 1000),
      /1000 ms, not 2000/,
    ],
    'a missing effect': [
      (c) => delete c.states.closed.entry,
      /expected it to do kiosk.closed, but it did nothing/,
    ],
    'a missing tag': [(c) => delete sale(c).idle.tags, /should show ready, but shows nothing/],
    'a stray call': [
      (c) => (sale(c).resting.invoke = sale(c).paying.invoke),
      /should run printer, but runs pay, printer/,
    ],
    'money that no rule moves': [
      (_c, e) => delete e.rules['A failure is retried'][1].does,
      /moves money with "pay"/,
    ],
    'a broken invariant': [
      (c) => (sale(c).paying.invoke.input = { price: 6 }),
      /"Nobody pays another price" does not hold/,
    ],
    'a failed check of a state': [
      (c) => (sale(c).sold.entry = 'thank'),
      /check of state "open.sale.sold" does not hold/,
    ],
  },
  structure: {
    'an unreachable state': [
      (c) => (c.states.lost = { description: 'Lost.' }),
      /kiosk.lost is unreachable/,
    ],
    'a transition that is never taken': [
      (c) => sale(c).deciding.always.push({ target: 'idle' }),
      /always\/2 is never taken/,
    ],
    'a guard with one outcome': [(_c, e) => delete e.inputs.banned, /isBanned is never true/],
    'a dead end': [(c) => (c.states.closed.type = 'atomic'), /"closed" is a dead end/],
    'a call with no failure branch': [
      (c) => delete sale(c).paying.invoke.onError,
      /"pay" .* has no failure branch/,
    ],
    'a state with no description': [
      (c) => delete sale(c).idle.description,
      /"open.sale.idle" has no description/,
    ],
    'an endless loop': [
      (c) => (sale(c).sold.always = 'deciding'),
      /crashes on "ticket.buy": Infinite loop/,
    ],
    'a server chart that waits': [(_c, e) => (e.side = 'server'), /A server chart is a pure step/],
    'an impure guard': [
      (_c, _e, { guards }) => (guards.isBanned = () => coin++ >= 4),
      /real actor departs from the model/,
    ],
  },
  entry: {
    'a guard with no words': [(_c, e) => delete e.guards.isRich, /Add guards: { isRich/],
    'a guard with no name': [
      (c) => (sale(c).deciding.always[0].guard = () => true),
      /guard of .* has no name/,
    ],
    'a delay with no words': [(_c, e) => delete e.delays.pause, /Add delays: { pause/],
    'an effect with no words': [(_c, e) => delete e.effects.thank, /Add effects: { thank/],
    'a state with no check': [(_c, e) => delete e.states.closed, /"closed" has no check/],
    'a transition with no rule': [
      (_c, e) => delete e.rules['The lamp blinks'],
      /No rule decides .*lamp.dim/,
    ],
    'a rule that speaks of another region': [
      (_c, e) => (e.rules['The lamp blinks'].then = 'open.sale.sold'),
      /No rule decides .*lamp.dim/,
    ],
    'a rule that never applies': [
      (_c, e) => (e.rules['The lamp blinks'].given = 'closed'),
      /"The lamp blinks" is never exercised/,
    ],
    'no invariant': [(_c, e) => (e.invariants = {}), /no invariant/],
    'an unbounded context': [(_c, e) => delete e.view, /more than 2000 nodes.*: tries \d+/],
  },
};

describe.each(Object.keys(broken))('%s', (kind) => {
  test.each(Object.entries(broken[kind]))('fails on %s', async (_name, [edit, message]) => {
    const { problems } = await testChart(kiosk(edit));
    expect(problems.map(({ kind, message }) => ({ kind, message }))).toContainEqual({
      kind,
      message: expect.stringMatching(message),
    });
  });
});

test('an intended dead end passes', async () => {
  const chart = kiosk((config, entry) => {
    config.states.closed.type = 'atomic';
    entry.deadEnds = { closed: 'It is closed.' };
    entry.rules['Closing tells the parent'].given = 'open';
    entry.rules['The lamp blinks'].given = 'open';
  });
  expect((await testChart(chart)).problems).toEqual([]);
});

test('a failing path prints its shortest sequence, and a link that walks it', async () => {
  const chart = kiosk((config) => (sale(config).resting.after.pause = 'idle'));
  const text = formatProblem(chart.id, (await testChart(chart)).problems[0]);
  expect(text).toContain('start (rich) → ticket.buy → pay.error:failed → after:pause\n');

  const walk = parseWalk(/\/statecharts\/#\/kiosk\?walk=(\S+)/.exec(text)[1]);
  expect(
    createWalker(chart)
      .follow(walk)
      .snapshot.matches({ open: { sale: 'idle' } }),
  ).toBe(true);
});

test('a walk survives a link, and one that cannot be taken says where', () => {
  const walk = { input: 'a, b', steps: ['x:50% & more', 'after:y@2'] };
  expect(parseWalk(formatWalk(walk))).toEqual(walk);
  expect(() =>
    createWalker(kiosk()).follow({ input: 'poor', steps: ['ticket.buy', 'pay.done:ok'] }),
  ).toThrow('Step 2, "pay.done:ok", cannot be taken');
});

test('a path reads as Given, When, Then', () => {
  const chart = kiosk();
  const end = createWalker(chart).follow({
    input: 'rich',
    steps: ['ticket.buy', 'pay.error:timeout'],
  });
  const lines = scenarioOf(chart, end).lines.map((line) => line.join(' '));
  expect(lines[0]).toBe('Given "Kiosk" starts as "rich"');
  expect(lines.slice(-6)).toEqual([
    'When ticket.buy',
    'Then it is in "open.sale.paying": Paying.',
    'And it calls "Pay", which moves money',
    'When "Pay" times out',
    'Then it is in "open.sale.resting": Resting.',
    'And it waits 1 s (a pause)',
  ]);
});

test('guards are put in words, and money is traced to the transitions that move it', () => {
  const chart = kiosk();
  const transitions = transitionsOf(chart.machine);
  const { guard } = transitions.find(({ trigger }) => trigger.name === 'ticket.buy').definition;
  expect(guardWords(chart, guard)).toBe('not: banned and (it is free or the balance covers it)');
  expect(transitions.filter((t) => movesMoney(chart, t)).map(({ source }) => source.key)).toEqual([
    'deciding',
    'resting',
  ]);
});

test('a machine outside the registry is named', () => {
  const [listed, stray] = [kiosk(), kiosk()];
  const modules = { 'a.machine.ts': { a: listed.machine }, 'b.machine.ts': { b: stray.machine } };
  expect(unregistered(modules, [listed])).toEqual([expect.stringContaining('Write b.chart.ts')]);
});

describe('planted faults', () => {
  test('of every kind are caught by a thorough entry, and leave the chart whole', async () => {
    const chart = kiosk();
    const faults = faultsOf(chart);
    expect(new Set(faults.map(({ kind }) => kind))).toEqual(new Set(FAULT_KINDS));
    for (const fault of faults) expect(await catchFault(fault), fault.site).toBeDefined();
    expect((await testChart(chart)).problems).toEqual([]);
  });

  test('are not caught merely because the entry does not fit', async () => {
    const chart = kiosk((_config, entry) => (entry.delays = {}));
    const fault = faultsOf(chart).find(({ kind }) => kind === 'changed delay');
    expect((await testChart(fault.chart)).problems).not.toEqual([]);
    expect(await catchFault(fault)).toBeUndefined();
  });
});
