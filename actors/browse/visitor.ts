import { recall, remember } from '#actors/shell/storage.ts';
import { chosenGender, HISTORY_LENGTH, type GenderChoice } from '#protocol/browse/rules.ts';

const YEAR_SECONDS = 31_536_000;

/** A cookie, since the server sends a returning visitor straight to their home page. */
export function rememberGender(choice: GenderChoice): void {
  document.cookie = `gender=${choice}; path=/; samesite=lax; max-age=${choice === 'all' ? 0 : YEAR_SECONDS}`;
}

export const currentGender = (parameter?: string | null): GenderChoice =>
  chosenGender(parameter, /(?:^|; )gender=(\w+)/.exec(document.cookie)?.[1]);

/** The ids of the rooms that a guest has visited, the latest first. */
export function guestHistory(): number[] {
  const kept = recall('history');
  return Array.isArray(kept) ? kept.filter((id): id is number => Number.isSafeInteger(id)) : [];
}

export function noteGuestVisit(id: number): void {
  remember('history', [...new Set([id, ...guestHistory()])].slice(0, HISTORY_LENGTH));
}

export const clearGuestHistory = (): void => remember('history', []);
