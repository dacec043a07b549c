import type { ChatAllowed } from '../account/settings.ts';

export const CHAT_LINE_LENGTH = 500;
export const SUBJECT_LENGTH = 200;
/** How many lines the chat list, and the history that fills it, keep. */
export const CHAT_HISTORY_LENGTH = 200;
/** How many of a room's members its user list names. The count covers everyone. */
export const USER_LIST_LENGTH = 500;

/** In code points, so that a plain emoji counts once. */
export const lengthOf = (text: string): number => [...text].length;

/** Line breaks and other control characters become spaces. Everything else stays as typed. */
export const oneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]/gu, ' ').trim();

const TOKEN_BANDS = [1000, 100, 1];

/** What other people learn of a balance: 0, 1, 100 or 1000. */
export const tokenBand = (tokens: number): number =>
  TOKEN_BANDS.find((floor) => tokens >= floor) ?? 0;

/** Lines from test robots are stored for moderators and shown to nobody. */
export const isIgnoredLine = (username: string, message: string): boolean =>
  username.startsWith('autotest-') ||
  /^(debug-trace|automated test message:|wpt-command)/.test(message);

export interface Standing {
  tokens: number;
  /** Tokens tipped in this room in the last 24 hours. */
  recentTips: number;
  /** Has ever tipped in this room. */
  hasTipped: boolean;
}

export type ChatRequirement = 'chat_needs_tip' | 'chat_needs_recent_tip' | 'chat_needs_tokens';

/** What a member still lacks under the model's `chat_allowed`, if anything. */
export function unmetRequirement(
  allowed: ChatAllowed,
  { tokens, recentTips, hasTipped }: Standing,
): ChatRequirement | undefined {
  if (allowed === 'tip_anytime' && !hasTipped) return 'chat_needs_tip';
  if (allowed === 'tip_recent' && recentTips <= 0) return 'chat_needs_recent_tip';
  if (allowed === 'tokens' && tokens <= 0) return 'chat_needs_tokens';
  return undefined;
}
