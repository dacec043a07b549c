export const GUEST_PREFIX = 'guest_';
export const MINIMUM_AGE_YEARS = 18;
export const USERNAME_LENGTH = { min: 3, max: 30 } as const;
export const PASSWORD_LENGTH = { min: 8, max: 200 } as const;

/** Top-level addresses, today's and planned, that a room at `/{username}` must never hide. */
const RESERVED_NAMES = new Set(
  `account admin affiliates ai ai-girlfriend api assets broadcast browse-role browse-studio
  casa-salsa couples creator demo dickometrics email esports exclusive-videos faq feel-her followed for-you
  free-register games girls healthz inbox independent-romanian irishcurse jb-cams julmodels
  leaderboard legal login logout media men metrics models most-liked multi-filter p pg-login porn
  porn-gifs press readyz reallifecam redir register reset-password search speed-date statecharts
  setup studio support swipe tags tester tikichat top trans vault verify verify-age versus-tournament
  collection everyone view-history voyeur-cams voyeur-house wifeaway`.split(/\s+/),
);
const RESERVED_AFFIXES = /^(guest_|autotest-|vs-tournament-)|-ai$/;

export const isReservedName = (name: string): boolean => RESERVED_NAMES.has(name.toLowerCase());

export type UsernameFault = 'username_length' | 'username_characters' | 'username_reserved';

export function usernameFault(username: string): UsernameFault | undefined {
  if (!/^[\w-]*$/.test(username)) return 'username_characters';
  if (username.length < USERNAME_LENGTH.min || username.length > USERNAME_LENGTH.max) {
    return 'username_length';
  }
  const lower = username.toLowerCase();
  return RESERVED_NAMES.has(lower) || RESERVED_AFFIXES.test(lower)
    ? 'username_reserved'
    : undefined;
}

/** A visitor is logged in only when a user is loaded whose name is not a guest's. */
export function isLoggedIn(user: { username: string } | null | undefined): boolean {
  return user !== null && user !== undefined && !user.username.startsWith(GUEST_PREFIX);
}

/** `month` counts from 1. */
export function daysInMonth(year: number, month: number): number {
  return new Date(Date.UTC(year, month, 0)).getUTCDate();
}

export function isCalendarDate(text: string): boolean {
  const [year = 0, month = 0, day = 0] = text.split('-').map(Number);
  return (
    /^\d{4}-\d\d-\d\d$/.test(text) &&
    year >= 1900 &&
    month >= 1 &&
    month <= 12 &&
    day >= 1 &&
    day <= daysInMonth(year, month)
  );
}

/** The last time zone to reach a date is twelve hours behind UTC. */
const LATEST_ZONE_MS = 12 * 60 * 60 * 1000;

/**
 * Whether the eighteenth birthday has begun everywhere on Earth, so that neither the server's
 * time zone nor the visitor's can admit anyone early. 29 February counts from 1 March.
 */
export function isAdult(birthDate: string, nowMs: number): boolean {
  const today = new Date(nowMs - LATEST_ZONE_MS).toISOString().slice(0, 10);
  const comesOfAge = `${Number(birthDate.slice(0, 4)) + MINIMUM_AGE_YEARS}${birthDate.slice(4)}`;
  return comesOfAge <= today;
}

/** A login returns only to a path on this site. */
export function localPathOr(path: string | null | undefined, fallback: string): string {
  return path && /^\/(?![/\\])[^\s\\]*$/.test(path) ? path : fallback;
}
