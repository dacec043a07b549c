import type { Gender } from '../account/user.ts';
import type { RoomStatus } from '../room/status.ts';

export const PAGE_SIZE = { standard: 20, desktop: 98, largest: 300 } as const;
export const THUMBNAIL_REFRESH_MS = 10_000;

/** The `gender-hide` behind each choice. The women's list includes couples. */
export const GENDERS_HIDDEN_BY: Record<Gender, string> = {
  f: 'm,t',
  c: 'f,m,t',
  m: 'c,f,t',
  t: 'c,f,m',
};

/** A room keeps its place among the live ones through a paid show or a short drop. */
export const isLive = (status: RoomStatus): boolean =>
  ['online', 'reconnecting', 'private', 'limited'].includes(status);
