import * as z from 'zod/mini';
import { phrase } from '../../phrase.ts';
import {
  defineApp,
  drawWeighted,
  listOf,
  played,
  prizeFields,
  sum,
  tokens,
  whole,
  wins,
  type Play,
} from '../app.ts';

export const wheelOdds = (slices: { weight: number }[]): number[] =>
  slices.map(({ weight }) => weight / sum(slices.map((slice) => slice.weight)));

export const spinTheWheel = defineApp({
  id: 51,
  slug: 'spin-the-wheel',
  kind: 'game',
  settings: z.object({
    price: tokens,
    slices: listOf(z.object({ ...prizeFields, weight: whole(1, 100) }), 2, 12),
  }),
  example: {
    price: 35,
    slices: [
      { label: 'A wink', weight: 5, isGolden: false },
      { label: 'A joke', weight: 3, isGolden: false },
      { label: 'A dance', weight: 2, isGolden: false },
    ],
  },
  start: () => ({ last: null as Play<{ slice: number }> | null }),
  offers: ({ price }) => [{ choice: 'spin', label: 'Spin the wheel', price }],
  onTip({ slices }, { last }, tip, moment) {
    if (!tip.choice) return undefined;
    const slice = drawWeighted(
      slices.map(({ weight }) => weight),
      moment,
    );
    const prize = slices[slice] ?? null;
    return {
      state: { last: played(last, tip, { slice }) },
      prize,
      says: [phrase`${tip.name} spins the wheel and ${wins(prize)}`],
    };
  },
  rows: ({ price, slices }, { last }) => [
    ['Spin the wheel', `${price} tokens`],
    ['Last spin', last ? `${last.name}: ${slices[last.slice]?.label}` : '-'],
  ],
});
