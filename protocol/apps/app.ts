import * as z from 'zod/mini';
import { phrase } from '../phrase.ts';
import type { NoticeKind } from '../room/records.ts';
import type { Ability, Act } from '../toys/rules.ts';

/** Something that a viewer can tip for. Without a price, any amount will do. */
export interface Offer {
  choice: string;
  label: string;
  price: number | null;
}

export interface AppTip {
  /** "Someone" for a member who tips unseen. */
  name: string;
  tokens: number;
  /** One of the app's own offers, which the server has checked. */
  choice: string | undefined;
  /** It was for no app's offer. */
  isPlain: boolean;
}

export interface Prize {
  /** What the model will do. It is never tokens or cash. */
  label: string;
  /** It also admits the winner to the next ticket show. */
  isGolden: boolean;
}

/** What an app makes of a tip, or of time passing. */
export interface Turn<State> {
  state: State;
  /** Lines for the chat. */
  says?: string[];
  /** Set when a game was played: what it won, or null for nothing. */
  prize?: Prize | null;
  /** For the room's device. */
  act?: Act;
}

export interface Moment {
  nowMs: number;
  /** The server's draw from 0 up to, but not including, `bound`. */
  below: (bound: number) => number;
}

/**
 * A room app: pure rules over its settings and its state, both of which everyone in the room can
 * see. So a game hides nothing in advance, and draws only when it is played.
 */
export interface RoomApp<Settings = unknown, State = unknown> {
  id: number;
  slug: string;
  /** A room runs one goal or game, and any modules beside it. */
  kind: 'goal' | 'game' | 'module';
  noticeKind?: NoticeKind;
  /** It rests, and sells nothing, unless the room's device is ready to do all of these. */
  needs?: readonly Ability[];
  /** Of the modules that share this, a room runs one. */
  rivalry?: string;
  settings: z.ZodMiniType<Settings>;
  /** What the form starts with. */
  example: Settings;
  start(settings: Settings, nowMs: number): State;
  offers?(settings: Settings, state: State): Offer[];
  onTip?(settings: Settings, state: State, tip: AppTip, moment: Moment): Turn<State> | undefined;
  /** When to call `onDue`. That happens only while the room is live. */
  dueAt?(settings: Settings, state: State): number | undefined;
  onDue?(settings: Settings, state: State, nowMs: number): Turn<State>;
  /** Up to three lines of text, for the overlay and for other clients. */
  rows(settings: Settings, state: State): [label: string, value: string][];
}

export const defineApp = <Settings, State>(
  app: RoomApp<Settings, State>,
): RoomApp<Settings, State> => app;

export type SettingsOf<App> = App extends { example: infer Settings } ? Settings : never;
export type StateOf<App> = App extends { start(settings: never, nowMs: number): infer State }
  ? State
  : never;

export const LABEL_LENGTH = 80;

export const whole = (min: number, max: number): z.ZodMiniType<number> => {
  const error = phrase`expected a whole number from ${min} to ${max}`;
  return z.int(error).check(z.gte(min, error), z.lte(max, error));
};
export const tokens = whole(1, 100_000);
export const optionalLabel = z.string().check(z.trim(), z.maxLength(LABEL_LENGTH));
export const label = optionalLabel.check(z.minLength(1, phrase`expected some text`));
export const prizeFields = { label, isGolden: z.boolean() };

export const listOf = <Item>(
  item: z.ZodMiniType<Item>,
  min: number,
  max: number,
): z.ZodMiniType<Item[]> => {
  const error = phrase`expected from ${min} to ${max} entries`;
  return z.array(item).check(z.minLength(min, error), z.maxLength(max, error));
};

export const sum = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0);

/** An index, with a chance in proportion to its weight. */
export function drawWeighted(weights: number[], { below }: Moment): number {
  let left = below(sum(weights));
  return weights.findIndex((weight) => (left -= weight) < 0);
}

/** A game's latest play. `number` tells one from the next, so that each is animated once. */
export type Play<Result> = Result & { number: number; name: string };

export function played<Result>(
  last: Play<Result> | null,
  { name }: AppTip,
  result: Result,
): Play<Result> {
  return { ...result, name, number: (last?.number ?? 0) + 1 };
}

export function wins(prize: Prize | null): string {
  if (!prize) return phrase`wins nothing this time`;
  return prize.isGolden
    ? phrase`wins ${prize.label}, and a golden ticket`
    : phrase`wins ${prize.label}`;
}
