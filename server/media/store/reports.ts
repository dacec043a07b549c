import { mediaPath } from '#protocol/media/rules.ts';
import { phrase } from '#protocol/phrase.ts';
import { fileKey } from '../uploads/uses.ts';
import { findMedia } from './catalogue.ts';
import { captionOf } from './publishing.ts';
import type { Store } from './store.ts';

const CAPTURED_FILES = 8;
const ITEM_ADDRESS =
  /^\/(?:[\w-]+\/(?:media\/[^/]+|pictures|videos)\/|porn\/video\/[^/]*?)(\d{1,15})\/?$/;
const FILE_ADDRESS = /\/media\/file\/(\w+)/;

/** Lets media be reported, and taken down with its copies, from buyers too. */
export function serveReports({ platform, moderation, uploads, catalogue, viewing }: Store): void {
  const takedownOf = (id: string): string => `media:${id}`;

  moderation.addReportable('media', {
    async capture(db, id, reporter) {
      const row = /^\d{1,15}$/.test(id) ? await findMedia(db, Number(id)) : undefined;
      if (!row || (reporter && !(await viewing.see(db, reporter, row.id)))) return undefined;
      const nobody = {
        user: null,
        loginId: null,
        name: '',
        ip: '',
        place: { country: null, state: null },
      };
      const [item] = await catalogue.describe(db, nobody, [row]);
      const files = [];
      for (const file of (await uploads.filesOf(db, 'media', [id])).slice(0, CAPTURED_FILES)) {
        const bytes = await platform.files.get(fileKey(file.id, 'thumb'));
        if (bytes) files.push({ bytes, type: 'image/webp' });
      }
      const path = item ? mediaPath(item) : null;
      return { ownerId: row.user_id, title: row.name, path, text: captionOf(row), files };
    },

    async takeDown(tx, id) {
      const change = {
        reason: phrase`It was taken down after a report.`,
        removed_with: takedownOf(id),
      };
      for (const file of await uploads.filesOf(tx, 'media', [id])) {
        if (file.status !== 'quarantined')
          await uploads.advance(tx, file.id, { type: 'review.remove' }, change);
      }
    },

    restore: (tx, id) => uploads.undoTakedown(tx, takedownOf(id)),

    async locate(db, { pathname }) {
      const file = await db
        .selectFrom('uploads')
        .select('ref')
        .where((row) => row.and({ id: FILE_ADDRESS.exec(pathname)?.[1] ?? '', use: 'media' }))
        .executeTakeFirst();
      return file?.ref ?? ITEM_ADDRESS.exec(pathname)?.[1];
    },
  });
}
