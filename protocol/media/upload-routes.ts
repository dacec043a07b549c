import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, timestamp, usernameParams } from '../schemas.ts';
import { fileKind, ownFile, pageNumber, uploadId, uploadStatus } from './records.ts';
import { DEFAULT_AVATAR_SIZE, EMOTICON_CODE } from './rules.ts';

export const variant = z.enum(['full', 'thumb', 'preview']);
export type Variant = z.output<typeof variant>;

const uploadParams = z.object({ id: uploadId });
const code = z.string().check(z.regex(EMOTICON_CODE, 'expected 2 to 20 of a-z, 0-9 and _'));

/** The bytes themselves arrive by the tus protocol, at `TUS_PATH`. */
export const uploadRoutes = {
  status: route({
    method: 'GET',
    path: '/media/upload/:id',
    summary: "How far one of the caller's uploads has come.",
    access: 'member',
    limit: 'read',
    params: uploadParams,
    response: ownFile,
  }),
  file: route({
    method: 'GET',
    path: '/media/file/:id/:variant',
    summary: "A stored file, with ranges. `full` needs the caller's own token.",
    access: 'anyone',
    limit: 'none',
    params: z.extend(uploadParams, { variant }),
    query: z.object({ token: z.optional(z.string().check(z.maxLength(500))) }),
    response: 'application/octet-stream',
  }),
};

/** A model's `offline_picture` stands for their room when it is offline. It is set as an avatar is. */
export const profilePicture = z.enum(['avatar', 'offline_picture']);
export type ProfilePicture = z.output<typeof profilePicture>;

const which = z.object({ use: z._default(profilePicture, 'avatar') });

export const avatarRoutes = {
  upload: route({
    method: 'POST',
    path: '/avatar/upload',
    summary: "Takes one multipart file as the caller's avatar. Others see it once it is approved.",
    access: 'member',
    limit: 'write',
    query: which,
    response: z.object({
      status: z.boolean(),
      user: z.object({ avatar: z.string() }),
      message: z.string(),
    }),
  }),
  own: route({
    method: 'GET',
    path: '/avatar',
    summary: "The caller's avatar, and the latest one that they uploaded.",
    access: 'member',
    limit: 'read',
    query: which,
    response: z.object({ avatar: z.nullable(z.string()), latest: z.nullable(ownFile) }),
  }),
  remove: route({
    method: 'DELETE',
    path: '/avatar',
    summary: "Removes the caller's avatar.",
    access: 'member',
    limit: 'write',
    query: which,
    response: ok,
  }),
  picture: route({
    method: 'GET',
    path: '/avatar/:username',
    summary: 'An avatar, `size` pixels square. Its owner sees theirs while it is in review.',
    access: 'anyone',
    limit: 'read',
    params: usernameParams,
    query: z.object({
      size: z._default(
        z.pipe(z.coerce.number(), z.int().check(z.gte(16), z.lte(512))),
        DEFAULT_AVATAR_SIZE,
      ),
      v: z.optional(uploadId),
    }),
    response: 'image/webp',
  }),
};

export const emoticonRoutes = {
  own: route({
    method: 'GET',
    path: '/creator/emoticons',
    summary: "The caller's emoticons.",
    access: 'model',
    limit: 'read',
    response: z.object({ emoticons: z.array(z.object({ code: z.string(), file: ownFile })) }),
  }),
  add: route({
    method: 'POST',
    path: '/creator/emoticons',
    summary: 'Sends an uploaded picture to review, to be written as `:code:` in the room.',
    access: 'model',
    limit: 'write',
    body: z.object({ code, upload_id: uploadId }),
    response: ok,
  }),
  remove: route({
    method: 'DELETE',
    path: '/creator/emoticons/:code',
    summary: 'Removes an emoticon.',
    access: 'model',
    limit: 'write',
    params: z.object({ code }),
    response: ok,
  }),
  picture: route({
    method: 'GET',
    path: '/emoticon/:username/:code',
    summary: "One of a room's approved emoticons.",
    access: 'anyone',
    limit: 'none',
    params: z.extend(usernameParams, { code }),
    response: 'image/webp',
  }),
};

export const REVIEW_QUEUES = [
  'inReview',
  'quarantined',
  'approved',
  'rejected',
  'removed',
] as const;
export type ReviewQueue = (typeof REVIEW_QUEUES)[number];

export const reviewedFile = z.object({
  id: z.string(),
  status: uploadStatus,
  kind: z.nullable(fileKind),
  filename: z.string(),
  username: z.string(),
  /** What it is for, such as `media` or `avatar`. */
  use: z.nullable(z.string()),
  /** The words that are published with it. */
  caption: z.string(),
  performers: z.array(z.string()),
  duration: z.number(),
  reason: z.nullable(z.string()),
  created_at: timestamp,
  thumbnail_url: z.string(),
  url: z.string(),
});
export type ReviewedFile = z.output<typeof reviewedFile>;

export const hashKind = z.enum(['exact', 'pdq']);

export const reviewRoutes = {
  queue: route({
    method: 'GET',
    path: '/admin/uploads',
    summary: 'Files by status. Those that wait for a decision come oldest first.',
    access: 'moderator',
    limit: 'read',
    query: z.object({
      status: z._default(z.enum(REVIEW_QUEUES), 'inReview'),
      page: pageNumber,
      username: z.optional(z.string().check(z.maxLength(100))),
    }),
    response: z.object({
      files: z.array(reviewedFile),
      total: z.number(),
      per_page: z.number(),
      waiting: z.object({ inReview: z.number(), quarantined: z.number() }),
    }),
  }),
  decide: route({
    method: 'POST',
    path: '/admin/uploads/decide',
    summary: '`reject` lets the file be sent again. `remove` blocks it and takes down its copies.',
    access: 'moderator',
    limit: 'write',
    body: z.object({
      ids: z.array(uploadId).check(z.minLength(1), z.maxLength(100)),
      decision: z.enum(['approve', 'reject', 'remove', 'reopen']),
      reason: z._default(z.string().check(z.trim(), z.maxLength(500)), ''),
    }),
    response: ok,
  }),
  hashLists: route({
    method: 'GET',
    path: '/admin/hash-lists',
    summary: "The operator's lists of known hashes.",
    access: 'admin',
    limit: 'read',
    response: z.object({ lists: z.array(z.object({ name: z.string(), count: z.number() })) }),
  }),
  addHashes: route({
    method: 'POST',
    path: '/admin/hash-lists',
    summary: 'Adds hexadecimal hashes, one a line, and quarantines the stored files that match.',
    access: 'admin',
    limit: 'write',
    body: z.object({
      name: z.string().check(z.trim(), z.minLength(1), z.maxLength(60)),
      kind: hashKind,
      /** For a list sent in parts, so that a fault is reported at its line in the whole. */
      first_line: z._default(z.int(), 1),
      hashes: z.string().check(z.trim(), z.minLength(1)),
    }),
    response: z.extend(ok, { added: z.number(), quarantined: z.number() }),
  }),
  deleteHashList: route({
    method: 'DELETE',
    path: '/admin/hash-lists/:name',
    summary: 'Deletes a list. What it quarantined stays so.',
    access: 'admin',
    limit: 'write',
    params: z.object({ name: z.string().check(z.maxLength(60)) }),
    response: ok,
  }),
};
