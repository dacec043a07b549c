import { mediaEvents } from '#protocol/media/events.ts';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { emoticonRoutes } from '#protocol/media/upload-routes.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { mayBroadcast } from '#server/access/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import type { MediaParts } from './parts.ts';
import type { Upload } from './tables.ts';
import { describeOwn } from './uploads/addresses.ts';
import type { Uploads } from './uploads/uploads.ts';
import { fileKey } from './uploads/uses.ts';

const MAX_EMOTICONS = 30;

/** An emoticon is an upload whose `ref` is the model and whose caption is its code. */
export function serveEmoticons(
  { platform, account, access, room, moderation }: MediaParts,
  uploads: Uploads,
): void {
  const { db, clock, files, outbox } = platform;
  const { router } = account;

  const emoticonsOf = (reader: Reader, modelId: number): Promise<Upload[]> =>
    uploads.filesOf(reader, 'emoticon', [modelId]);
  const approvedOf = async (reader: Reader, modelId: number): Promise<Upload[]> =>
    (await emoticonsOf(reader, modelId)).filter(({ status }) => status === 'approved');
  const codesOf = async (reader: Reader, modelId: number): Promise<string[]> =>
    (await approvedOf(reader, modelId)).map(({ caption }) => caption);

  async function announce(tx: Tx, modelId: number): Promise<void> {
    const emoticonList = await codesOf(tx, modelId);
    outbox.publish(tx, channels.room(modelId), mediaEvents.emoticons, { emoticonList });
  }

  uploads.define('emoticon', {
    mayUpload: (user) => mayBroadcast(user, clock.now()),
    ownerPath: '/creator/media?tab=emoticons',
    onChange: (tx, file) => announce(tx, file.user_id),
  });

  room.extendRecord(async (reader, _visitor, model) => ({
    chat: { emoticonList: await codesOf(reader, model.id) },
  }));

  router.handle(emoticonRoutes.own, async ({ visitor: { user } }) => ({
    emoticons: (await emoticonsOf(db.root, user.id)).map((file) => ({
      code: file.caption,
      file: describeOwn(file),
    })),
  }));

  router.handle(emoticonRoutes.add, ({ visitor: { user }, body: { code, upload_id } }) =>
    db.transaction(async (tx) => {
      await moderation.screenText(tx, { code });
      const others = await emoticonsOf(tx, user.id);
      if (others.some(({ caption }) => caption === code))
        throw uploadRefusals.emoticon_taken({ field: 'code' });
      if (others.length >= MAX_EMOTICONS)
        throw uploadRefusals.too_many_emoticons({ limit: MAX_EMOTICONS });
      const whose = { userId: user.id, use: 'emoticon', ref: user.id };
      await uploads.submit(tx, { ...whose, ids: [upload_id], caption: code });
      return OK;
    }),
  );

  router.handle(emoticonRoutes.remove, ({ visitor: { user }, params }) =>
    db.transaction(async (tx) => {
      for (const { id, caption } of await emoticonsOf(tx, user.id)) {
        if (caption !== params.code) continue;
        await uploads.advance(tx, id, { type: 'upload.withdrawn' });
        await tx.updateTable('uploads').set({ ref: null }).where('id', '=', id).execute();
      }
      return OK;
    }),
  );

  router.handle(emoticonRoutes.picture, async ({ visitor, params, reply }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'page');
    const file = (await approvedOf(db.root, model.id)).find(
      ({ caption }) => caption === params.code,
    );
    const isShown = file && !access.needsAgeCheck(visitor);
    const bytes = isShown ? await files.get(fileKey(file.id, 'thumb')) : undefined;
    if (!bytes) throw shellRefusals.not_found();
    reply.header('cache-control', 'private, max-age=300');
    return bytes;
  });
}
