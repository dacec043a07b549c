import { sql, type RawBuilder } from 'kysely';
import type { Balance } from '#protocol/billing/events.ts';
import type { Movement } from '#protocol/billing/routes.ts';
import { PAYOUT_TYPES } from '#protocol/ledger/sources.ts';
import type { Earnings } from '#protocol/tips/events.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { accounts } from './accounts.ts';
import { MILLIONTHS } from './moves.ts';

export type EarningTotals = Omit<Earnings, 'tips'>;

export async function balanceOf(db: Reader, userId: number): Promise<Balance> {
  const wallet = await db
    .selectFrom('ledger_accounts')
    .select(['balance', 'version'])
    .where('id', '=', accounts.wallet(userId).id)
    .executeTakeFirst();
  return { tokens: (wallet?.balance ?? 0) / MILLIONTHS, version: wallet?.version ?? 0 };
}

/** All in whole tokens. */
export interface Standing {
  tokens: number;
  /** What a reversal could not take back. Above 0, nothing can be spent. */
  debt: number;
  creditOwed: number;
}

export async function standingOf(db: Reader, userId: number): Promise<Standing> {
  const refs = [accounts.wallet(userId), accounts.debt(userId), accounts.source('credit', userId)];
  const rows = await db
    .selectFrom('ledger_accounts')
    .select(['kind', 'balance'])
    .where(
      'id',
      'in',
      refs.map((ref) => ref.id),
    )
    .execute();
  const read = (kind: string): number =>
    Math.abs(rows.find((row) => row.kind === kind)?.balance ?? 0) / MILLIONTHS;
  return { tokens: read('wallet'), debt: read('debt'), creditOwed: read('credit') };
}

export async function promotionLeft(db: Reader): Promise<number> {
  const issuer = await db
    .selectFrom('ledger_accounts')
    .select(['balance', 'allowance'])
    .where('id', '=', accounts.issuer('promotion').id)
    .executeTakeFirst();
  return issuer ? Math.max(0, issuer.allowance + issuer.balance) / MILLIONTHS : 0;
}

export const tokensQuery = (
  userIds: number[],
): RawBuilder<{ user_id: number; tokens: number }> => sql`
  select owner_id as user_id, balance / ${sql.lit(MILLIONTHS)} as tokens from ledger_accounts
  where id = any(${userIds.map((userId) => accounts.wallet(userId).id)}::text[])`;

export async function earningsOf(db: Reader, userId: number, now: Date): Promise<EarningTotals> {
  const day = now.toISOString().slice(0, 10);
  const { rows } = await sql<Record<'today' | 'total' | 'version', number | null>>`
    select (sum(amount) filter (where day = ${day}::date))::bigint as today,
      sum(amount)::bigint as total,
      (select version from ledger_accounts where id = ${accounts.earnings(userId).id}) as version
    from ledger_earnings where user_id = ${userId} and type <> all(${PAYOUT_TYPES}::text[])`.execute(
    db,
  );
  const [sums] = rows;
  return {
    day,
    today: (sums?.today ?? 0) / MILLIONTHS,
    total: (sums?.total ?? 0) / MILLIONTHS,
    version: sums?.version ?? 0,
  };
}

export async function movementsOf(
  db: Reader,
  userId: number,
  limit: number,
  beforeId = Number.MAX_SAFE_INTEGER,
): Promise<Movement[]> {
  const { rows } = await sql<Omit<Movement, 'created_at'> & { created_at: Date }>`
    select transfer.id, transfer.type, token_change, transfer.created_at, (
      select username from ledger_entries
      join ledger_accounts payee on payee.id = account_id and payee.kind = 'earnings'
      join users on users.id = payee.owner_id
      where transfer_id = transfer.id order by line limit 1
    ) as username
    from (
      select transfer_id, (sum(amount) / ${sql.lit(MILLIONTHS)})::bigint as token_change
      from ledger_entries where account_id = ${accounts.wallet(userId).id}
        and transfer_id < ${beforeId}::bigint
      group by transfer_id order by transfer_id desc limit ${limit}
    ) latest
    join ledger_transfers transfer on transfer.id = latest.transfer_id
    order by transfer.id desc`.execute(db);
  return rows.map((row) => ({ ...row, created_at: row.created_at.toISOString() }));
}
