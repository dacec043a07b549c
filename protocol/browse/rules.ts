import type { Gender } from '../account/user.ts';
import type { RoomStatus } from '../room/status.ts';

export const PAGE_SIZE = { standard: 20, search: 40, desktop: 98, largest: 300 } as const;
export const THUMBNAIL_REFRESH_MS = 10_000;
export const HISTORY_LENGTH = 100;

/** The `gender-hide` behind each choice. The women's list includes couples. */
export const GENDERS_HIDDEN_BY: Record<Gender, string> = {
  f: 'm,t',
  c: 'f,m,t',
  m: 'c,f,t',
  t: 'c,f,m',
};

/** The first part of a list's address. `everyone` hides no gender. */
export const SEGMENT_OF = { all: 'everyone', f: 'girls', c: 'couples', m: 'men', t: 'trans' };
export type GenderChoice = keyof typeof SEGMENT_OF;
export const GENDER_CHOICES = Object.keys(SEGMENT_OF) as GenderChoice[];

export const choiceOfSegment = (segment: string | undefined): GenderChoice | undefined =>
  GENDER_CHOICES.find((choice) => SEGMENT_OF[choice] === segment);

/** The query parameter `gender` outranks the cookie of that name. */
export const chosenGender = (parameter: unknown, cookie: unknown): GenderChoice =>
  GENDER_CHOICES.find((choice) => choice === parameter) ??
  GENDER_CHOICES.find((choice) => choice === cookie) ??
  'all';

export const homePathOf = (choice: GenderChoice): string =>
  choice === 'all' || choice === 'f' ? '/' : `/${SEGMENT_OF[choice]}`;

/** Search ignores punctuation, so the marks that would change an address are left out of it. */
export const searchPathOf = (text: string): string =>
  `/search/${encodeURIComponent(text.replace(/[\p{C}\s./\\%]+/gu, ' ').trim())}`;

/** A room keeps its place among the live ones through a paid show or a short drop. */
export const isLive = (status: RoomStatus): boolean =>
  ['online', 'reconnecting', 'private', 'limited'].includes(status);
