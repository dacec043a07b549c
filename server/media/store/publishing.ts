import { sql, type Insertable } from 'kysely';
import { mediaEvents } from '#protocol/media/events.ts';
import type { MediaContents } from '#protocol/media/manager-routes.ts';
import { mediaRefusals, uploadRefusals } from '#protocol/media/refusals.ts';
import { MEDIA_TYPES, mediaPath } from '#protocol/media/rules.ts';
import { phrase } from '#protocol/phrase.ts';
import { mayBroadcast } from '#server/access/index.ts';
import { findUser, type User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import { channels } from '#server/platform/outbox.ts';
import type { MediaParts } from '../parts.ts';
import type { MediaRow, Upload } from '../tables.ts';
import type { Uploads } from '../uploads/uploads.ts';
import { slugOf } from './catalogue.ts';

export type NewMedia = Omit<Insertable<Tables['media']>, 'user_id' | 'type_id' | 'created_at'>;

/** Hears that review has ended for an item: it was published, or none of its files can be. */
export type ReviewReaction = (tx: Tx, mediaId: number, isPublished: boolean) => Promise<unknown>;

export interface Publishing {
  /** Makes an item of the model's uploads, and sends them to review. */
  create: (
    tx: Tx,
    model: User,
    fields: NewMedia,
    contents: Omit<MediaContents, 'attested'>,
  ) => Promise<number>;
  /** Puts an item in these users' libraries, from its publication on. */
  grant: (tx: Tx, mediaId: number, userIds: number[]) => Promise<void>;
  onReviewed: (reaction: ReviewReaction) => void;
  /** Brings an item up to date with its files. */
  refresh: (tx: Tx, mediaId: number) => Promise<void>;
  /** Tells the model's room that their media changed. */
  announce: (tx: Tx, model: User) => Promise<void>;
  partnersOf: (db: Reader, modelId: number) => Promise<User[]>;
}

/** A quarantined file counts as waiting, so that its uploader sees nothing unusual. */
const UNDECIDED = ['processing', 'inReview', 'quarantined'];

export const captionOf = (words: Pick<NewMedia, 'name' | 'description' | 'tags'>): string =>
  [words.name, words.description, words.tags?.map((tag) => `#${tag}`).join(' ')]
    .filter(Boolean)
    .join('\n');

export function createPublishing(parts: MediaParts, uploads: Uploads): Publishing {
  const { platform, room, notifications, verification, moderation } = parts;
  const { clock, outbox } = platform;
  const reactions: ReviewReaction[] = [];

  const announce: Publishing['announce'] = async (tx, model) => {
    outbox.publish(tx, channels.room(model.id), mediaEvents.listChanged, {
      username: model.username,
    });
    await room.settingsChanged(tx, model);
  };

  const partnersOf: Publishing['partnersOf'] = async (db, modelId) =>
    (await verification.partnersOf(db, modelId))
      .filter(({ allowsDistribution }) => allowsDistribution)
      .map(({ user }) => user);

  async function tellOfPublication(
    tx: Tx,
    row: MediaRow,
    { username }: User,
    cover: Upload,
  ): Promise<void> {
    const { id, name, user_id } = row;
    await verification.recordDepiction(tx, {
      title: name,
      path: mediaPath({ username, slug: slugOf(row), id }),
      performerIds: [user_id, ...cover.performer_ids],
    });
    const kind = 'media';
    const buyers = await tx
      .selectFrom('media_purchases')
      .select('user_id')
      .where('media_id', '=', id)
      .execute();
    await notifications.send(tx, user_id, {
      kind,
      text: `"${name}" was approved.`,
      path: '/creator/media',
    });
    await notifications.send(
      tx,
      buyers.map((buyer) => buyer.user_id),
      { kind, text: `"${name}" is now in your library.`, path: '/account/media' },
    );
  }

  verification.onConsentEnded(async (tx, { modelId, partnerId }) => {
    const shown = await tx
      .selectFrom('uploads')
      .select('id')
      .where('user_id', '=', modelId)
      .where(sql<boolean>`${partnerId} = any(performer_ids)`)
      .orderBy('id')
      .execute();
    const reason = phrase`Someone in it has withdrawn their consent.`;
    for (const { id } of shown) {
      // Review cannot reject what is still being processed.
      const rejected = await uploads.advance(tx, id, { type: 'review.reject' }, { reason });
      if (!rejected) await uploads.advance(tx, id, { type: 'upload.withdrawn' }, { reason });
      await tx.updateTable('uploads').set({ approved_at: null }).where('id', '=', id).execute();
    }
  });

  return {
    announce,
    partnersOf,
    onReviewed: (reaction) => void reactions.push(reaction),

    async create(tx, model, fields, { upload_ids: ids, performers }) {
      if (!mayBroadcast(model, clock.now())) throw uploadRefusals.uploader_not_cleared();
      const { name, description, tags } = fields;
      await moderation.screenText(tx, { name, description, tags });
      const partners = await partnersOf(tx, model.id);
      const performerIds = performers.map((name) => {
        const partner = partners.find((one) => one.username.toLowerCase() === name.toLowerCase());
        if (!partner) throw mediaRefusals.performer_unknown({ field: 'performers', name });
        return partner.id;
      });
      const kinds = await tx.selectFrom('uploads').select('kind').where('id', 'in', ids).execute();
      const isVideo = kinds.some(({ kind }) => kind === 'video');
      if (isVideo && ids.length > 1) throw mediaRefusals.media_mixed();

      const { id } = await tx
        .insertInto('media')
        .values({
          ...fields,
          user_id: model.id,
          type_id: MEDIA_TYPES[isVideo ? 'videos' : 'pictures'],
          created_at: clock.date(),
        })
        .returning('id')
        .executeTakeFirstOrThrow();
      const caption = captionOf(fields);
      await uploads.submit(tx, {
        userId: model.id,
        use: 'media',
        ref: id,
        ids,
        caption,
        performerIds,
      });
      return id;
    },

    async grant(tx, mediaId, userIds) {
      await sql`
        insert into media_purchases (user_id, media_id, tokens, created_at)
        select id, ${mediaId}, 0, ${clock.date()}::timestamptz from unnest(${userIds}::bigint[]) id
        on conflict do nothing`.execute(tx);
    },

    async refresh(tx, id) {
      const row = await tx
        .selectFrom('media')
        .selectAll()
        .where('id', '=', id)
        .forUpdate()
        .executeTakeFirstOrThrow();
      const files = await uploads.filesOf(tx, 'media', [id]);
      // A set appears whole, so that nobody buys it while most of it is still in review.
      if (!row.published_at && files.some(({ status }) => UNDECIDED.includes(status))) return;
      const approved = files.filter(({ status }) => status === 'approved');
      const [cover] = approved;
      await tx
        .updateTable('media')
        .set({
          item_count: approved.length,
          cover_id: cover?.id ?? null,
          ...(cover && { duration: cover.duration, muted: cover.muted }),
          published_at: row.published_at ?? (cover ? clock.date() : null),
        })
        .where('id', '=', id)
        .execute();

      const model = await findUser(tx, row.user_id);
      if (!model) return;
      if (!row.published_at) {
        if (cover) await tellOfPublication(tx, row, model, cover);
        for (const react of reactions) await react(tx, id, cover !== undefined);
      }
      if (row.is_listed && approved.length !== row.item_count) await announce(tx, model);
    },
  };
}
