import { expect, test } from 'vitest';
import { createRandom } from '#server/platform/random.ts';
import { turnCost } from '../toys/rules.ts';
import { diceOdds } from './catalogue/roll-the-dice.ts';
import { rocketOdds } from './catalogue/rocketman.ts';
import { SLOT_ODDS } from './catalogue/slot-machine.ts';
import { wheelOdds } from './catalogue/spin-the-wheel.ts';
import { APPS } from './list.ts';

// The examples are those of docs/apps.md.
function run(slug) {
  const app = APPS.find((one) => one.slug === slug)!;
  const settings = app.settings.parse(app.example);
  const random = createRandom();
  random.seed(slug);
  let state = app.start(settings, 0);
  return {
    settings,
    offers: () => app.offers?.(settings, state) ?? [],
    rows: () => app.rows(settings, state),
    tip(tokens, choice?, minute = 0) {
      const tip = { name: 'ada', tokens, choice, isPlain: !choice };
      const turn = app.onTip(settings, state, tip, { nowMs: minute * 60_000, below: random.below });
      state = turn?.state ?? state;
      return { says: [], ...turn };
    },
    wait() {
      const atMs = app.dueAt(settings, state);
      const turn = app.onDue(settings, state, atMs);
      state = turn.state;
      return [atMs / 60_000, ...(turn.says ?? [turn.act])];
    },
  };
}

test('a tip goal is reached once, and counts on', () => {
  const goal = run('tip-goal');
  expect([300, 250].map((tokens) => goal.tip(tokens).says.length)).toEqual([0, 1]);
  expect(goal.rows()).toContainEqual(['Received', '550 / 500']);
  expect(goal.tip(500).says).toEqual([]);
});

test('a repeating goal carries what is left over into a larger round', () => {
  const goal = run('auto-reset');
  expect(goal.tip(270).says).toEqual(['ada finished rounds 1 to 2: A new hat']);
  expect(goal.rows()).toContainEqual(['Round 3', '20 / 200']);
});

test.each([
  [149, 0],
  [150, 1],
])('a leaking tank takes %d more tokens, and fills %d times', (tokens, fills) => {
  const tank = run('fill-the-tank');
  tank.tip(200);
  expect(tank.tip(tokens, undefined, 5).state).toMatchObject({ fills, level: fills ? 0 : 299 });
});

test('a race counts only tips that back an option, and closes when it is won', () => {
  const race = run('goal-race');
  expect(
    [race.tip(200, '0'), race.tip(500), race.tip(300, '1')].flatMap(({ says }) => says),
  ).toEqual(['The race is won: Disco']);
  expect(race.offers()).toEqual([]);
});

test('a multi goal spills into the next', () => {
  const goal = run('multi-goal');
  expect(goal.tip(350).says).toHaveLength(2);
  expect(goal.rows()).toEqual([
    ['Goals reached', '2 / 3'],
    ['The big number', '50 / 400'],
  ]);
});

test('a tip menu knows an item by its price, unless the tip was for something else', () => {
  const menu = run('tip-menu');
  expect([menu.tip(30), menu.tip(31), menu.tip(30, 'spin')].map(({ says }) => says)).toEqual([
    ['ada tipped for Blow a kiss'],
    [],
    [],
  ]);
});

test('announcements take turns', () => {
  const { wait, settings } = run('announce');
  const [first, second] = settings.messages.map(({ text }) => text);
  expect([wait(), wait(), wait()]).toEqual([
    [5, first],
    [10, second],
    [15, first],
  ]);
});

const PLAYS = 20_000;

test.each([
  [
    'spin-the-wheel',
    { 'A wink': 0.5, 'A joke': 0.3, 'A dance': 0.2 },
    ({ slices }) => wheelOdds(slices),
  ],
  [
    'slot-machine',
    { 'A costume change': 0.008, 'A song': 0.032, 'A wave': 0.48 },
    () => Object.values(SLOT_ODDS),
  ],
  [
    'roll-the-dice',
    { 'A card trick': 6 / 36, 'A tongue twister': 4 / 36, 'A serenade': 1 / 36 },
    () => [7, 9, 12].map(diceOdds),
  ],
  [
    'rocketman',
    { 'A salute': 0.4, 'A moonwalk': 0.3, 'A space ballad': 0.1 },
    ({ stages }) => rocketOdds(stages),
  ],
])('%s shows the manual’s odds, and seeded draws match them', (slug, chances, shown) => {
  const game = run(slug);
  expect(shown(game.settings)).toEqual(
    Object.values(chances).map((chance) => expect.closeTo(chance, 9)),
  );
  expect(game.tip(game.settings.price).prize).toBeUndefined();
  const won = Array.from(
    { length: PLAYS },
    () => game.tip(1, game.offers()[0].choice).prize?.label,
  );
  for (const [label, chance] of Object.entries(chances)) {
    const deviation = Math.sqrt(PLAYS * chance * (1 - chance));
    expect(Math.abs(won.filter((one) => one === label).length - PLAYS * chance)).toBeLessThan(
      4 * deviation,
    );
  }
});

test('every scratchoff board gives exactly its prizes, and its first card wins half the time', () => {
  const game = run('scratchoff');
  let firstWins = 0;
  for (let board = 1; board <= 1000; board++) {
    const won = [];
    while (game.offers()[0].choice.startsWith(`${board}.`))
      won.push(game.tip(30, game.offers()[0].choice).prize?.label);
    if (won[0]) firstWins++;
    expect(won.filter(Boolean).sort()).toEqual([
      ...Array(5).fill('A compliment'),
      'A sketch of you',
    ]);
  }
  expect(Math.abs(firstWins - 500)).toBeLessThan(64);
});

const motionOf = ({ act }) => act && [act.motion.pattern, act.motion.strength, act.motion.seconds];

test('Lovense runs the highest level that a tip reaches, or the pattern with that very price', () => {
  const toy = run('lovense');
  expect([14, 15, 111, 112].map((tokens) => motionOf(toy.tip(tokens)))).toEqual([
    ['steady', 25, 3],
    ['steady', 50, 10],
    ['pulse', 100, 20],
    ['steady', 100, 30],
  ]);
  expect(motionOf(toy.tip(122, 'wave'))).toEqual(['wave', 100, 20]);
});

test('OhMiBod turns tokens into seconds, and a streak into strength', () => {
  const toy = run('oh-mi-bod');
  expect(
    [toy.tip(20), toy.tip(1), toy.tip(6, undefined, 0.5), toy.tip(6, undefined, 1.5)].map(motionOf),
  ).toEqual([['steady', 20, 10], undefined, ['steady', 40, 3], ['steady', 20, 3]]);
});

test('Motorbunny runs only for a ride that was picked, with both motors', () => {
  const saddle = run('motorbunny');
  expect(saddle.tip(75).act).toBeUndefined();
  expect(saddle.offers()[1]).toMatchObject({ label: 'Carousel', price: 75 });
  expect(saddle.tip(75, '1').act.motion).toMatchObject({ strength: 40, rotation: 80, seconds: 20 });
});

test('a turn of toy control that ends after 20 seconds costs 20 tokens', () => {
  const { pricePerMinute } = run('control-app').settings;
  const cost = (usedMs) => turnCost({ minutes: 2, pricePerMinute }, usedMs);
  expect([-1, 0, 20_000, 20_001, 999_000].map(cost)).toEqual([0, 0, 20, 21, 120]);
});

test('a camera is held on a view, sells no other meanwhile, and turns back', () => {
  const camera = run('ptz-voyeur');
  expect(camera.tip(20, '2').act.aim).toEqual({ pan: 70, tilt: 0, zoom: 3 });
  expect(camera.offers()).toEqual([]);
  expect(camera.wait()).toEqual([2, { kind: 'aim', aim: { pan: 0, tilt: 0, zoom: 1 } }]);
  expect(camera.offers()).toHaveLength(3);
});

test('the chime rests after each ring, and then costs more', () => {
  const chime = run('disturb-sleep');
  expect(chime.offers()).toMatchObject([{ price: 100 }]);
  expect(chime.tip(100, 'ring').act).toEqual({ kind: 'chime', seconds: 5 });
  expect(chime.offers()).toEqual([]);
  expect(chime.wait()[0]).toBe(30);
  expect(chime.offers()).toMatchObject([{ price: 150 }]);
});

test('the apps have the specified ids, beside the ticket show’s 14', () => {
  expect(APPS.map(({ id }) => id).sort((a, b) => a - b)).toEqual([
    1, 2, 50, 51, 52, 53, 56, 57, 58, 61, 63, 66, 69, 71, 72, 73, 74, 75,
  ]);
});
