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

export const CARDS = 12;
export const BLANK = -1;

interface State {
  board: number;
  /** For each card: null while it is covered, and then the index of its prize or `BLANK`. */
  cards: (number | null)[];
  last: Play<{ card: number; prize: number }> | null;
}

const covered = (): State['cards'] => Array.from({ length: CARDS }, () => null);

export const prizesLeft = (prizes: { count: number }[], cards: State['cards']): number[] =>
  prizes.map(({ count }, prize) => count - cards.filter((card) => card === prize).length);

const prizes = listOf(z.object({ ...prizeFields, count: whole(1, CARDS) }), 1, 6).check(
  z.refine(
    (list) => sum(list.map(({ count }) => count)) <= CARDS,
    `expected at most ${CARDS} prizes in all`,
  ),
);

export const scratchoff = defineApp({
  id: 66,
  slug: 'scratchoff',
  kind: 'game',
  settings: z.object({ price: tokens, prizes }),
  example: {
    price: 30,
    prizes: [
      { label: 'A compliment', count: 5, isGolden: false },
      { label: 'A sketch of you', count: 1, isGolden: false },
    ],
  },
  start: (): State => ({ board: 1, cards: covered(), last: null }),
  offers: ({ price }, { board, cards }) =>
    cards.flatMap((found, card) =>
      found === null
        ? { choice: `${board}.${card}`, label: `Scratch card ${card + 1}`, price }
        : [],
    ),
  onTip(settings, state, tip, moment) {
    if (!tip.choice) return undefined;
    const card = Number(tip.choice.split('.')[1]);
    const left = prizesLeft(settings.prizes, state.cards);
    const blanks = state.cards.filter((found) => found === null).length - sum(left);
    const drawn = drawWeighted([blanks, ...left], moment) - 1;
    const prize = settings.prizes[drawn] ?? null;
    const last = played(state.last, tip, { card, prize: drawn });
    const says = [phrase`${tip.name} scratches card ${card + 1} and ${wins(prize)}`];
    // Nobody is sold a card from a board that has no prize left.
    return prize && sum(left) === 1
      ? {
          state: { board: state.board + 1, cards: covered(), last },
          prize,
          says: [...says, phrase`A new board is up.`],
        }
      : { state: { ...state, cards: state.cards.with(card, drawn), last }, prize, says };
  },
  rows: ({ price, prizes }, { cards }) => [
    ['Scratch a card', `${price} tokens`],
    [
      'Prizes left',
      `${sum(prizesLeft(prizes, cards))} in ${cards.filter((found) => found === null).length} cards`,
    ],
  ],
});
