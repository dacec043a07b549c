import { sql, type RawBuilder } from 'kysely';
import type { Period } from '#protocol/ledger/inputs.ts';
import { PAYOUT_TYPES } from '#protocol/ledger/sources.ts';
import type { Reader } from '#server/platform/db/database.ts';

/** Every amount here is in millionths. */
export interface EarningDay {
  day: string;
  type: string;
  amount: number;
}

/** Every change of someone's earnings by day and type, a studio's cuts included. */
const earningRows: RawBuilder<unknown> = sql`(
  select user_id as owner_id, null::bigint as cut_of, day, type, amount from ledger_earnings
  union all
  select payee_id, model_id, day, type, amount from ledger_cut_earnings
)`;

export const isEarned: RawBuilder<boolean> = sql`type <> all(${PAYOUT_TYPES}::text[])`;

/** What a user earned, and what left for payouts. */
export async function earningDaysOf(
  db: Reader,
  userId: number,
  days: Period,
): Promise<EarningDay[]> {
  const { rows } = await sql<EarningDay>`
    select to_char(day, 'YYYY-MM-DD') as day, type, sum(amount)::bigint as amount
    from ${earningRows} earned
    where owner_id = ${userId} and day between ${days.from}::date and ${days.to}::date
    group by 1, 2 having sum(amount) <> 0 order by 1, 2`.execute(db);
  return rows;
}

/** The same by month, with `day` as `2027-01`, since the beginning. */
export async function earningMonthsOf(db: Reader, userId: number): Promise<EarningDay[]> {
  const { rows } = await sql<EarningDay>`
    select to_char(day, 'YYYY-MM') as day, type, sum(amount)::bigint as amount
    from ${earningRows} earned where owner_id = ${userId}
    group by 1, 2 having sum(amount) <> 0 order by 1, 2`.execute(db);
  return rows;
}

export async function cutsTakenFrom(db: Reader, modelId: number, days: Period): Promise<number> {
  const { rows } = await sql<{ amount: number }>`
    select coalesce(sum(amount), 0)::bigint as amount from ledger_cut_earnings
    where model_id = ${modelId} and ${isEarned}
      and day between ${days.from}::date and ${days.to}::date`.execute(db);
  return rows[0]?.amount ?? 0;
}

/** One account of earnings. Its balance is `held`, `uncollected` and `payable` together. */
export interface Payable {
  userId: number;
  /** For a studio: the model whom this is its cut of. */
  cutOf: number | null;
  /** Earned within the holding period. */
  held: number;
  /** Earned earlier, from post-pay credit that its spender has not paid for. */
  uncollected: number;
  payable: number;
}

/** A collection pays for a member's oldest credit, so their latest spends are the unpaid ones. */
const uncollectedSpends = sql`
  select transfer_id from (
    select transfer_id, -line.balance as owed,
      sum(-amount) over (partition by line.id order by transfer_id desc) + amount as later
    from ledger_accounts line, lateral (
      select transfer_id, amount from ledger_entries
      where funding = 'credit' and account_id = 'wallet:' || line.owner_id
      union all
      select transfer_id, amount from ledger_entries
      where funding = 'credit' and account_id > 'hold:' || line.owner_id || ':'
        and account_id < 'hold:' || line.owner_id || ';'
    ) entry
    where line.kind = 'credit' and line.overdraft > 0 and line.balance < 0 and amount < 0
      and transfer_id not in (select transfer_id from ledger_refunds)
      and exists (
        select from ledger_entries other where other.transfer_id = entry.transfer_id
          and split_part(other.account_id, ':', 1) in ('earnings', 'site'))
  ) spends where later < owed`;

/** The earnings of these users that are not empty. Those from the day `heldFrom` on must wait. */
export async function payablesOf(
  db: Reader,
  userIds: number[],
  heldFrom: string,
): Promise<Payable[]> {
  type Row = Pick<Payable, 'userId' | 'cutOf'> & Record<'balance' | 'recent' | 'unpaid', number>;
  const { rows } = await sql<Row>`
    with unpaid as materialized (
      select account_id, sum(amount) as amount
      from ledger_entries join ledger_transfers transfer on transfer.id = transfer_id
      where transfer_id in (${uncollectedSpends}) and funding = 'credit'
        and (created_at at time zone 'UTC')::date < ${heldFrom}::date
      group by account_id
    )
    select account.owner_id as "userId", model.id as "cutOf", balance,
      coalesce(unpaid.amount, 0)::bigint as unpaid, (
        select coalesce(sum(amount), 0)::bigint from ${earningRows} earned
        where earned.owner_id = account.owner_id and cut_of is not distinct from model.id
          and day >= ${heldFrom}::date and amount > 0 and ${isEarned}
      ) as recent
    from ledger_accounts account left join unpaid on account_id = account.id,
      lateral (select nullif(split_part(account.id, ':', 3), '')::bigint as id) model
    where kind in ('earnings', 'cut') and account.owner_id = any(${userIds}::bigint[]) and balance > 0
    order by account.id`.execute(db);
  return rows.map(({ balance, recent, unpaid, ...account }) => {
    const held = Math.min(balance, recent);
    const uncollected = Math.min(balance - held, unpaid);
    return { ...account, held, uncollected, payable: balance - held - uncollected };
  });
}
