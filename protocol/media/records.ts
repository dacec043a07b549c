import * as z from 'zod/mini';
import { fanLevel } from '../fanclubs/rules.ts';
import { timestamp } from '../schemas.ts';

export const accessType = z.enum(['complete', 'free', 'preview']);
export type AccessType = z.output<typeof accessType>;

/** A video or a set of pictures, as one visitor sees it. */
export const mediaItem = z.object({
  id: z.number(),
  user_id: z.number(),
  username: z.string(),
  usernameSeo: z.string(),
  user_display_name: z.string(),
  user_status: z.number(),
  name: z.string(),
  description: z.string(),
  slug: z.string(),
  tags: z.array(z.string()),
  /** Null until the visitor's age is verified. */
  thumbnail_url: z.nullable(z.string()),
  /** A video's short silent clip. */
  preview_url: z.nullable(z.string()),
  token_price: z.number(),
  /** What this visitor would pay, after their fan club's discount. */
  your_price: z.number(),
  item_count: z.number(),
  type_id: z.number(),
  type_name: z.enum(['pictures', 'videos']),
  /** In seconds. */
  duration: z.number(),
  muted: z.boolean(),
  /** The lowest level that sees it free. */
  fanclub_access_level: z.nullable(fanLevel),
  is_free_no_auth: z.boolean(),
  is_exclusive: z.boolean(),
  created_at: timestamp,
  access_type: accessType,
});
export type MediaItem = z.output<typeof mediaItem>;

/** One picture or video of an item. Without access, `url` leads to its preview. */
export const mediaFile = z.object({
  id: z.string(),
  url: z.string(),
  thumbnail_url: z.string(),
  preview_url: z.string(),
  width: z.number(),
  height: z.number(),
  /** The copy with the viewer's watermark is still being made. */
  is_preparing: z.boolean(),
});
export type MediaFile = z.output<typeof mediaFile>;

export const openedMedia = z.extend(mediaItem, {
  is_video: z.boolean(),
  is_watermarked: z.boolean(),
  items: z.array(mediaFile),
});
export type OpenedMedia = z.output<typeof openedMedia>;

export const seller = z.object({
  id: z.number(),
  username: z.string(),
  usernameSeo: z.string(),
  slug: z.string(),
  displayName: z.string(),
  avatarUrl: z.nullable(z.string()),
});
export type Seller = z.output<typeof seller>;

export const rankedSeller = z.extend(seller, {
  media_count: z.number(),
  mediaList: z.array(mediaItem),
});
export type RankedSeller = z.output<typeof rankedSeller>;

/** One total for everything that the visitor cannot open yet. */
export const bundle = z.object({ count: z.number(), price: z.number(), separately: z.number() });
export type Bundle = z.output<typeof bundle>;

export const playlist = z.object({
  id: z.number(),
  name: z.string(),
  media_ids: z.array(z.number()),
});
export type Playlist = z.output<typeof playlist>;

export const uploadStatus = z.enum([
  'receiving',
  'processing',
  'ready',
  'inReview',
  'approved',
  'rejected',
  'removed',
  'quarantined',
  'failed',
  'erased',
]);
export type UploadStatus = z.output<typeof uploadStatus>;

export const fileKind = z.enum(['picture', 'video']);
export type FileKind = z.output<typeof fileKind>;

/** A file as its uploader sees it. */
export const ownFile = z.object({
  id: z.string(),
  filename: z.string(),
  kind: z.nullable(fileKind),
  status: uploadStatus,
  /** Why it failed, or was rejected or removed. */
  reason: z.nullable(z.string()),
  thumbnail_url: z.nullable(z.string()),
});
export type OwnFile = z.output<typeof ownFile>;

export const idParams = z.object({ id: z.pipe(z.coerce.number(), z.int().check(z.gte(0))) });
export const uploadId = z.string().check(z.maxLength(100));
export const pageNumber = z._default(
  z.pipe(z.coerce.number(), z.int().check(z.gte(1), z.lte(100_000))),
  1,
);
