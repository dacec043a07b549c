import { sql, type RawBuilder } from 'kysely';
import type { Contender } from '#protocol/versus/records.ts';
import { mayBroadcast } from '#server/access/index.ts';
import { fileUrl, findUser, type User, type Visitor } from '#server/account/index.ts';
import type { Browse } from '#server/browse/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { ShowParts, Shows } from '#server/shows/index.ts';

export type VersusParts = ShowParts & { shows: Shows; browse: Browse };

/**
 * Everything but a tip takes this one lock first, so nobody gets into two battles at once. A tip
 * only moves a score, and locks just its battle's row, after the ledger's accounts.
 */
export const inTurn = <Result>(
  { platform }: VersusParts,
  work: (tx: Tx) => Promise<Result>,
): Promise<Result> =>
  platform.db.transaction(async (tx) => {
    await sql`select pg_advisory_xact_lock(hashtextextended('versus', 0))`.execute(tx);
    return work(tx);
  });

/** For a query on the table `users`: live, and in no paid show or break. */
export const isOnStage = ({ room }: VersusParts): RawBuilder<boolean> => sql`(
  ${room.sql.status} = 'online'
  and exists (select from transmissions where model_id = users.id and audience = 'public'))`;

/** Those of these models who are on stage, in the order given. */
export async function onStage(parts: VersusParts, db: Reader, ids: number[]): Promise<number[]> {
  const models = await db
    .selectFrom('users')
    .selectAll()
    .where(sql<boolean>`id = any(${ids}::bigint[])`)
    .where(isOnStage(parts))
    .execute();
  const present = models.filter((model) => mayBroadcast(model, parts.platform.clock.now()));
  return ids.filter((id) => present.some((model) => model.id === id));
}

export const describeModel = (
  model: Pick<User, 'username' | 'display_name' | 'avatar_file'>,
): Contender => ({
  username: model.username,
  displayName: model.display_name,
  avatarUrl: fileUrl(model.avatar_file),
});

/** Null if the model's room does not exist for this visitor. */
export async function modelSeenBy(
  { access }: VersusParts,
  db: Reader,
  visitor: Visitor,
  modelId: number,
): Promise<Contender | null> {
  const model = await findUser(db, modelId);
  return model && !(await access.denial(db, visitor, model, 'page')) ? describeModel(model) : null;
}
