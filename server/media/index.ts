import { basename } from 'node:path';
import type { MediaItem } from '#protocol/media/records.ts';
import { MEDIA_TYPES } from '#protocol/media/rules.ts';
import { mayBroadcast } from '#server/access/index.ts';
import { findUser, type Visitor } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { serveAvatars } from './avatars.ts';
import { serveEmoticons } from './emoticons.ts';
import type { MediaParts } from './parts.ts';
import { createCatalogue, findMedia, matching, sorted } from './store/catalogue.ts';
import { serveGalleries, topItems } from './store/galleries.ts';
import { showInRoom } from './store/in-room.ts';
import { serveLibrary } from './store/library.ts';
import { serveManager } from './store/manager.ts';
import { createPublishing, type Publishing } from './store/publishing.ts';
import { servePurchases } from './store/purchases.ts';
import { serveReports } from './store/reports.ts';
import { createViewing } from './store/viewing.ts';
import { createWithholding, type Withholding } from './store/withholding.ts';
import { createUploads, type Uploads } from './uploads/uploads.ts';

export { mediaSettings } from './settings.ts';
export { describeSeller, usersById } from './store/catalogue.ts';
export { mediaMigrations, type Upload } from './tables.ts';
export { describeOwn, openAddress } from './uploads/addresses.ts';
export { fileKey, type Use } from './uploads/uses.ts';

export interface Recording {
  modelId: number;
  /** The file is taken over. */
  path: string;
  name: string;
  buyerIds: number[];
  /** With a price it also goes on sale. Without one only its buyers and the model see it. */
  tokenPrice?: number;
}

export interface Media extends Pick<Publishing, 'create' | 'grant' | 'onReviewed'> {
  withholding: Withholding;
  uploads: Uploads;
  /** Sends a finished video to review, and gives its id. Call it outside any transaction. */
  addRecording: (recording: Recording) => Promise<number>;
  /** This viewer's address for an approved video, whether or not they have bought it. */
  lendVideo: (
    db: Reader,
    viewer: Pick<Visitor, 'user' | 'name'>,
    mediaId: number,
  ) => Promise<{ url: string; name: string; duration: number } | undefined>;
  /** The newest videos that the visitor may open. */
  playable: (db: Reader, visitor: Visitor) => Promise<MediaItem[]>;
  /** Each model's most popular items, by the model's id. */
  topOf: (
    db: Reader,
    visitor: Visitor,
    modelIds: number[],
    each: number,
  ) => Promise<Map<number, MediaItem[]>>;
  search: (
    db: Reader,
    visitor: Visitor,
    query: { term?: string; tag?: string; limit: number },
  ) => Promise<MediaItem[]>;
  /** The model's items that some level of their fan club opens. */
  forFanclub: (db: Reader, visitor: Visitor, modelId: number) => Promise<MediaItem[]>;
}

const PLAYABLE = 100;

export async function createMedia(parts: MediaParts): Promise<Media> {
  const { db: database, clock } = parts.platform;
  const uploads = createUploads(parts);
  const catalogue = createCatalogue(parts);
  const viewing = createViewing(parts, uploads, catalogue);
  const publishing = createPublishing(parts, uploads);
  const withholding = createWithholding(parts);
  const store = { ...parts, uploads, withholding, catalogue, viewing, publishing };
  const { create, grant, onReviewed } = publishing;

  uploads.define('media', {
    takesVideo: true,
    mayUpload: (user) => mayBroadcast(user, clock.now()),
    encodedType: 'sell_all_media_picture',
    reportedAs: 'media',
    ownerPath: '/creator/media',
    admit: viewing.admit,
    onChange: (tx, file) => publishing.refresh(tx, Number(file.ref)),
  });
  const library = serveLibrary(store);
  for (const serve of [serveManager, serveGalleries, servePurchases, serveReports, showInRoom])
    serve(store);
  serveEmoticons(parts, uploads);
  await serveAvatars(parts, uploads);

  return {
    ...{ uploads, withholding, create, grant, onReviewed },

    async addRecording({ modelId, path, name, buyerIds, tokenPrice }) {
      const about = { userId: modelId, use: 'media', filename: basename(path) };
      const file = await uploads.add(about, { path });
      return database.transaction(async (tx) => {
        const model = await findUser(tx, modelId);
        if (!model) throw new Error(`There is no user ${modelId}.`);
        // Nobody notes who is in front of a live camera, so it may be any of the model's partners.
        const performers = (await publishing.partnersOf(tx, modelId)).map((one) => one.username);
        const fields = { name, token_price: tokenPrice ?? 0, is_listed: tokenPrice !== undefined };
        const id = await create(tx, model, fields, { upload_ids: [file.id], performers });
        await grant(tx, id, buyerIds);
        return id;
      });
    },

    async lendVideo(db, viewer, mediaId) {
      const row = await findMedia(db, mediaId);
      const [file] = await viewing.approvedFiles(db, mediaId);
      if (!row || file?.kind !== 'video') return undefined;
      return {
        url: uploads.addressOf(viewer, file, true),
        name: row.name,
        duration: file.duration,
      };
    },

    playable: (db, visitor) =>
      library.openable(db, visitor, (all) =>
        sorted(all.where('media.type_id', '=', MEDIA_TYPES.videos), 'newest').limit(PLAYABLE),
      ),

    topOf: (db, visitor, modelIds, each) =>
      topItems(store, db, visitor, { query: catalogue.onSale(db, visitor), modelIds, each }),

    search(db, visitor, query) {
      const found = matching(catalogue.onSale(db, visitor), query);
      return catalogue.list(db, visitor, sorted(found, 'popular').limit(query.limit));
    },

    forFanclub(db, visitor, modelId) {
      const forFans = catalogue
        .onSale(db, visitor)
        .where('media.user_id', '=', modelId)
        .where('media.fanclub_access_level', 'is not', null);
      return catalogue.list(db, visitor, sorted(forFans, 'newest'));
    },
  };
}
