import type { Offers } from './routes.ts';

export const ORDER_KINDS = ['custom_media', 'snapchat', 'rating'] as const;
export type OrderKind = (typeof ORDER_KINDS)[number];

export const OPEN_ORDER_STATUSES = ['screening', 'requested', 'accepted', 'checking'] as const;

export const RETURN_REASONS = ['declined', 'cancelled', 'expired', 'unapproved'] as const;
export type ReturnReason = (typeof RETURN_REASONS)[number];

export const SNAPCHAT_DURATIONS = ['1M', '6M', '1Y', 'FOREVER'] as const;
export type SnapchatDuration = (typeof SNAPCHAT_DURATIONS)[number];

/** Null is for life. */
export const SNAPCHAT_MONTHS: Record<SnapchatDuration, number | null> = {
  '1M': 1,
  '6M': 6,
  '1Y': 12,
  FOREVER: null,
};

export const SNAPCHAT_HANDLE = /^[a-z][\w.-]{1,28}[a-z\d]$/i;
export const ORDER_TEXT_LENGTH = 1000;
export const MAX_ORDER_PRICE = 100_000;
export const TOP_SCORE = 10;

export interface Offer {
  isEnabled: boolean;
  priceInToken: number;
  /** Minutes of custom media, or a snapchat duration. */
  terms: string;
}

export function offerFor(
  kind: OrderKind,
  { sellCustomMedia, snapchat, dickratingMedia }: Offers,
): Offer {
  if (kind === 'snapchat') return { ...snapchat, terms: snapchat.duration };
  if (kind === 'rating') return { ...dickratingMedia, terms: '' };
  return { ...sellCustomMedia, terms: String(sellCustomMedia.durationInMinute) };
}
