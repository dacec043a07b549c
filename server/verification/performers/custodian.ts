import { zipSync } from 'fflate';
import { sql } from 'kysely';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { performerDetails } from '#protocol/verification/application-routes.ts';
import { RECORDS_PER_PAGE, reviewRoutes } from '#protocol/verification/review-routes.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Parts } from '../parts.ts';
import { openPhoto } from '../pictures.ts';
import type { Applications } from './applications.ts';
import { stillPurpose } from './depictions.ts';
import { plainName, type Legal } from './legal.ts';
import { accessesOf, listed, sentApplications } from './review.ts';

const SCAN_PAGE = 500;

/** Finding and exporting performer records, for whoever must produce them. */
export function serveCustodian(
  { platform, account }: Parts,
  applications: Applications,
  legal: Legal,
): void {
  const { db, vault, clock } = platform;

  // A record must still be found by the name under which its performer appeared.
  account.onLeave('closing', async (tx, { id, username, display_name }) => {
    const rows = await tx
      .selectFrom('applications')
      .selectAll()
      .where('user_id', '=', id)
      .execute();
    for (const row of rows) {
      const before = applications.detailsOf(row);
      const names = new Set([before.other_names, username, display_name].filter(Boolean));
      const other_names = [...names].join(', ');
      if (!performerDetails.shape.other_names.safeParse(other_names).success) continue;
      const details = applications.encryptDetails(id, { ...before, other_names });
      await tx.updateTable('applications').set({ details }).where('id', '=', row.id).execute();
    }
  });

  async function performersIn(term: string): Promise<Set<number>> {
    const path = URL.canParse(term) ? new URL(term).pathname : term;
    const rows = await db.root
      .selectFrom('depictions')
      .select(sql<number>`unnest(performer_ids)`.as('id'))
      .distinct()
      .where(sql<boolean>`lower(path) = lower(${path}) or strpos(lower(title), lower(${term})) > 0`)
      .execute();
    return new Set(rows.map(({ id }) => id));
  }

  /** Names are encrypted, so they are compared here, a page of records at a time. */
  async function idsMatching(term: string): Promise<number[]> {
    const depicted = term ? await performersIn(term) : new Set<number>();
    const words = term.split(/\s+/).map(plainName).filter(Boolean);
    const found: number[] = [];
    for (let before = Number.MAX_SAFE_INTEGER; before > 0;) {
      const rows = await sentApplications(db.root)
        .select('display_name')
        .where('applications.id', '<', before)
        .orderBy('applications.id', 'desc')
        .limit(SCAN_PAGE)
        .execute();
      const isNamed = (row: (typeof rows)[number]): boolean => {
        const { legal_name, other_names } = applications.detailsOf(row);
        const names = [legal_name, other_names, row.username, row.display_name]
          .map(plainName)
          .join(' ');
        return words.length > 0 && words.every((word) => names.includes(word));
      };
      found.push(
        ...rows
          .filter((row) => !term || depicted.has(row.user_id) || isNamed(row))
          .map(({ id }) => id),
      );
      before = rows.at(-1)?.id ?? 0;
    }
    return found;
  }

  async function filesOf(reader: Reader, userId: number): Promise<Record<string, Uint8Array>> {
    const files: Record<string, Uint8Array> = {};
    const records = await sentApplications(reader)
      .where('user_id', '=', userId)
      .orderBy('applications.id')
      .execute();
    const pictures = await reader
      .selectFrom('identity_pictures')
      .selectAll()
      .where(
        'application_id',
        'in',
        records.map(({ id }) => id),
      )
      .execute();
    for (const one of pictures)
      files[`application-${one.application_id}/${one.kind}.jpg`] = openPhoto(vault, one);

    const signed = await reader
      .selectFrom('legal_documents')
      .selectAll()
      .where('signer_id', '=', userId)
      .where('signed_at', 'is not', null)
      .orderBy('signed_at')
      .execute();
    const documents = signed.map((document, index) => {
      const { kind, subject_id, version, text_sha256, signed_at } = document;
      const { text, signature } = legal.open(document);
      const file = `documents/${index + 1}-${kind}.txt`;
      files[file] = Buffer.from(text);
      return { file, kind, subject_id, version, text_sha256, signed_at, signature };
    });

    const shown = await reader
      .selectFrom('depictions')
      .selectAll()
      .where(sql<boolean>`performer_ids @> array[${userId}::integer]`)
      .orderBy('produced_at')
      .execute();
    const depictions = shown.map(({ id, title, path, produced_at, performer_ids, still }) => {
      const file = still && `stills/${id}.jpg`;
      if (file) files[file] = vault.decryptBytes(stillPurpose(id), Buffer.from(still));
      return { title, url: platform.url + path, produced_at, performer_ids, still: file };
    });

    const record = {
      exported_at: clock.date(),
      user_id: userId,
      applications: records.map((row) => ({
        ...listed(row),
        proof: row.proof,
        reason: row.reason,
        ...applications.detailsOf(row),
      })),
      documents,
      consents: await reader
        .selectFrom('partnerships')
        .innerJoin('users', 'users.id', 'model_id')
        .selectAll('partnerships')
        .select('username as model')
        .where('partner_id', '=', userId)
        .where('consented_at', 'is not', null)
        .execute(),
      depictions,
      accesses: await accessesOf(reader, userId).execute(),
    };
    return { 'record.json': Buffer.from(JSON.stringify(record, null, 2)), ...files };
  }

  account.router.handle(
    reviewRoutes.search,
    async ({ body: { term, page }, visitor: { user: actor } }) => {
      const ids = await idsMatching(term);
      const onPage = ids.slice((page - 1) * RECORDS_PER_PAGE, page * RECORDS_PER_PAGE);
      const rows = await sentApplications(db.root)
        .where(sql<boolean>`applications.id = any(${onPage}::bigint[])`)
        .orderBy('applications.id', 'desc')
        .execute();
      // A match ties a name to an account, so it counts as an access. The term is not kept.
      await db.transaction(async (tx) => {
        for (const subjectId of new Set(term ? rows.map(({ user_id }) => user_id) : []))
          await account.audit(tx, { actor, action: 'record.found', subjectId });
      });
      return { ...OK, records: rows.map(listed), total: ids.length };
    },
  );

  account.router.handle(
    reviewRoutes.export,
    async ({ params, visitor: { user: actor }, reply }) => {
      const row = await sentApplications(db.root)
        .where('applications.id', '=', Number(params.id))
        .executeTakeFirst();
      if (!row) throw shellRefusals.not_found();
      await db.transaction((tx) =>
        account.audit(tx, { actor, action: 'record.export', subjectId: row.user_id }),
      );
      const zip = zipSync(await filesOf(db.root, row.user_id), { level: 0 });
      reply.header('content-disposition', `attachment; filename="performer-${row.user_id}.zip"`);
      return Buffer.from(zip.buffer, zip.byteOffset, zip.length);
    },
  );
}
