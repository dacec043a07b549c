import * as z from 'zod/mini';
import { phrase } from '../../phrase.ts';
import { defineApp, label, played, tokens, wins, type Play } from '../app.ts';

/** Every symbol is as likely as any other, on each of three reels. The first is the jackpot's. */
export const SYMBOLS = ['star', 'bell', 'cherry', 'clover', 'gem'] as const;
export const SLOT_ODDS = { jackpot: 1 / 125, triple: 4 / 125, pair: 60 / 125 };

export function lineOf(reels: number[]): keyof typeof SLOT_ODDS | undefined {
  const kinds = new Set(reels).size;
  if (kinds === 1) return reels[0] === 0 ? 'jackpot' : 'triple';
  return kinds === 2 ? 'pair' : undefined;
}

export const slotMachine = defineApp({
  id: 58,
  slug: 'slot-machine',
  kind: 'game',
  settings: z.object({
    price: tokens,
    pair: label,
    triple: label,
    jackpot: label,
    isJackpotGolden: z.boolean(),
  }),
  example: {
    price: 20,
    pair: 'A wave',
    triple: 'A song',
    jackpot: 'A costume change',
    isJackpotGolden: true,
  },
  start: () => ({ last: null as Play<{ reels: number[] }> | null }),
  offers: ({ price }) => [{ choice: 'pull', label: 'Pull the lever', price }],
  onTip(settings, { last }, tip, { below }) {
    if (!tip.choice) return undefined;
    const reels = [0, 1, 2].map(() => below(SYMBOLS.length));
    const line = lineOf(reels);
    const prize = line
      ? { label: settings[line], isGolden: line === 'jackpot' && settings.isJackpotGolden }
      : null;
    const shown = reels.map((symbol) => SYMBOLS[symbol]).join(', ');
    return {
      state: { last: played(last, tip, { reels }) },
      prize,
      says: [phrase`${tip.name} gets ${shown} and ${wins(prize)}`],
    };
  },
  rows: ({ price, jackpot }) => [
    ['Slot machine', `${price} tokens`],
    ['Jackpot', jackpot],
  ],
});
