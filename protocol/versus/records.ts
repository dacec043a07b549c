import * as z from 'zod/mini';
import { timestamp } from '../schemas.ts';

/** A battle is always told from one room's side. */
const both = <Value extends z.ZodMiniType>(value: Value) =>
  z.object({ own: value, opponent: value });

export const corner = z.enum(['own', 'opponent']);
export type Corner = z.output<typeof corner>;

export const ending = z.enum(['time', 'dropped', 'gave_up', 'abandoned', 'called_off']);
export type Ending = z.output<typeof ending>;

export const battleResult = z.object({ winner: z.nullable(corner), reason: ending });
export type BattleResult = z.output<typeof battleResult>;

/** It names nobody, so everyone in the room may have it, whomever the opponent has blocked. */
export const battleState = z.object({
  id: z.number(),
  /** Grows with each change. Keep the highest. */
  version: z.number(),
  phase: z.enum(['countdown', 'round', 'result', 'closed']),
  round: z.number(),
  /** Of this phase, when the server sent it. */
  secondsRemaining: z.number(),
  scores: both(z.number()),
  wins: both(z.number()),
  /** Without a public picture. */
  away: both(z.boolean()),
  /** Who wants a rematch. */
  autoRestart: both(z.boolean()),
  result: z.nullable(battleResult),
  tournament: z.nullable(z.object({ id: z.number(), name: z.string() })),
});
export type BattleState = z.output<typeof battleState>;

export const contender = z.object({
  username: z.string(),
  displayName: z.string(),
  avatarUrl: z.nullable(z.string()),
});
export type Contender = z.output<typeof contender>;

/** Null stands for a model whose room does not exist for this visitor. */
const perhapsHidden = z.nullable(contender);

export const battle = z.extend(battleState, {
  /** This room's model, then the opponent. */
  modelList: z.tuple([contender, perhapsHidden]),
});
export type Battle = z.output<typeof battle>;

export const sharedEntry = z.object({
  /** `message-` or `tip-`, and its id. */
  key: z.string(),
  battleId: z.number(),
  /** Where it was said. */
  room: corner,
  /** Empty for an anonymous tip. */
  username: z.string(),
  is_model: z.boolean(),
  message: z.string(),
  /** Above 0 for a tip. */
  tokens: z.number(),
});
export type SharedEntry = z.output<typeof sharedEntry>;

export const sharedChat = z.object({
  history: z.array(sharedEntry),
  /** Whole for those who moderate the room. Anyone else finds at most their own name. */
  bannedUsernameList: z.array(z.string()),
  silencedUsernameList: z.array(z.string()),
});
export type SharedChat = z.output<typeof sharedChat>;

export const invitation = z.object({
  id: z.number(),
  isOwn: z.boolean(),
  model: contender,
  secondsRemaining: z.number(),
});
export type Invitation = z.output<typeof invitation>;

export const pastBattle = z.object({
  id: z.number(),
  opponent: perhapsHidden,
  scores: both(z.number()),
  result: battleResult,
  ended_at: timestamp,
});
export type PastBattle = z.output<typeof pastBattle>;

export const tournament = z.object({
  id: z.number(),
  name: z.string(),
  status: z.enum(['scheduled', 'starting', 'running', 'finished', 'cancelled']),
  starts_at: timestamp,
  entrantCount: z.number(),
  isEntered: z.boolean(),
});
export type Tournament = z.output<typeof tournament>;

export const standing = z.object({
  /** Shared by those who went out in the same round. Null while they are still in, or absent. */
  place: z.nullable(z.number()),
  model: perhapsHidden,
  wins: z.number(),
  tokens: z.number(),
  isAbsent: z.boolean(),
});
export type Standing = z.output<typeof standing>;

export const bout = z.object({
  id: z.number(),
  round: z.number(),
  /** Null until it is decided. */
  reason: z.nullable(ending),
  sides: z.array(z.object({ model: perhapsHidden, score: z.number(), isWinner: z.boolean() })),
});
export type Bout = z.output<typeof bout>;
