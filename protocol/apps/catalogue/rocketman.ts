import * as z from 'zod/mini';
import { phrase } from '../../phrase.ts';
import { defineApp, listOf, played, prizeFields, tokens, whole, wins, type Play } from '../app.ts';

interface State {
  /** `height` counts the stages reached. */
  last: Play<{ height: number }> | null;
  record: { name: string; height: number } | null;
}

/** The chance that a flight ends at each stage, and so wins its prize. */
export function rocketOdds(stages: { percent: number }[]): number[] {
  let reach = 1;
  return stages.map(
    ({ percent }, stage) =>
      (reach *= percent / 100) * (1 - (stages[stage + 1]?.percent ?? 0) / 100),
  );
}

export const rocketman = defineApp({
  id: 73,
  slug: 'rocketman',
  kind: 'game',
  settings: z.object({
    price: tokens,
    stages: listOf(z.object({ ...prizeFields, percent: whole(1, 99) }), 2, 6),
  }),
  example: {
    price: 40,
    stages: [
      { label: 'A salute', percent: 80, isGolden: false },
      { label: 'A moonwalk', percent: 50, isGolden: false },
      { label: 'A space ballad', percent: 25, isGolden: true },
    ],
  },
  start: (): State => ({ last: null, record: null }),
  offers: ({ price }) => [{ choice: 'launch', label: 'Launch the rocket', price }],
  onTip({ stages }, { last, record }, tip, { below }) {
    if (!tip.choice) return undefined;
    const failed = stages.findIndex(({ percent }) => below(100) >= percent);
    const height = failed < 0 ? stages.length : failed;
    const prize = stages[height - 1] ?? null;
    return {
      state: {
        last: played(last, tip, { height }),
        record: height > (record?.height ?? 0) ? { name: tip.name, height } : record,
      },
      prize,
      says: [phrase`${tip.name} flies to stage ${height} of ${stages.length} and ${wins(prize)}`],
    };
  },
  rows: ({ price }, { record }) => [
    ['Launch the rocket', `${price} tokens`],
    ['Highest flight', record ? `${record.name}: stage ${record.height}` : '-'],
  ],
});
