import multipart from '@fastify/multipart';
import type { FastifyRequest } from 'fastify';
import sharp from 'sharp';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { AVATAR_MEGABYTES, avatarFault, DEFAULT_AVATAR_SIZE } from '#protocol/media/rules.ts';
import { avatarRoutes } from '#protocol/media/upload-routes.ts';
import { pathOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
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
import { describeOwn } from './uploads/addresses.ts';
import type { Uploads } from './uploads/uploads.ts';
import { fileKey } from './uploads/uses.ts';

const STORED_SIZE = 384;

const keyOf = ({ user_id, id }: Upload): string => profileFileKey(user_id, `${id}.webp`);
const square = (bytes: Buffer, size: number): Promise<Buffer> =>
  sharp(bytes).resize(size, size).webp({ quality: 84 }).toBuffer();

async function onlyFileOf(request: FastifyRequest): Promise<{ filename: string; bytes: Buffer }> {
  const files: { filename: string; bytes: Buffer; type: string }[] = [];
  const limits = { files: 2, fields: 10, fileSize: AVATAR_MEGABYTES * MEGABYTE };
  try {
    for await (const part of request.isMultipart() ? request.files({ limits }) : [])
      files.push({ filename: part.filename, type: part.mimetype, bytes: await part.toBuffer() });
  } catch (error) {
    if ((error as { code?: string }).code !== 'FST_REQ_FILE_TOO_LARGE')
      throw uploadRefusals.avatar_one_file();
    throw uploadRefusals.file_too_large({ limit: `${AVATAR_MEGABYTES} MB for an avatar` });
  }
  const fault = avatarFault(files.map(({ type }) => type));
  if (fault || !files[0]) throw uploadRefusals[fault ?? 'avatar_one_file']();
  return files[0];
}

/** A new avatar replaces the old one once it is approved. Until then only its owner sees it. */
export async function serveAvatars(
  { platform, http, account, access }: MediaParts,
  uploads: Uploads,
): Promise<void> {
  const { db, files } = platform;
  const { router } = account;
  await http.register(multipart);

  const avatarsOf = (reader: Reader, user: { id: number }): Promise<Upload[]> =>
    uploads.filesOf(reader, 'avatar', [user.id]);

  async function withdraw(tx: Tx, avatars: Upload[]): Promise<void> {
    for (const { id } of avatars) await uploads.advance(tx, id, { type: 'upload.withdrawn' });
  }

  uploads.define('avatar', {
    ownerPath: '/account/avatar',
    async onChange(tx, file) {
      const owner = { id: file.user_id };
      if (file.status === 'approved') {
        await account.updateUser(tx, owner.id, { avatar_file: keyOf(file) });
        const all = await avatarsOf(tx, owner);
        await withdraw(
          tx,
          all.filter((one) => one.status === 'approved' && one.id !== file.id),
        );
      } else if ((await findUser(tx, owner.id))?.avatar_file === keyOf(file)) {
        await account.updateUser(tx, owner.id, { avatar_file: null });
      }
    },
    onErased: (file) => files.delete(keyOf(file)),
  });

  account.extendIdentity((_db, { user }) => ({
    user: { avatar: fileUrl(user?.avatar_file ?? null) },
  }));

  async function change(user: User, request: FastifyRequest): Promise<string> {
    const { filename, bytes } = await onlyFileOf(request);
    const file = await uploads.add({ userId: user.id, use: 'avatar', filename }, { bytes });
    const upright = await files.get(fileKey(file.id, 'full'));
    if (!upright) throw uploadRefusals.file_unprocessable();
    await files.put(keyOf(file), await square(upright, STORED_SIZE));
    await db.transaction(async (tx) => {
      await withdraw(
        tx,
        (await avatarsOf(tx, user)).filter(({ status }) => status === 'inReview'),
      );
      await uploads.submit(tx, { userId: user.id, use: 'avatar', ref: user.id, ids: [file.id] });
    });
    return pathOf(avatarRoutes.picture, {
      params: { username: user.username },
      query: { size: DEFAULT_AVATAR_SIZE, v: file.id },
    });
  }

  router.handle(avatarRoutes.upload, async ({ visitor: { user }, request }) => ({
    status: true,
    user: { avatar: await change(user, request).catch(refusePlainly) },
    message: 'Your picture was sent for review. Others see it once it is approved.',
  }));

  router.handle(avatarRoutes.own, async ({ visitor: { user } }) => {
    const latest = (await avatarsOf(db.root, user)).at(-1);
    return { avatar: fileUrl(user.avatar_file), latest: latest ? describeOwn(latest) : null };
  });

  router.handle(avatarRoutes.remove, ({ visitor: { user } }) =>
    db.transaction(async (tx) => {
      await withdraw(tx, await avatarsOf(tx, user));
      await account.updateUser(tx, user.id, { avatar_file: null });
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
      ? (await avatarsOf(db.root, user)).find(({ status }) => status === 'inReview')
      : undefined;
    const key = waiting ? keyOf(waiting) : user.avatar_file;
    const bytes = key ? await files.get(key) : undefined;
    if (!bytes) throw shellRefusals.not_found();
    if (!isOwn) reply.header('cache-control', 'private, max-age=300');
    return square(bytes, query.size);
  });
}
