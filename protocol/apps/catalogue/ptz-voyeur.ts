import * as z from 'zod/mini';
import { phrase } from '../../phrase.ts';
import { aim, HOME_AIM } from '../../toys/rules.ts';
import { defineApp, label, listOf, tokens, whole } from '../app.ts';

interface State {
  held: { view: number; name: string; untilMs: number } | null;
}

export const ptzVoyeur = defineApp({
  id: 71,
  slug: 'ptz-voyeur',
  kind: 'module',
  needs: ['aim'],
  settings: z.object({
    price: tokens,
    holdMinutes: whole(1, 30),
    views: listOf(z.extend(aim, { label }), 1, 8),
  }),
  example: {
    price: 20,
    holdMinutes: 2,
    views: [
      { label: 'The window', pan: -60, tilt: 5, zoom: 1 },
      { label: 'The table', pan: 15, tilt: -20, zoom: 2 },
      { label: 'The piano', pan: 70, tilt: 0, zoom: 3 },
    ],
  },
  start: (): State => ({ held: null }),
  offers: ({ price, views }, { held }) =>
    held ? [] : views.map(({ label }, view) => ({ choice: `${view}`, label, price })),
  onTip({ holdMinutes, views }, _, { name, choice }, { nowMs }) {
    const view = views.findIndex((_, index) => choice === `${index}`);
    const chosen = views[view];
    if (!chosen) return undefined;
    const { label, ...aim } = chosen;
    return {
      state: { held: { view, name, untilMs: nowMs + holdMinutes * 60_000 } },
      says: [phrase`${name} turned the camera to ${label}`],
      act: { kind: 'aim', aim },
    };
  },
  dueAt: (_, { held }) => held?.untilMs,
  onDue: () => ({ state: { held: null }, act: { kind: 'aim', aim: HOME_AIM } }),
  rows: () => [],
});
