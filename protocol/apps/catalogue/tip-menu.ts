import * as z from 'zod/mini';
import { phrase } from '../../phrase.ts';
import { defineApp, label, listOf, tokens } from '../app.ts';

export const tipMenu = defineApp({
  id: 57,
  slug: 'tip-menu',
  kind: 'module',
  noticeKind: 'tip_menu',
  settings: z.object({ items: listOf(z.object({ label, tokens }), 1, 30) }),
  example: {
    items: [
      { label: 'Say your name', tokens: 15 },
      { label: 'Blow a kiss', tokens: 30 },
      { label: 'Choose the next song', tokens: 60 },
    ],
  },
  start: () => ({}),
  offers: ({ items }) =>
    items.map(({ label, tokens }, item) => ({ choice: `${item}`, label, price: tokens })),
  onTip({ items }, state, { name, tokens, choice, isPlain }) {
    const matches = items.filter((item, index) =>
      isPlain ? item.tokens === tokens : choice === `${index}`,
    );
    return matches.length === 1
      ? { state, says: [phrase`${name} tipped for ${matches[0]?.label}`] }
      : undefined;
  },
  rows: ({ items }) => items.map(({ label, tokens }) => [label, `${tokens}`]),
});
