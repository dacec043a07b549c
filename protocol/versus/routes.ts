import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, usernameParams } from '../schemas.ts';
import {
  battle,
  bout,
  contender,
  invitation,
  pastBattle,
  sharedChat,
  standing,
  tournament,
} from './records.ts';
import { TOURNAMENT_NAME_LENGTH } from './rules.ts';

const id = z.object({ id: z.int().check(z.minimum(1)) });
const idParams = z.object({ id: z.pipe(z.coerce.number<number>(), z.int().check(z.minimum(1))) });
const reading = { method: 'GET', access: 'anyone', limit: 'read' } as const;
const byModel = { method: 'POST', access: 'model', limit: 'write', response: ok } as const;

export const versusDesk = z.extend(ok, {
  /** Why the caller can neither invite nor be invited, if so. */
  obstacle: z.nullable(z.enum(['versus_off', 'versus_not_live', 'versus_busy'])),
  invitation: z.nullable(invitation),
  /** Whom the caller may invite now. */
  candidates: z.array(z.extend(contender, { viewers: z.number() })),
  recent: z.array(pastBattle),
});
export type VersusDesk = z.output<typeof versusDesk>;

export const versusRoutes = {
  battle: route({
    ...reading,
    path: '/versus/room/:username',
    summary: 'The battle that a room is in.',
    params: usernameParams,
    response: z.extend(ok, { battle: z.nullable(battle) }),
  }),
  chat: route({
    ...reading,
    path: '/versus/room/:username/chat',
    summary: 'The latest 200 entries of the chat that a room shares with its opponent.',
    params: usernameParams,
    response: z.extend(ok, sharedChat.shape),
  }),
  desk: route({
    ...reading,
    access: 'model',
    path: '/versus/desk',
    summary: "A model's invitation, possible opponents and latest results.",
    query: z.object({ search: z.optional(z.string().check(z.maxLength(100))) }),
    response: versusDesk,
  }),
  invite: route({
    ...byModel,
    path: '/versus/invite',
    summary: 'Invites another live model to a battle.',
    body: usernameParams,
    response: z.extend(ok, id.shape),
  }),
  answer: route({
    ...byModel,
    path: '/versus/answer',
    summary: 'Accepts or declines an invitation. Its sender withdraws it by declining.',
    body: z.extend(id, { isAccepted: z.boolean() }),
  }),
  rematch: route({
    ...byModel,
    path: '/versus/rematch',
    summary: 'Says whether the caller wants another round. It starts if both do.',
    body: z.object({ autoRestart: z.boolean() }),
  }),
  giveUp: route({
    ...byModel,
    path: '/versus/give-up',
    summary: 'Hands the round to the opponent.',
  }),
};

export const leaderboard = z.extend(ok, {
  /** Null until a first one is scheduled. */
  tournament: z.nullable(tournament),
  standings: z.array(standing),
  bouts: z.array(bout),
});
export type Leaderboard = z.output<typeof leaderboard>;

export const tournamentRoutes = {
  list: route({
    ...reading,
    path: '/versus-tournament',
    summary: 'The latest 50 tournaments, the last to start first.',
    response: z.extend(ok, { tournaments: z.array(tournament) }),
  }),
  current: route({
    ...reading,
    path: '/versus-tournament/leaderboard',
    summary: 'The tournament that is under way, or else the last one played, or else the next.',
    response: leaderboard,
  }),
  leaderboard: route({
    ...reading,
    path: '/versus-tournament/leaderboard/:id',
    summary: "One tournament's standings and bracket.",
    params: idParams,
    response: leaderboard,
  }),
  enter: route({
    ...byModel,
    path: '/versus-tournament/enter',
    summary: 'Enters the caller in a tournament that has not started, or takes them out.',
    body: z.extend(id, { isEntered: z.boolean() }),
  }),
  schedule: route({
    ...byModel,
    access: 'admin',
    path: '/admin/tournaments',
    summary: 'Schedules a tournament.',
    body: z.object({
      name: z.string().check(z.trim(), z.minLength(1), z.maxLength(TOURNAMENT_NAME_LENGTH)),
      starts_at: z.iso.datetime(),
    }),
    response: z.extend(ok, id.shape),
  }),
  cancel: route({
    ...byModel,
    access: 'admin',
    path: '/admin/tournaments/cancel',
    summary: 'Calls a tournament off, with any battles that are under way.',
    body: id,
  }),
};
