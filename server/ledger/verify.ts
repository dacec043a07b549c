import { sql } from 'kysely';
import type { Database, Reader } from '#server/platform/db/database.ts';
import { FUNDINGS, MILLIONTHS, type Funding } from './moves.ts';
import { GUARD_TRIGGERS, type AccountRow } from './tables.ts';

export interface Verdict {
  ok: boolean;
  problems: string[];
  summary: string;
}

const LISTED_PROBLEMS = 100;
const BELOW_ZERO: AccountRow['kind'][] = ['issuer', 'credit', 'debt', 'expense'];
const FRACTIONAL: AccountRow['kind'][] = ['earnings', 'cut', 'site', 'paid_out', 'expense'];

interface Audit {
  db: Reader;
  pageSize: number;
  report: (problem: string) => void;
}

/** An account and what is derived from it, with its last transfer, as one statement saw them. */
type Snapshot = AccountRow & { last_transfer: number; earnings: Record<string, number> | null };

interface EntryRow {
  account_id: string;
  transfer_id: number;
  line: number;
  funding: Funding;
  amount: number;
  /** The day and type of its transfer, or null if that is missing. */
  heading: string | null;
}

const inTokens = (millionths: number): number => millionths / MILLIONTHS;

async function checkTriggers({ db, report }: Audit): Promise<void> {
  const { rows } = await sql<{ name: string }>`
    select tgname as name from pg_trigger where tgenabled in ('O', 'A')`.execute(db);
  for (const name of GUARD_TRIGGERS) {
    if (!rows.some((row) => row.name === name)) report(`The trigger ${name} is missing or off.`);
  }
}

/** Stops at the transfer that was last when it began, so that it ends on a busy site too. */
async function checkTransfers({ db, pageSize, report }: Audit): Promise<number> {
  const { last } = await db
    .selectFrom('ledger_transfers')
    .select(sql<number>`coalesce(max(id), 0)`.as('last'))
    .executeTakeFirstOrThrow();
  let count = 0;
  for (let after: number | undefined = 0; after !== undefined;) {
    type Row = { id: number; entry_count: number; found: number; lost: number; is_even: boolean };
    const { rows }: { rows: Row[] } = await sql<Row>`
      select id, entry_count, coalesce(found, 0)::int as found, coalesce(lost, 0)::int as lost,
        coalesce(is_even, true) as is_even
      from ledger_transfers transfer, lateral (
        select sum(found) as found, sum(lost) as lost, bool_and(total = 0) as is_even from (
          select count(*) as found, count(*) - count(account.id) as lost, sum(amount) as total
          from ledger_entries left join ledger_accounts account on account.id = account_id
          where transfer_id = transfer.id group by funding
        ) by_funding
      ) sums
      where id > ${after} and id <= ${last} order by id limit ${pageSize}`.execute(db);
    for (const { id, entry_count, found, lost, is_even } of rows) {
      if (!is_even) report(`Transfer ${id} does not sum to zero.`);
      if (found !== entry_count) report(`Transfer ${id} has ${found} of ${entry_count} entries.`);
      if (lost > 0) report(`Transfer ${id} names an account that is missing.`);
    }
    count += rows.length;
    after = rows.at(-1)?.id;
  }
  return count;
}

/** Replays one account's entries, oldest first, and then compares them with its row. */
function replayOf(account: Snapshot, report: Audit['report']) {
  const { id, kind } = account;
  const sums = { promotion: 0, adjustment: 0, import: 0, paid: 0, credit: 0 };
  const earnings: Record<string, number> = {};
  let entries = 0;
  let overdrawnBy: number | undefined;

  return {
    add({ transfer_id, funding, amount, heading }: EntryRow): void {
      // It committed after the row was read.
      if (transfer_id > account.last_transfer) return;
      entries += 1;
      sums[funding] += amount;
      if (BELOW_ZERO.includes(kind) ? sums[funding] > 0 : sums[funding] < 0) {
        overdrawnBy ??= transfer_id;
      }
      if (heading === null) report(`${id} has an entry of the missing transfer ${transfer_id}.`);
      else if (kind === 'earnings' || kind === 'cut')
        earnings[heading] = (earnings[heading] ?? 0) + amount;
    },
    finish(): void {
      if (overdrawnBy !== undefined) report(`${id} was overdrawn by transfer ${overdrawnBy}.`);
      if (entries !== account.version)
        report(`${id} has ${entries} of ${account.version} entries.`);
      for (const funding of FUNDINGS) {
        const [shown, summed] = [inTokens(account[funding]), inTokens(sums[funding])];
        if (account[funding] !== sums[funding]) {
          report(`${id} shows ${shown} ${funding} tokens, but its entries make ${summed}.`);
        }
        if (!FRACTIONAL.includes(kind) && !Number.isInteger(summed)) {
          report(`${id} holds a fraction of a token.`);
        }
      }
      const total = FUNDINGS.reduce((sum, funding) => sum + sums[funding], 0);
      if (total < -(account.overdraft ?? Infinity)) report(`${id} is past its limit.`);
      if (account.is_closed && total !== 0) report(`${id} is closed but not empty.`);
      for (const heading of Object.keys({ ...earnings, ...account.earnings })) {
        if (earnings[heading] !== account.earnings?.[heading]) {
          report(`${id} shows other earnings for ${heading} than its entries make.`);
        }
      }
    },
  };
}

async function checkAccountPage({ db, pageSize, report }: Audit, page: Snapshot[]): Promise<void> {
  const replays = new Map(page.map((account) => [account.id, replayOf(account, report)]));
  const lastTransfer = Math.max(...page.map((account) => account.last_transfer));
  let after: Pick<EntryRow, 'account_id' | 'transfer_id' | 'line'> | undefined = {
    account_id: page[0]?.id ?? '',
    transfer_id: 0,
    line: 0,
  };
  while (after) {
    const { rows }: { rows: EntryRow[] } = await sql<EntryRow>`
      select entry.*, (
        select to_char(created_at at time zone 'UTC', 'YYYY-MM-DD ') || type
        from ledger_transfers where id = transfer_id
      ) as heading
      from ledger_entries entry
      where (account_id, transfer_id, line) > (${after.account_id}, ${after.transfer_id}, ${after.line})
        and account_id <= ${page.at(-1)?.id} and transfer_id <= ${lastTransfer}
      order by account_id, transfer_id, line limit ${pageSize}`.execute(db);
    for (const entry of rows) replays.get(entry.account_id)?.add(entry);
    after = rows.at(-1);
  }
  for (const replay of replays.values()) replay.finish();
}

async function checkAccounts(audit: Audit): Promise<number> {
  let count = 0;
  for (let after = ''; ;) {
    const { rows } = await sql<Snapshot>`
      select account.*,
        (select coalesce(max(transfer_id), 0) from ledger_entries where account_id = account.id)
          as last_transfer,
        (select jsonb_object_agg(to_char(day, 'YYYY-MM-DD ') || type, amount) from (
          select day, type, amount from ledger_earnings
          where user_id = account.owner_id and account.kind = 'earnings'
          union all
          select day, type, amount from ledger_cut_earnings
          where payee_id = account.owner_id and account.id = 'cut:' || payee_id || ':' || model_id
        ) days) as earnings
      from ledger_accounts account
      where id > ${after} order by id limit ${audit.pageSize}`.execute(audit.db);
    const last = rows.at(-1);
    if (!last) return count;
    await checkAccountPage(audit, rows);
    count += rows.length;
    after = last.id;
  }
}

/**
 * Recomputes everything from the entries. It takes no lock and holds no transaction, so the site
 * can go on: entries never change, and each account is replayed only as far as its row had come.
 */
export async function verifyLedger(db: Database, { pageSize = 1000 } = {}): Promise<Verdict> {
  const problems: string[] = [];
  let found = 0;
  const report = (problem: string): void => {
    if (++found <= LISTED_PROBLEMS) problems.push(problem);
  };
  const audit = { db: db.root, pageSize, report };

  await checkTriggers(audit);
  const transfers = await checkTransfers(audit);
  const accounts = await checkAccounts(audit);

  const checked = `Transfers checked: ${transfers}. Accounts checked: ${accounts}.`;
  const listed =
    found > problems.length ? `, of which the first ${problems.length} are listed` : '';
  const summary =
    found === 0
      ? `The ledger balances. ${checked}`
      : `The ledger does not balance. ${checked} Problems found: ${found}${listed}.`;
  return { ok: found === 0, problems, summary };
}
