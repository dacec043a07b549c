export const MEDIA_TYPES = { pictures: 1, videos: 2 } as const;
export type MediaType = keyof typeof MEDIA_TYPES;

export const LIBRARY_TABS = ['videos', 'pictures', 'fanclub', 'playlists', 'hidden'] as const;
export type LibraryTab = (typeof LIBRARY_TABS)[number];

export const MEDIA_SORTS = ['newest', 'popular', 'cheapest', 'longest'] as const;
export type MediaSort = (typeof MEDIA_SORTS)[number];

/** `user_status` of a seller who can no longer sell. Everyone else has 1. */
export const SELLER_CLOSED = 3;

export const MEDIA_PAGE_SIZE = 30;
export const MAX_MEDIA_PRICE = 100_000;
export const MAX_SET_PICTURES = 100;
export const MAX_MEDIA_TAGS = 8;
export const MEDIA_NAME_LENGTH = 100;
export const MEDIA_DESCRIPTION_LENGTH = 2000;
export const BUY_ALL_MINIMUM = 2;
export const EMOTICON_CODE = /^[a-z\d_]{2,20}$/;

export const AVATAR_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
export const AVATAR_MEGABYTES = 5;
export const DEFAULT_AVATAR_SIZE = 50;

/** Where tus clients create uploads. */
export const TUS_PATH = '/api/v1/uploads';

const DAY_MS = 86_400_000;
const ageMs = (createdAt: string, nowMs: number): number => nowMs - Date.parse(createdAt);

export const isNewMedia = (createdAt: string, nowMs: number): boolean =>
  ageMs(createdAt, nowMs) < 30 * DAY_MS;
export const isUploadedToday = (createdAt: string, nowMs: number): boolean =>
  ageMs(createdAt, nowMs) < DAY_MS;

/** From 2 to 12 s, so that a room's viewers do not all ask at once. `draw` is from 0 up to 1. */
export const refreshDelayMs = (draw: number): number => 2000 + Math.floor(draw * 10_000);

export type AvatarFault = 'avatar_one_file' | 'avatar_not_image' | 'avatar_type';

export function avatarFault(types: string[]): AvatarFault | undefined {
  const [type] = types;
  if (type === undefined || types.length > 1) return 'avatar_one_file';
  if (!type.startsWith('image/')) return 'avatar_not_image';
  return AVATAR_TYPES.includes(type) ? undefined : 'avatar_type';
}

export const mediaPath = (item: { username: string; slug: string; id: number }): string =>
  `/${item.username}/media/${item.slug}/${item.id}`;

export const freeVideoPath = ({ slug }: { slug: string }): string => `/porn/video/${slug}`;
