import multipart from '@fastify/multipart';
import type { FastifyRequest } from 'fastify';
import sharp from 'sharp';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { AVATAR_MEGABYTES, avatarFault, DEFAULT_AVATAR_SIZE } from '#protocol/media/rules.ts';
import {
  avatarRoutes,
  profilePicture,
  type ProfilePicture,
} from '#protocol/media/upload-routes.ts';
import { phrase } from '#protocol/phrase.ts';
import { pathOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { mayBroadcast } from '#server/access/index.ts';
import {
  fileUrl,
  findUser,
  findUserByName,
  profileFileKey,
  type User,
} from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { MediaParts } from './parts.ts';
import { refusePlainly } from './plain-refusal.ts';
import { MEGABYTE } from './settings.ts';
import type { Upload } from './tables.ts';
import { describeOwn, openAddress } from './uploads/addresses.ts';
import type { Uploads } from './uploads/uploads.ts';
import { fileKey } from './uploads/uses.ts';

const PICTURES = {
  avatar: { column: 'avatar_file', width: 384, height: 384 },
  offline_picture: { column: 'offline_picture_file', width: 1280, height: 720 },
} as const;

const keyOf = ({ user_id, id }: Upload): string => profileFileKey(user_id, `${id}.webp`);
const cropped = (bytes: Buffer, size: { width: number; height: number }): Promise<Buffer> =>
  sharp(bytes).resize(size.width, size.height).webp({ quality: 84 }).toBuffer();

async function onlyFileOf(request: FastifyRequest): Promise<{ filename: string; bytes: Buffer }> {
  const files: { filename: string; bytes: Buffer; type: string }[] = [];
  const limits = { files: 2, fields: 10, fileSize: AVATAR_MEGABYTES * MEGABYTE };
  try {
    for await (const part of request.isMultipart() ? request.files({ limits }) : [])
      files.push({ filename: part.filename, type: part.mimetype, bytes: await part.toBuffer() });
  } catch (error) {
    if ((error as { code?: string }).code !== 'FST_REQ_FILE_TOO_LARGE')
      throw uploadRefusals.avatar_one_file();
    throw uploadRefusals.file_too_large({
      limit: phrase`${AVATAR_MEGABYTES} MB for a profile picture`,
    });
  }
  const fault = avatarFault(files.map(({ type }) => type));
  if (fault || !files[0]) throw uploadRefusals[fault ?? 'avatar_one_file']();
  return files[0];
}

/** A new avatar or offline picture replaces the old one once it is approved. */
export async function serveAvatars(
  { platform, http, account, access, moderation }: MediaParts,
  uploads: Uploads,
): Promise<void> {
  const { db, files, clock } = platform;
  const { router } = account;
  await http.register(multipart);

  const picturesOf = (reader: Reader, use: ProfilePicture, userId: number): Promise<Upload[]> =>
    uploads.filesOf(reader, use, [userId]);

  async function withdraw(tx: Tx, pictures: Upload[]): Promise<void> {
    for (const { id } of pictures) await uploads.advance(tx, id, { type: 'upload.withdrawn' });
  }

  async function show(
    tx: Tx,
    use: ProfilePicture,
    userId: number,
    key: string | null,
  ): Promise<void> {
    await account.updateUser(tx, userId, { [PICTURES[use].column]: key });
    if (use === 'offline_picture')
      await account.updateSettings(tx, userId, { offline_picture: fileUrl(key) ?? '' });
  }

  for (const use of profilePicture.options) {
    uploads.define(use, {
      ownerPath: '/account/avatar',
      async onChange(tx, file) {
        const { id, user_id, status } = file;
        if (status === 'approved') {
          await show(tx, use, user_id, keyOf(file));
          const all = await picturesOf(tx, use, user_id);
          await withdraw(
            tx,
            all.filter((one) => one.status === 'approved' && one.id !== id),
          );
        } else if ((await findUser(tx, user_id))?.[PICTURES[use].column] === keyOf(file)) {
          await show(tx, use, user_id, null);
        }
      },
      onErased: (file) => files.delete(keyOf(file)),
    });

    const takedownOf = (userId: string): string => `${use}:${userId}`;
    moderation.onProfileRemoval({
      async takeDown(tx, userId) {
        const reason = phrase`It was taken down after a report.`;
        const change = { reason, removed_with: takedownOf(userId) };
        for (const { id, status } of await picturesOf(tx, use, Number(userId)))
          if (status === 'approved')
            await uploads.advance(tx, id, { type: 'review.remove' }, change);
      },
      async restore(tx, userId) {
        const hasAnother = (await findUser(tx, Number(userId)))?.[PICTURES[use].column];
        if (!hasAnother) await uploads.undoTakedown(tx, takedownOf(userId));
      },
    });
  }

  account.extendIdentity((_db, { user }) => ({
    user: { avatar: fileUrl(user?.avatar_file ?? null) },
  }));

  /** Gives the address at which its owner can see the new picture. */
  async function change(user: User, use: ProfilePicture, request: FastifyRequest): Promise<string> {
    if (use === 'offline_picture' && !mayBroadcast(user, clock.now()))
      throw uploadRefusals.uploader_not_cleared();
    const { filename, bytes } = await onlyFileOf(request);
    const file = await uploads.add({ userId: user.id, use, filename }, { bytes });
    const upright = await files.get(fileKey(file.id, 'full'));
    if (!upright) throw uploadRefusals.file_unprocessable();
    await files.put(keyOf(file), await cropped(upright, PICTURES[use]));
    await db.transaction(async (tx) => {
      const earlier = await picturesOf(tx, use, user.id);
      await withdraw(
        tx,
        earlier.filter(({ status }) => status === 'inReview'),
      );
      await uploads.submit(tx, { userId: user.id, use, ref: user.id, ids: [file.id] });
    });
    if (use === 'offline_picture') return openAddress(file.id, 'thumb');
    return pathOf(avatarRoutes.picture, {
      params: { username: user.username },
      query: { size: DEFAULT_AVATAR_SIZE, v: file.id },
    });
  }

  router.handle(avatarRoutes.upload, async ({ visitor: { user }, query, request }) => ({
    status: true,
    user: { avatar: await change(user, query.use, request).catch(refusePlainly) },
    message: 'Your picture was sent for review. Others see it once it is approved.',
  }));

  router.handle(avatarRoutes.own, async ({ visitor: { user }, query: { use } }) => {
    const latest = (await picturesOf(db.root, use, user.id)).at(-1);
    return {
      avatar: fileUrl(user[PICTURES[use].column]),
      latest: latest ? describeOwn(latest) : null,
    };
  });

  router.handle(avatarRoutes.remove, ({ visitor: { user }, query: { use } }) =>
    db.transaction(async (tx) => {
      await withdraw(tx, await picturesOf(tx, use, user.id));
      await show(tx, use, user.id, null);
      return OK;
    }),
  );

  router.handle(avatarRoutes.picture, async ({ visitor, params, query, reply }) => {
    const user = await findUserByName(db.root, params.username);
    if (!user) throw shellRefusals.not_found();
    const isOwn = user.id === visitor.user?.id;
    if (!isOwn && user.type === 'model' && (await access.denial(db.root, visitor, user, 'page')))
      throw shellRefusals.not_found();
    const waiting = isOwn
      ? (await picturesOf(db.root, 'avatar', user.id)).find(({ status }) => status === 'inReview')
      : undefined;
    const key = waiting ? keyOf(waiting) : user.avatar_file;
    const bytes = key ? await files.get(key) : undefined;
    if (!bytes) throw shellRefusals.not_found();
    if (!isOwn) reply.header('cache-control', 'private, max-age=300');
    return cropped(bytes, { width: query.size, height: query.size });
  });
}
