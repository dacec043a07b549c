import { sql } from 'kysely';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { reviewRoutes } from '#protocol/media/upload-routes.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { MediaParts } from '../parts.ts';
import { openAddress, type Addresses } from './addresses.ts';
import { findUpload, type UploadLifecycle } from './lifecycle.ts';
import { bitsOf, knownFiles } from './matching.ts';

const PAGE_SIZE = 24;
const HASH_FORMS = { exact: /^([\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/, pdq: /^[\da-f]{64}$/ };

/** Staff decide on each file, and the operator keeps lists of known hashes. */
export function serveReview(
  { platform: { db }, account }: MediaParts,
  { advance, undoTakedown }: UploadLifecycle,
  { addressOf }: Addresses,
): void {
  const { router } = account;
  const count = sql<number>`count(*)`.as('count');

  router.handle(reviewRoutes.queue, async ({ query: { status, page, username }, visitor }) => {
    const all = db.root.selectFrom('uploads').innerJoin('users', 'users.id', 'uploads.user_id');
    const chosen = all
      .where('uploads.status', '=', status)
      .$if(!!username, (some) => some.where(sql`lower(username)`, '=', username?.toLowerCase()));
    const rows = await chosen
      .selectAll('uploads')
      .select([
        'username',
        sql<string[]>`array(
          select username from users shown where shown.id = any(performer_ids))`.as('performers'),
      ])
      .orderBy('uploads.created_at', ['inReview', 'quarantined'].includes(status) ? 'asc' : 'desc')
      .orderBy('uploads.id')
      .limit(PAGE_SIZE)
      .offset((page - 1) * PAGE_SIZE)
      .execute();
    const countOf = async (files: typeof all): Promise<number> =>
      (await files.select(count).executeTakeFirstOrThrow()).count;
    return {
      files: rows.map((row) => ({
        ...row,
        created_at: row.created_at.toISOString(),
        thumbnail_url: openAddress(row.id, 'thumb'),
        url: addressOf(visitor, row),
      })),
      total: await countOf(chosen),
      per_page: PAGE_SIZE,
      waiting: {
        inReview: await countOf(all.where('uploads.status', '=', 'inReview')),
        quarantined: await countOf(all.where('uploads.status', '=', 'quarantined')),
      },
    };
  });

  router.handle(reviewRoutes.decide, async ({ body: { ids, decision, reason }, visitor }) => {
    if (!reason && (decision === 'reject' || decision === 'remove'))
      throw shellRefusals.invalid_request({
        field: 'reason',
        reason: 'Give the uploader a reason.',
      });
    await db.transaction(async (tx) => {
      for (const id of [...new Set(ids)].sort()) {
        const before = await findUpload(tx, id);
        // It may have gone a moment ago, as a copy of another file in this call.
        if (decision === 'remove' && before?.status === 'removed') continue;
        const file = await advance(
          tx,
          id,
          { type: `review.${decision}` },
          { reason: reason || null },
        );
        if (!file) throw uploadRefusals.already_decided();
        if (decision === 'reopen') await undoTakedown(tx, id);
        await account.audit(tx, {
          ...{ actor: visitor.user, action: `upload.${decision}`, subjectId: file.user_id },
          details: { upload: id, use: file.use, reason },
        });
      }
    });
    return OK;
  });

  router.handle(reviewRoutes.hashLists, async () => ({
    lists: await db.root
      .selectFrom('known_hashes')
      .select(['list as name', count])
      .groupBy('list')
      .orderBy('list')
      .execute(),
  }));

  router.handle(reviewRoutes.addHashes, ({ body: { name, kind, hashes, first_line }, visitor }) => {
    const lines = hashes.split(/\r?\n/).map((line) => line.trim().toLowerCase());
    const wrong = lines.findIndex((line) => line !== '' && !HASH_FORMS[kind].test(line));
    if (wrong >= 0)
      throw uploadRefusals.hash_invalid({ field: 'hashes', line: wrong + first_line });
    return db.transaction(async (tx) => {
      const { rows } = await sql`
        insert into known_hashes (list, hex, pdq)
        select ${name}, hex, ${kind === 'pdq' ? bitsOf(sql`hex`) : sql`null::bit(256)`}
        from unnest(${lines.filter(Boolean)}::text[]) hex
        on conflict do nothing returning 1`.execute(tx);
      let quarantined = 0;
      for (const { id } of await knownFiles(tx, { list: name }))
        if (await advance(tx, id, { type: 'hash.matched' }, { reason: name })) quarantined++;
      const details = { name, added: rows.length, quarantined };
      await account.audit(tx, { actor: visitor.user, action: 'hashes.add', details });
      return { ...OK, ...details };
    });
  });

  router.handle(reviewRoutes.deleteHashList, ({ params: { name }, visitor }) =>
    db.transaction(async (tx) => {
      await tx.deleteFrom('known_hashes').where('list', '=', name).execute();
      await account.audit(tx, { actor: visitor.user, action: 'hashes.delete', details: { name } });
      return OK;
    }),
  );
}
