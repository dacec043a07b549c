import * as z from 'zod/mini';
import { denial } from '../access/refusals.ts';
import { gender, socialMedia } from '../account/user.ts';
import { king, scratchBoard } from '../apps/events.ts';
import { route } from '../route.ts';
import { ok, timestamp, usernameParams } from '../schemas.ts';
import { rating as givenRating, showFields } from '../shows/records.ts';
import { streamRecord } from '../stream/video.ts';
import { versusFields } from '../versus/room.ts';
import { toyStatus } from '../toys/records.ts';
import { chatPermission, modelSettings, viewerMode } from './records.ts';
import { roomStatus } from './status.ts';

const address = z.nullable(z.string());
const names = z.array(z.string());
const rating = z.nullable(z.number());

const roomUser = z.object({
  id: z.number(),
  username: z.string(),
  displayName: z.string(),
  gender: z.nullable(gender),
  avatarUrl: address,
  profilePictureUrl: address,
  profilePictureThumbUrl: address,
  offlinePictureUrl: address,
  status: roomStatus,
  roleList: names,
  tagListNew: names,
  bio: z.string(),
  isVoyeur: z.boolean(),
  showPornProfileLink: z.boolean(),
  canChargeSpyStartupTip: z.boolean(),
  streaming_partners: names,
  /** Thumbs up in percent, or null. Only the model and moderators get the hourly earnings. */
  ratings: z.object({
    avgTokenPerStreamingHour: rating,
    private: rating,
    ticketShow: rating,
    user: rating,
  }),
  follower: z.object({ countRecent: z.number(), countTotal: z.number() }),
});

const roomChat = z.object({
  status: roomStatus,
  subjectText: z.string(),
  subjectColor: z.string(),
  lastOnlineAt: z.nullable(timestamp),
  moderatorUsernameList: names,
  silencedUsernameList: names,
  emoticonList: names,
  installedAppId: z.nullable(z.number()),
  installedModuleIdList: z.array(z.number()),
  noticeText: z.string(),
});

const listedLine = z.object({
  /** With `type`, it names the same line or tip as the socket's events do. */
  id: z.number(),
  type: z.enum(['message', 'tip']),
  username: z.string(),
  /** A tip's comment. */
  message: z.string(),
  /** Empty is the theme's own. */
  color: z.string(),
  weight: z.enum(['normal', 'bold']),
  /** Only on a tip. */
  tokens: z.optional(z.number()),
});

const roomViewer = z.object({
  friendStatus: z.nullable(z.enum(['CONFIRMED', 'REQUESTED', 'TO_CONFIRM'])),
  rateToday: givenRating,
  /** Tipped, or spent on shows, in this room in the last 24 hours. */
  recentSpend: z.number(),
  notify: z.object({
    isEmailEnabled: z.boolean(),
    isSmsEnabled: z.boolean(),
    isWebEnabled: z.boolean(),
  }),
  isBanned: z.boolean(),
  isLikedToday: z.optional(z.boolean()),
  fanclub: z.object({ membershipLevel: z.nullable(z.enum(['supporter', 'insider', 'legend'])) }),
});

export const roomRecord = z.object({
  user: roomUser,
  chat: roomChat,
  /** Null until the model has set up a device. `v3.lovense.status_change` keeps it current. */
  lovense: z.optional(z.nullable(toyStatus)),
  koth: z.nullable(king),
  scratchoff: z.nullable(scratchBoard),
  /** Null unless the room is online and the caller may watch. */
  stream: z.nullable(streamRecord),
  /** Why the caller may not watch, such as `age_verification_required`. */
  denial: z.nullable(denial),
  /** Whether the video is only for viewers with a card, and what verifies one. */
  ccVerification: z.object({ isRequired: z.boolean(), billingProduct: z.nullable(z.string()) }),
  chatPermission,
  mode: viewerMode,
  ...showFields,
  ...versusFields,
  userSetting: modelSettings,
  /** By username. It and `chatMessageList` are empty for a caller who may not read the chat. */
  chatUserList: z.record(
    z.string(),
    z.object({ recentTips: z.number(), tokens: z.number(), invisible_mode_level: z.number() }),
  ),
  chatUserCount: z.number(),
  /** The model's media on sale, newest first. */
  userMediaList: z.optional(z.array(z.object({ id: z.number(), created_at: z.string() }))),
  seo: z.optional(
    z.object({
      title: z.string(),
      description: z.string(),
      h1: z.string(),
      fullBioHtml: z.string(),
    }),
  ),
  socialMedia: z.optional(socialMedia),
  /** The model's other rooms, unless either account hides its links. */
  linkedRooms: z.optional(z.array(z.string())),
  /** Oldest first. */
  chatMessageList: z.array(listedLine),
  /** Null for a guest. */
  authUser: z.nullable(roomViewer),
});
export type RoomRecord = z.output<typeof roomRecord>;

/** Live rooms to try instead. A 404 from `roomRoutes.load` has them in `details.suggestions`. */
export const suggestions = z.array(
  z.object({
    username: z.string(),
    displayName: z.string(),
    avatarUrl: address,
    thumbUrl: address,
    subjectText: z.string(),
    viewers: z.number(),
  }),
);
export type Suggestions = z.output<typeof suggestions>;

const hint = z.optional(z.string().check(z.maxLength(100)));

export const roomRoutes = {
  load: route({
    method: 'GET',
    path: '/chat/react/:username',
    summary: 'A room as the caller may see it. A 404 has `suggestions` of live rooms.',
    access: 'anyone',
    limit: 'read',
    params: usernameParams,
    query: z.object({
      /** Ignored: the login cookie says who is asking. */
      username: hint,
      /** Genders to leave out of the suggestions, such as `m,t`. */
      'gender-hide': hint,
      /** `1` or `now`, which shorten a guest's free look. */
      vidstop: hint,
    }),
    response: roomRecord,
  }),
  setSubject: route({
    method: 'POST',
    path: '/chat/subject',
    summary: "Sets the subject of the caller's own room.",
    access: 'model',
    limit: 'write',
    body: z.object({
      subject: z.string(),
      subject_color: z.optional(z.string().check(z.regex(/^(#[\da-f]{6})?$/i, 'expected #rrggbb'))),
    }),
    response: z.extend(ok, { subject: z.string(), subject_color: z.string() }),
  }),
};
