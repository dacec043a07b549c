import { sql } from 'kysely';
import type { Membership } from '#protocol/account/user.ts';
import { billingEvents } from '#protocol/billing/events.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import { accounts, type AccountRef } from './accounts.ts';
import { rowOf, type BookRow, type Entry } from './book.ts';
import { CREDIT_RETURNED, tightenCredit } from './credit.ts';
import { accountsOf, checkMove } from './enter.ts';
import { MILLIONTHS, type Move, type Outcome, type Posted } from './moves.ts';
import { enterWithin, isSpending, type SpendPolicy } from './terms.ts';

type LockedAccount = BookRow & { owner: { username: string; membership: Membership } | null };

interface Transfer {
  move: Move;
  entries: Entry[];
  outcome?: Posted;
}

const LOCKED_COLUMNS = sql`
  account.*, (
    select json_build_object('username', username, 'membership', membership)
    from users where users.id = account.owner_id and account.kind = 'wallet'
  ) as owner, (
    select json_agg(json_build_object('payeeId', payee_id, 'perMillion', per_million) order by payee_id)
    from ledger_cuts where model_id = account.owner_id and account.kind = 'earnings'
  ) as cuts`;

const bookOf = (rows: LockedAccount[]): Map<string, LockedAccount> =>
  new Map(rows.map((row) => [row.id, row]));

/**
 * Opens the accounts that are new and locks them all, by id, so that batches cannot deadlock. A
 * model's earnings bring the accounts of their studios' cuts along.
 */
export async function lockAccounts(
  tx: Tx,
  refs: AccountRef[],
): Promise<Map<string, LockedAccount>> {
  const distinct = [...new Map(refs.map((ref) => [ref.id, ref])).values()];
  const wanted = sql`
    with given as (
      select * from jsonb_to_recordset(${JSON.stringify(distinct)}::jsonb)
        as (id text, kind text, owner_id bigint)
    ), wanted as (
      select * from given
      union
      select 'cut:' || payee_id || ':' || model_id, 'cut', payee_id from ledger_cuts
      where model_id = any(array(select owner_id from given where kind = 'earnings'))
    )`;
  // A lock is far cheaper than an upsert. It takes all of them or none, to keep the order.
  const { rows: existing } = await sql<LockedAccount>`
    ${wanted}
    select ${LOCKED_COLUMNS} from ledger_accounts account
    where id = any(array(select id from wanted))
      and (select count(*) from wanted) =
        (select count(*) from ledger_accounts where id = any(array(select id from wanted)))
    order by id collate "C" for no key update of account`.execute(tx);
  if (existing.length > 0) return bookOf(existing);

  const { rows } = await sql<LockedAccount>`
    ${wanted}
    insert into ledger_accounts as account (id, kind, owner_id, overdraft)
    select id, kind, owner_id,
      case when kind in ('debt', 'expense', 'issuer') and id <> 'issuer:promotion' then null else 0 end
    from wanted order by id collate "C"
    on conflict (id) do update set is_closed = account.is_closed
    returning ${LOCKED_COLUMNS}`.execute(tx);
  return bookOf(rows);
}

/** Ids are drawn under the accounts' locks, so an account's transfers commit in order of id. */
async function write(tx: Tx, transfers: Transfer[], now: Date): Promise<void> {
  const given = transfers.map(({ move: { type, memo, actorId, at }, entries }) => ({
    type,
    memo,
    entries,
    at,
    actor_id: actorId,
  }));
  const { rows } = await sql<{ id: number }>`
    with given as materialized (
      select nextval('ledger_transfer_ids') as id, * from rows from (
        jsonb_to_recordset(${JSON.stringify(given)}::jsonb)
          as (type text, memo text, actor_id bigint, entries jsonb, at timestamptz)
      ) with ordinality
    ), transfers as (
      insert into ledger_transfers (id, type, memo, actor_id, entry_count, created_at)
      select id, type, memo, actor_id, jsonb_array_length(entries), coalesce(at, ${now}::timestamptz)
      from given
    ), entries as (
      insert into ledger_entries (transfer_id, line, account_id, funding, amount)
      select given.id, entry.ordinality, account_id, funding, amount from given, rows from (
        jsonb_to_recordset(given.entries) as (account_id text, funding text, amount bigint)
      ) with ordinality entry
    )
    select id from given order by ordinality`.execute(tx);
  transfers.forEach(({ outcome }, index) => {
    if (outcome) outcome.transferId = rows[index]?.id ?? null;
  });
}

const earnedBy = (entries: Entry[]): number =>
  entries.reduce((sum, one) => sum + (one.account_id.startsWith('earnings:') ? one.amount : 0), 0);

export async function post(
  { clock, outbox }: Pick<Platform, 'clock' | 'outbox'>,
  tx: Tx,
  moves: Move[],
  policy?: SpendPolicy,
): Promise<Outcome[]> {
  if (moves.length === 0) return [];
  moves.forEach(checkMove);
  const terms = await policy?.termsOf(tx, [...new Set(moves.map(({ userId }) => userId))], {
    lock: true,
  });
  const spenders = new Set(
    moves.filter((move) => isSpending(move) && terms?.has(move.userId)).map(({ userId }) => userId),
  );
  const book = await lockAccounts(tx, moves.flatMap(accountsOf));
  const transfers: Transfer[] = [];
  const closedHolds: string[] = [];

  const outcomes = moves.map((move): Outcome => {
    const wallet = rowOf(book, accounts.wallet(move.userId));
    const before = wallet.balance;
    const entered = enterWithin(book, move, terms?.get(move.userId));
    if (typeof entered === 'string') return { ok: false, refusal: entered };

    const balance = { tokens: wallet.balance / MILLIONTHS, version: wallet.version };
    const earned = earnedBy(entered.flatMap((one) => one.entries));
    const outcome: Posted = { ok: true, transferId: null, balance, earned };
    for (const one of entered.filter(({ entries }) => entries.length > 0)) {
      transfers.push(one.move === move ? { move, entries: one.entries, outcome } : one);
    }
    if (move.kind === 'release') closedHolds.push(accounts.hold(move.userId, move.hold).id);

    const owner = book.get(wallet.id)?.owner;
    if (owner && wallet.balance !== before) {
      outbox.publish(tx, channels.user(move.userId), billingEvents.tokens, {
        tokens: balance.tokens,
        version: balance.version,
        username: owner.username,
        membership: owner.membership,
        token_change: (wallet.balance - before) / MILLIONTHS,
        type: move.type,
        // The site has no private messages that a balance could unlock.
        pmIsEnabled: false,
      });
    }
    return outcome;
  });

  if (transfers.length > 0) await write(tx, transfers, clock.date());
  if (closedHolds.length > 0) {
    await tx
      .updateTable('ledger_accounts')
      .set({ is_closed: true })
      .where('id', 'in', closedHolds)
      .execute();
  }
  const repaid = transfers.filter(
    ({ move }) => move.kind === 'collect' || move.type === CREDIT_RETURNED,
  );
  if (repaid.length > 0)
    await tightenCredit(
      tx,
      repaid.map(({ move }) => move.userId),
    );
  for (const userId of spenders) await policy?.afterSpending(tx, userId);
  return outcomes;
}
