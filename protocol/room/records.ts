import * as z from 'zod/mini';
import { CHAT_ALLOWED } from '../account/settings.ts';
import { gender } from '../account/user.ts';
import { timestamp } from '../schemas.ts';

export const viewerMode = z.enum(['public', 'private', 'limited', 'spy']);
export type ViewerMode = z.output<typeof viewerMode>;

/** Someone in a room, as everyone there may know them. */
export const chatUser = z.object({
  username: z.string(),
  gender: z.nullable(gender),
  /** Any model, not only this room's. */
  is_model: z.boolean(),
  is_vip: z.boolean(),
  is_super_vip: z.boolean(),
  has_tokens: z.boolean(),
  email_confirmed: z.boolean(),
  has_cc: z.boolean(),
  has_purchase: z.boolean(),
  is_guest: z.boolean(),
  /** Tokens tipped in this room in the last 24 hours. */
  recentTips: z.number(),
  /** The floor of a band (0, 1, 100 or 1000), never the balance. */
  tokens: z.number(),
  /** 0 or 1. */
  recent_purchases: z.number(),
  /** Opaque, and different in every room. */
  socket_id: z.string(),
  /** From 1 up, only the model and site moderators see this user in the list. */
  invisible_mode_level: z.number(),
});
export type ChatUser = z.output<typeof chatUser>;

export const chatLine = z.extend(chatUser, {
  /** The same live, in the history and in `chatMessageList`. Tips count their own ids. */
  id: z.number(),
  message: z.string(),
  /** The sender's `text_color`, unless it is the default. */
  color: z.optional(z.string()),
  user_language: z.string(),
  /** What the sender called this line, if anything. */
  client_id: z.nullable(z.string()),
  created_at: timestamp,
});
export type ChatLine = z.output<typeof chatLine>;

/** Whether this visitor may write in this room. */
export const chatPermission = z.object({
  can_chat: z.boolean(),
  chat_allowed: z.enum(CHAT_ALLOWED),
  /** Why not: a `chat_needs_` code of `roomRefusals`, or a denial of `protocol/access`. */
  reason: z.nullable(z.string()),
});
export type ChatPermission = z.output<typeof chatPermission>;

export const noticeKind = z.enum([
  'app_announcement',
  'follow',
  'tip_menu',
  'sodastar',
  'fansoda',
  'winback_offer',
]);
export type NoticeKind = z.output<typeof noticeKind>;

const offer = { isEnabled: z.boolean(), priceInToken: z.number() };
const perMinute = { isEnabled: z.boolean(), pricePerMinuteInToken: z.number() };

/** What the model offers. A feature that this server does not have reads as switched off. */
export const modelSettings = z.object({
  private: z.object({
    ...perMinute,
    exclusivePricePerMinuteInToken: z.number(),
    isRecordingEnabled: z.boolean(),
    isPreTipEnabled: z.boolean(),
    preTipCost: z.number(),
    isExclusiveEnabled: z.boolean(),
    isWatchPornTogetherEnabled: z.boolean(),
    privateMinimumDuration: z.number(),
    minimumTokenToStart: z.number(),
    /** Off the first `discountMinutes`. */
    discountPercent: z.number(),
    discountMinutes: z.number(),
    /** Whether a viewer who leaves early still pays the minimum. */
    keepsMinimum: z.boolean(),
  }),
  spy: z.object({ ...perMinute, startupTipInToken: z.number() }),
  tipSplit: z.object({ isEnabled: z.boolean() }),
  public_recording: z.object({
    ...perMinute,
    isRecording: z.boolean(),
    recordingEnd: z.nullable(timestamp),
  }),
  /** The model's picture is being recorded, in public or in a paid show. */
  isRecorded: z.optional(z.boolean()),
  sharecam: z.object({
    isAllowedInPrivate: z.boolean(),
    isAllowedInPublic: z.boolean(),
    pricePerMinuteInPublicInToken: z.number(),
  }),
  fanclub: z.object({
    enabled: z.boolean(),
    description: z.string(),
    mediaList: z.array(z.number()),
    priceInsider: z.number(),
    priceLegend: z.number(),
    priceSupporter: z.number(),
  }),
  pm: z.object({ allow: z.string() }),
  sellAllMedia: z.object(offer),
  sellCustomMedia: z.object({ ...offer, durationInMinute: z.number() }),
  dickratingMedia: z.object(offer),
  /** Whether the special tip amounts play their special sounds. */
  easterEggSound: z.boolean(),
  snapchat: z.object({ ...offer, duration: z.string() }),
  cam: z.object({ chatAllowed: z.enum(CHAT_ALLOWED) }),
  offlineVideo: z.nullable(
    z.object({ videoUrl: z.string(), videoWidth: z.number(), videoHeight: z.number() }),
  ),
  followEnabled: z.boolean(),
  hasCamPassword: z.boolean(),
  aiBot: z.boolean(),
  broadcastCategory: z.string(),
  fans: z.object({ isShowButton: z.boolean() }),
});
export type ModelSettings = z.output<typeof modelSettings>;
