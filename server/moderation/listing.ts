import { sql, type SelectQueryBuilder } from 'kysely';
import { PAGE_SIZE } from '#protocol/moderation/schemas.ts';

export async function pageOf<Db, Table extends keyof Db, Row>(
  query: SelectQueryBuilder<Db, Table, Row>,
  page: number,
): Promise<{ rows: Row[]; total: number }> {
  const rows = await query
    .limit(PAGE_SIZE)
    .offset((page - 1) * PAGE_SIZE)
    .execute();
  const counted = await query
    .clearSelect()
    .clearOrderBy()
    .select(sql<number>`count(*)`.as('total'))
    .execute();
  return { rows, total: (counted[0] as unknown as { total: number }).total };
}

/** The row with its `created_at` as the API gives it. */
export const dated = <Row extends { created_at: Date }>(
  row: Row,
): Omit<Row, 'created_at'> & { created_at: string } => ({
  ...row,
  created_at: row.created_at.toISOString(),
});

export const instantOf = (time: Date | number | null): string | null =>
  time === null ? null : new Date(time).toISOString();
