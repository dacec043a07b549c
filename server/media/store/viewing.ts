import { accessRefusals } from '#protocol/access/refusals.ts';
import type { MediaFile, MediaItem, OpenedMedia } from '#protocol/media/records.ts';
import { mediaRefusals } from '#protocol/media/refusals.ts';
import { MEDIA_TYPES } from '#protocol/media/rules.ts';
import { findUser, isSiteModerator, type Visitor } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { MediaParts } from '../parts.ts';
import type { MediaRow, Upload } from '../tables.ts';
import { openAddress } from '../uploads/addresses.ts';
import type { Uploads } from '../uploads/uploads.ts';
import type { Use } from '../uploads/uses.ts';
import { findMedia, isCoverClear, type Catalogue } from './catalogue.ts';
import { shopOf } from './shop.ts';

export interface Seen {
  row: MediaRow;
  item: MediaItem;
}

export interface Viewing {
  /** Undefined if, for this visitor, there is no such item. Throws if they must verify their age. */
  see: (db: Reader, visitor: Visitor, id: number) => Promise<Seen | undefined>;
  /** With the addresses of its files. Call it outside any transaction. */
  open: (visitor: Visitor, id: number) => Promise<OpenedMedia | undefined>;
  admit: NonNullable<Use['admit']>;
  approvedFiles: (db: Reader, mediaId: number) => Promise<Upload[]>;
}

export function createViewing(
  { platform, access, moderation }: MediaParts,
  uploads: Uploads,
  catalogue: Catalogue,
): Viewing {
  const see: Viewing['see'] = async (db, visitor, id) => {
    const row = await findMedia(db, id);
    const seller = row && (await findUser(db, row.user_id));
    if (!row?.item_count || !seller) return undefined;
    const [item] = await catalogue.describe(db, visitor, [row]);
    if (!item) return undefined;
    if (isSiteModerator(visitor.user) && item.access_type === 'preview')
      return { row, item: { ...item, access_type: 'complete' } };

    const isTheirs = item.access_type === 'complete';
    if (!row.is_listed && !isTheirs) return undefined;
    // A buyer keeps what they bought when its seller leaves, unless the law has a hold on it.
    const outlasts = isTheirs && !(await moderation.isHeld(db, { ownerId: seller.id }));
    const asSelling = { compliance_status: 'approved', suspended_until: null } as const;
    const denial = await access.denial(
      db,
      visitor,
      outlasts ? { ...seller, ...asSelling } : seller,
      'page',
    );
    if (denial === 'room_not_found') return undefined;
    if (denial) throw accessRefusals[denial]();
    if (!access.scopeOf(visitor).hasMedia) throw accessRefusals.not_on_this_site();
    if (access.needsAgeCheck(visitor)) throw accessRefusals.age_verification_required();
    return { row, item };
  };

  const isMarked = async (db: Reader, { user }: Visitor, { item }: Seen): Promise<boolean> =>
    item.access_type === 'complete' &&
    user?.id !== item.user_id &&
    !isSiteModerator(user) &&
    (await shopOf(db, item.user_id)).is_watermarked;

  const showsThumbnail = ({ row, item }: Seen, file: Upload): boolean =>
    item.access_type !== 'preview' || (file.id === row.cover_id && isCoverClear(row, 'preview'));

  const approvedFiles: Viewing['approvedFiles'] = async (db, mediaId) =>
    (await uploads.filesOf(db, 'media', [mediaId])).filter(({ status }) => status === 'approved');

  return {
    see,
    approvedFiles,

    async admit(db, visitor, file, variant) {
      const seen = await see(db, visitor, Number(file.ref));
      if (!seen) throw mediaRefusals.media_not_found();
      const isOpen =
        variant === 'full' ? seen.item.access_type !== 'preview' : showsThumbnail(seen, file);
      if (variant !== 'preview' && !isOpen) throw mediaRefusals.media_not_bought();
      return { isMarked: variant === 'full' && (await isMarked(db, visitor, seen)) };
    },

    async open(visitor, id) {
      const db = platform.db.root;
      const seen = await see(db, visitor, id);
      if (!seen) return undefined;
      const is_video = seen.row.type_id === MEDIA_TYPES.videos;
      const is_watermarked = await isMarked(db, visitor, seen);
      const items: MediaFile[] = [];
      for (const file of await approvedFiles(db, id)) {
        const preview_url = openAddress(file.id, 'preview');
        const markedFor = is_video && is_watermarked ? visitor.user : null;
        items.push({
          ...{ id: file.id, width: file.width, height: file.height, preview_url },
          url: seen.item.access_type === 'preview' ? preview_url : uploads.addressOf(visitor, file),
          thumbnail_url: showsThumbnail(seen, file) ? openAddress(file.id, 'thumb') : preview_url,
          is_preparing: markedFor !== null && !(await uploads.markedCopy(file, markedFor)),
        });
      }
      return { ...seen.item, is_video, is_watermarked, items };
    },
  };
}
