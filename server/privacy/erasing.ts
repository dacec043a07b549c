import { sql, type RawBuilder } from 'kysely';
import { retainedKind, type RetainedKind } from '#protocol/privacy/routes.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { columnsOf, rowsOf, statedFates, type Catalogue, type Stated } from './catalogue.ts';

/** One user's rows, in every table. */
export interface Subject {
  catalogue: Catalogue;
  userId: number;
  now: Date;
}

/** Whether a hold covers another user whom the row refers to. */
function isOthersEvidence(
  { catalogue, now }: Subject,
  { table, fate }: Stated,
): RawBuilder<boolean> {
  if (!fate.isEvidence) return sql`false`;
  const people = columnsOf(catalogue, table)
    .filter(({ target }) => target?.table === 'users')
    .map(({ name }) => sql.ref(`${table}.${name}`));
  return sql`exists (select from cases where held_until > ${now} and owner_id in (${sql.join(people)}))`;
}

async function hasRows(
  db: Reader,
  table: string,
  condition: RawBuilder<unknown>,
): Promise<boolean> {
  const { rows } = await sql`select 1 from ${sql.table(table)} where ${condition} limit 1`.execute(
    db,
  );
  return rows.length > 0;
}

export async function isEntangled(db: Reader, subject: Subject): Promise<boolean> {
  const { catalogue, userId } = subject;
  for (const one of statedFates(catalogue).filter(({ fate }) => fate.isEvidence)) {
    const held = sql`${rowsOf(catalogue, one, userId, 'all')} and ${isOthersEvidence(subject, one)}`;
    if (await hasRows(db, one.table, held)) return true;
  }
  return false;
}

/** An applicant who was never cleared for the camera leaves no performer's records. */
async function hasPerformed(db: Reader, userId: number): Promise<boolean> {
  const wasCleared = sql`user_id = ${userId} and status = 'approved'`;
  const isDepicted = sql`model_id = ${userId} or ${userId} = any(performer_ids)`;
  return (await hasRows(db, 'applications', wasCleared)) || hasRows(db, 'depictions', isDepicted);
}

/** The kinds of record that would outlive this account. */
export async function retainedKinds(db: Reader, subject: Subject): Promise<RetainedKind[]> {
  const { catalogue, userId } = subject;
  const found = new Set<RetainedKind>((await hasPerformed(db, userId)) ? ['performer'] : []);
  for (const { table, fate } of statedFates(catalogue)) {
    if (fate.kind !== 'retain' || fate.as === 'performer' || found.has(fate.as)) continue;
    if (await hasRows(db, table, rowsOf(catalogue, { table, fate }, userId, 'all')))
      found.add(fate.as);
  }
  return retainedKind.options.filter((kind) => found.has(kind));
}

/** Deletes the rows or, given `assignments`, changes them. */
async function apply(tx: Tx, subject: Subject, one: Stated, assignments?: string): Promise<void> {
  const table = sql.table(one.table);
  const statement = assignments
    ? sql`update ${table} set ${sql.raw(assignments)}`
    : sql`delete from ${table}`;
  await sql`${statement} where ${rowsOf(subject.catalogue, one, subject.userId, 'all')}
    and not ${isOthersEvidence(subject, one)}`.execute(tx);
}

/** Erases all that no duty requires. Running it again does no harm. */
export async function eraseData(tx: Tx, subject: Subject): Promise<void> {
  const isPerformer = await hasPerformed(tx, subject.userId);
  for (const one of statedFates(subject.catalogue)) {
    const { fate } = one;
    const isNeedless = fate.kind === 'retain' && fate.as === 'performer' && !isPerformer;
    if (fate.kind === 'erase' || isNeedless) await apply(tx, subject, one);
    else if (fate.blank) await apply(tx, subject, one, fate.blank);
  }
}

export async function eraseRecords(tx: Tx, subject: Subject): Promise<void> {
  for (const one of statedFates(subject.catalogue))
    if (one.fate.kind === 'retain') await apply(tx, subject, one, one.fate.thenBlank);
}
