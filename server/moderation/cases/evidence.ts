import { createHash } from 'node:crypto';
import type { CaseRecord } from '#protocol/moderation/cases.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { isHeld } from '../holds.ts';
import type { Captured } from '../reportable.ts';
import { moderationSettings } from '../settings.ts';

/** Per case, so that reporting one room over and over cannot fill the disk. */
const MAX_PIECES = 60;
const TEXT_PURPOSE = 'evidence text';

/** Copies of what was reported, encrypted, and kept until some time after their case closes. */
export interface Evidence {
  /** Runs outside a transaction, once the case exists. What the case already has is skipped. */
  keep: (caseId: number, captured: Pick<Captured, 'text' | 'files'>) => Promise<void>;
  list: (db: Reader, caseId: number) => Promise<CaseRecord['evidence']>;
  readFile: (caseId: number, id: number) => Promise<{ bytes: Buffer; type: string } | undefined>;
}

const sha256Of = (data: string | Uint8Array): string =>
  createHash('sha256').update(data).digest('hex');

const piecesOf = (db: Reader, caseId: number) =>
  db.selectFrom('case_evidence').selectAll().where('case_id', '=', caseId).orderBy('id');

export function createEvidence(platform: Platform): Evidence {
  const { db, files, vault, clock, jobs } = platform;
  const { evidenceDays } = platform.settings(moderationSettings);

  /** Gives the keys of the files to delete. What is held stays. */
  async function purge(tx: Tx, id: number): Promise<string[]> {
    const found = tx.selectFrom('cases').selectAll().where('id', '=', id).forNoKeyUpdate();
    const row = await found.executeTakeFirstOrThrow();
    const thing = { kind: row.kind, id: row.target_id, ownerId: row.owner_id ?? undefined };
    if (await isHeld(tx, thing, clock.date())) return [];
    await tx.updateTable('cases').set({ is_purged: true }).where('id', '=', id).execute();
    await tx.updateTable('case_reports').set({ sealed: null }).where('case_id', '=', id).execute();
    const gone = tx.deleteFrom('case_evidence').where('case_id', '=', id).returning('file_key');
    return (await gone.execute()).flatMap(({ file_key }) => file_key ?? []);
  }

  jobs.every(6 * HOUR, 'evidence', async (stopping) => {
    const old = await db.root
      .selectFrom('cases')
      .select('id')
      .where('is_purged', '=', false)
      .where('closed_at', '<', clock.date(-evidenceDays * DAY))
      .execute();
    for (const { id } of old) {
      if (stopping.aborted) return;
      for (const key of await db.transaction((tx) => purge(tx, id))) await files.delete(key);
    }
  });

  return {
    async keep(case_id, { text, files: given = [] }) {
      if ((await piecesOf(db.root, case_id).execute()).length >= MAX_PIECES) return;
      const pieces = [];
      for (const { bytes, type } of given) {
        const sha256 = sha256Of(bytes);
        const file_key = `evidence/${case_id}/${sha256}`;
        await files.put(file_key, vault.encryptBytes(file_key, bytes));
        pieces.push({ sha256, file_key, file_type: type });
      }
      if (text)
        pieces.push({ sha256: sha256Of(text), sealed_text: vault.encrypt(TEXT_PURPOSE, text) });
      if (pieces.length === 0) return;
      await db.root
        .insertInto('case_evidence')
        .values(pieces.map((piece) => ({ ...piece, case_id, created_at: clock.date() })))
        .onConflict((taken) => taken.doNothing())
        .execute();
    },
    list: async (reader, caseId) =>
      (await piecesOf(reader, caseId).execute()).map((piece) => ({
        ...{ id: piece.id, type: piece.file_type, sha256: piece.sha256 },
        text: piece.sealed_text && vault.decrypt<string>(TEXT_PURPOSE, piece.sealed_text),
        created_at: piece.created_at.toISOString(),
      })),
    async readFile(caseId, id) {
      const piece = await piecesOf(db.root, caseId).where('id', '=', id).executeTakeFirst();
      if (!piece?.file_key || !piece.file_type) return undefined;
      const sealed = await files.get(piece.file_key);
      return sealed && { bytes: vault.decryptBytes(piece.file_key, sealed), type: piece.file_type };
    },
  };
}
