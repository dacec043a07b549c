import { expect, test } from 'vitest';
import { and, assign, not, setup } from 'xstate';
import { defineChart } from '#machines/testing/chart.ts';
import { effect, unbound } from '#machines/unbound.ts';
import { describeChart } from './describe.ts';
import { sentenceOf } from './graph.ts';
import { legendOf } from './legend.ts';
import { relationsOf } from './overview.ts';
import { sketchChart } from './sketch.ts';
import { durationInWords } from './words.ts';

const receipt = setup({}).createMachine({ id: 'receipt' });
const till = defineChart(
  setup({
    actors: { charge: unbound(), printReceipt: receipt },
    guards: { canPay: () => true, isBanned: () => false },
    delays: { patience: 90_000 },
    actions: { ringBell: effect(), count: assign({}) },
  }).createMachine({
    id: 'till',
    initial: 'idle',
    on: { 'till.reset': '.idle' },
    states: {
      idle: {
        description: 'Nobody is buying.',
        on: {
          'till.buy': [
            { guard: and(['canPay', not('isBanned')]), target: 'takingPayment' },
            { actions: ['ringBell', 'count'] },
          ],
        },
      },
      takingPayment: {
        invoke: { id: 'charge', src: 'charge', onDone: 'paid', onError: 'idle' },
        after: { patience: 'idle' },
      },
      paid: { entry: 'ringBell', invoke: { id: 'receipt', src: 'printReceipt' } },
    },
  }),
  {
    title: 'Till',
    words: { 'till.buy': 'A member buys' },
    guards: { canPay: 'they can pay', isBanned: 'they are banned' },
    calls: { charge: { words: 'Charge the wallet' } },
    delays: { patience: { words: 'the longest wait', ms: 1 } },
    effects: { ringBell: 'Ring the bell' },
    money: ['charge'],
    starts: ['drawer'],
    rules: {},
    invariants: {},
  },
);
const graph = describeChart(till);
const sketch = sketchChart(graph);

test('transitions read as sentences, with the delay that the machine really has', () => {
  expect(graph.transitions.map((transition) => sentenceOf(graph, transition))).toEqual([
    'Any state: Till reset → Idle',
    'Idle: A member buys, if they can pay and not: they are banned → Taking payment',
    'Idle: A member buys, otherwise → stays',
    'Taking payment: “Charge the wallet” succeeds → Paid',
    'Taking payment: “Charge the wallet” fails → Idle',
    'Taking payment: After 90 seconds (the longest wait) → Idle',
  ]);
});

test('states name their effects and calls, and bookkeeping is left out', () => {
  expect(graph.states.slice(2)).toMatchObject([
    { name: 'Taking payment', calls: [{ words: 'Charge the wallet' }], money: true },
    { name: 'Paid', entry: ['Ring the bell'], calls: [{ chart: 'receipt' }], money: false },
  ]);
  expect(graph.transitions[2].effects).toEqual(['Ring the bell']);
});

test('transitions between the same two states share an arrow', () => {
  const back = sketch.links.filter(
    ({ from, to }) => from === 'till.takingPayment' && to === 'till.idle',
  );
  expect(back.map(({ label }) => label.rows.length)).toEqual([2]);
});

test('a transition with no target is listed in its state', () => {
  const idle = sketch.root.children.find(({ id }) => id === 'till.idle');
  expect(idle.text.rows.flatMap(({ id }) => id ?? [])).toEqual(['till.idle/till.buy/1']);
});

test('money is marked in words as well as by the line, and the legend explains it', () => {
  const money = sketch.links.filter(({ style }) => style === 'money');
  expect(money.map(({ to }) => to)).toEqual(['till.takingPayment']);
  expect(JSON.stringify(money[0].label)).toContain('Moves money');

  const explained = (arrows) => legendOf({ boxes: [], arrows }, []).map(({ words }) => words);
  expect(explained(money)).toContain('Moves money');
  expect(explained(sketch.links.filter((link) => !money.includes(link)))).not.toContain(
    'Moves money',
  );
});

test('the overview finds invoked charts by itself', () => {
  expect(relationsOf(till).starts).toEqual(['drawer', 'receipt']);
});

test.each([
  [100, '100 ms'],
  [1000, '1 second'],
  [2500, '2.5 seconds'],
  [300_000, '5 minutes'],
  [3_600_000, '1 hour'],
])('%i ms is "%s"', (ms, words) => {
  expect(durationInWords(ms)).toBe(words);
});
