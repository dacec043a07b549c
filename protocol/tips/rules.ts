export const DEFAULT_TIP_TOKENS = 25;
export const MAX_TIP_TOKENS = 1_000_000;
export const TIP_COMMENT_LENGTH = 200;

/** How many of their latest tips a model sees. */
export const RECENT_TIPS = 50;

/** The `invisible_mode_level` from which a tip does not name its sender to the room. */
export const ANONYMOUS_LEVEL = 2;

export const isTipAmount = (tokens: number): boolean =>
  Number.isInteger(tokens) && tokens >= 1 && tokens <= MAX_TIP_TOKENS;

const TYPES_WITH_PRIVATE_COMMENT = ['media_purchase_credit', 'snapchat', 'private_message'];

/** The comment as a room may see it. */
export const publicComment = ({ type, comment }: { type: string; comment: string }): string =>
  TYPES_WITH_PRIVATE_COMMENT.includes(type) ? '' : comment;
