import { sql } from 'kysely';
import type { Reader } from '#server/platform/db/database.ts';
import { accounts, type AccountRef } from './accounts.ts';
import type { Funding } from './moves.ts';

const EXPORT_PAGE = 1000;

/** In millionths. The balances of all the kinds sum to zero. */
export type KindTotal = Record<Funding | 'balance', number> & { kind: AccountRef['kind'] };

export async function totalsByKind(db: Reader): Promise<KindTotal[]> {
  const { rows } = await sql<KindTotal>`
    select kind, sum(balance)::bigint as balance, sum(paid)::bigint as paid,
      sum(promotion)::bigint as promotion, sum(adjustment)::bigint as adjustment,
      sum(import)::bigint as import, sum(credit)::bigint as credit
    from ledger_accounts group by kind`.execute(db);
  return rows;
}

export interface Recipient {
  username: string;
  /** Millionths, from this member. */
  amount: number;
}

/** The models and studios who have earned most from a member's bought tokens since a moment. */
export async function recipientsOf(db: Reader, userId: number, since: Date): Promise<Recipient[]> {
  const holds = accounts.hold(userId, '').id;
  const { rows } = await sql<Recipient>`
    select username, sum(amount)::bigint as amount
    from ledger_entries
    join ledger_accounts payee on payee.id = account_id and payee.kind in ('earnings', 'cut')
    join users on users.id = payee.owner_id
    where funding = 'paid' and transfer_id in (
      select transfer_id from ledger_entries join ledger_transfers transfer on transfer.id = transfer_id
      where amount < 0 and created_at >= ${since}
        and (account_id = ${accounts.wallet(userId).id} or account_id like ${`${holds}%`})
      except select transfer_id from ledger_refunds)
    group by username order by 2 desc, 1 limit 20`.execute(db);
  return rows;
}

export interface JournalLine {
  transfer_id: number;
  created_at: Date;
  type: string;
  memo: string | null;
  actor: string | null;
  account_id: string;
  owner: string | null;
  funding: Funding;
  amount: number;
}

/** Every entry from `from` until before `until`, in pages that each hold whole transfers. */
export async function* journalOf(
  db: Reader,
  from: Date,
  until: Date,
): AsyncGenerator<JournalLine[]> {
  for (let after = 0; ;) {
    const { rows } = await sql<JournalLine>`
      select transfer_id, transfer.created_at, transfer.type, memo, actor.username as actor,
        account_id, owner.username as owner, funding, amount
      from (
        select * from ledger_transfers
        where id > ${after} and created_at >= ${from} and created_at < ${until}
        order by id limit ${EXPORT_PAGE}
      ) transfer
      join ledger_entries on transfer_id = transfer.id
      join ledger_accounts account on account.id = account_id
      left join users owner on owner.id = account.owner_id
      left join users actor on actor.id = transfer.actor_id
      order by transfer_id, line`.execute(db);
    const last = rows.at(-1);
    if (!last) return;
    yield rows;
    after = last.transfer_id;
  }
}

type Balances = Record<'id' | 'unspent' | 'bought' | 'earnings' | 'debt' | 'credit', number> & {
  username: string;
};

/** What the site and each of the next users owe one another, in millionths. */
export async function balancesAfter(
  db: Reader,
  afterUserId: number,
  limit: number,
): Promise<Balances[]> {
  const { rows } = await sql<Balances>`
    select users.id, username,
      coalesce(sum(balance) filter (where kind in ('wallet', 'hold')), 0)::bigint as unspent,
      coalesce(sum(paid) filter (where kind in ('wallet', 'hold')), 0)::bigint as bought,
      coalesce(sum(balance) filter (where kind in ('earnings', 'cut')), 0)::bigint as earnings,
      coalesce(-sum(balance) filter (where kind = 'debt'), 0)::bigint as debt,
      coalesce(-sum(balance) filter (where kind = 'credit'), 0)::bigint as credit
    from ledger_accounts join users on users.id = owner_id
    where owner_id > ${afterUserId} and balance <> 0
      and kind in ('wallet', 'hold', 'earnings', 'cut', 'debt', 'credit')
    group by users.id order by users.id limit ${limit}`.execute(db);
  return rows;
}
