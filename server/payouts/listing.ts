import { sql, type RawBuilder } from 'kysely';
import type { Payout } from '#protocol/payouts/records.ts';
import type { Reader } from '#server/platform/db/database.ts';

type Listed = Payout & { run_id: number | null };

/** The payouts that meet a condition on the table `payouts`, newest first, with their lines. */
export async function listPayouts(
  db: Reader,
  condition: RawBuilder<unknown>,
  limit?: number,
): Promise<Listed[]> {
  const { rows } = await sql<Omit<Listed, 'created_at'> & { created_at: Date }>`
    select payouts.id, username, cents, state, account_hint, reason, run_id, payouts.created_at, (
      select jsonb_agg(
        jsonb_build_object('username', model.username, 'is_cut', cut_of is not null, 'cents', line.cents)
        order by model.username, cut_of)
      from payout_lines line join users model on model.id = coalesce(cut_of, owner_id)
      where payout_id = payouts.id
    ) as lines
    from payouts join users on users.id = user_id
    where ${condition} order by payouts.id desc limit ${limit ?? null}`.execute(db);
  return rows.map((row) => ({ ...row, created_at: row.created_at.toISOString() }));
}
