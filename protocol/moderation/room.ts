import * as z from 'zod/mini';
import { timestamp } from '../schemas.ts';

/** What a room can make of a user. */
export const mark = z.enum(['banned', 'kicked', 'moderator', 'silenced']);
export type Mark = z.output<typeof mark>;

/** Whom a notice names to those who do not moderate. No username holds a space. */
export const A_USER = 'A user';
export const NOTE_LENGTH = 1000;
export const NOTES_PER_USER = 100;
export const ROOM_TERMS = { count: 200, length: 60 };

/** How far someone's word goes in a room. Nobody acts on an equal or a higher rank. */
export const RANK = { viewer: 0, moderator: 1, streamer: 2, staff: 3, admin: 4, superAdmin: 5 };

export interface Ranked {
  roles: readonly string[];
  flags: readonly string[];
  isStreamer?: boolean;
  isRoomModerator?: boolean;
}

export function rankOf({ roles, flags, isStreamer, isRoomModerator }: Ranked): number {
  if (roles.includes('SUPER_ADMIN')) return RANK.superAdmin;
  if (roles.includes('ADMIN')) return RANK.admin;
  if (roles.includes('SITE_MOD') || flags.includes('model_admin')) return RANK.staff;
  if (isStreamer) return RANK.streamer;
  return isRoomModerator ? RANK.moderator : RANK.viewer;
}

/** Appointing and dismissing moderators, and letting someone back in, is for administrators. */
export const rankNeededTo = (state: Mark, value: boolean): number =>
  state === 'moderator' || (!value && state !== 'silenced') ? RANK.streamer : RANK.moderator;

export const markChange = z.object({
  username: z.string().check(z.maxLength(100)),
  state: mark,
  /** True sets the state, and false clears it. */
  value: z._default(z.boolean(), true),
});
export type MarkChange = z.output<typeof markChange>;

export const markRecord = z.object({
  username: z.string(),
  state: mark,
  /** Null when the server did it. */
  by: z.nullable(z.string()),
  created_at: timestamp,
  until: z.nullable(timestamp),
});
export type MarkRecord = z.output<typeof markRecord>;

export const note = z.object({ id: z.number(), text: z.string(), created_at: timestamp });

/** Adds or removes a name, and never holds one twice. */
export function withName(names: readonly string[], name: string, isIn: boolean): string[] {
  const others = names.filter((one) => one !== name);
  return isIn ? [...others, name] : others;
}
