import * as z from 'zod/mini';
import { phrase } from '../../phrase.ts';
import {
  defineApp,
  listOf,
  played,
  prizeFields,
  sum,
  tokens,
  whole,
  wins,
  type Play,
} from '../app.ts';

/** The chance that two dice add up to `total`. */
export const diceOdds = (total: number): number => (6 - Math.abs(7 - total)) / 36;

const prizes = listOf(z.object({ ...prizeFields, total: whole(2, 12) }), 1, 11).check(
  z.refine(
    (list) => new Set(list.map(({ total }) => total)).size === list.length,
    'expected each total once',
  ),
);

export const rollTheDice = defineApp({
  id: 61,
  slug: 'roll-the-dice',
  kind: 'game',
  settings: z.object({ price: tokens, prizes }),
  example: {
    price: 25,
    prizes: [
      { total: 7, label: 'A card trick', isGolden: false },
      { total: 9, label: 'A tongue twister', isGolden: false },
      { total: 12, label: 'A serenade', isGolden: true },
    ],
  },
  start: () => ({ last: null as Play<{ dice: number[] }> | null }),
  offers: ({ price }) => [{ choice: 'roll', label: 'Roll the dice', price }],
  onTip(settings, { last }, tip, { below }) {
    if (!tip.choice) return undefined;
    const dice = [below(6) + 1, below(6) + 1];
    const prize = settings.prizes.find(({ total }) => total === sum(dice)) ?? null;
    return {
      state: { last: played(last, tip, { dice }) },
      prize,
      says: [phrase`${tip.name} rolls ${sum(dice)} and ${wins(prize)}`],
    };
  },
  rows: ({ price }, { last }) => [
    ['Roll the dice', `${price} tokens`],
    ['Last roll', last ? `${last.name}: ${sum(last.dice)}` : '-'],
  ],
});
