import type { Migrations } from '#server/platform/db/tables.ts';
import { idempotencyMigrations } from '#server/platform/idempotency.ts';
import type { AccountRef } from './accounts.ts';
import { cutsAndPayouts } from './cut-tables.ts';
import type { Funding } from './moves.ts';

/** Amounts are millionths of a token, with one balance for each funding. */
export interface AccountRow extends AccountRef, Record<Funding, number> {
  balance: number;
  /** How many entries the account has. */
  version: number;
  /** How far below zero the balance may go. Null is without limit. */
  overdraft: number | null;
  /** The agreed limit of a credit line. Its overdraft is larger only while more is still owed. */
  allowance: number;
  is_closed: boolean;
}

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    ledger_accounts: AccountRow;
    ledger_transfers: {
      id: number;
      type: string;
      memo: string | null;
      actor_id: number | null;
      entry_count: number;
      created_at: Date;
    };
    ledger_entries: {
      transfer_id: number;
      line: number;
      account_id: string;
      funding: Funding;
      amount: number;
    };
    /** Entries of earnings accounts, summed by UTC day and type of transfer. */
    ledger_earnings: { user_id: number; day: string; type: string; amount: number };
    /** The same for the accounts of studios' cuts. */
    ledger_cut_earnings: {
      payee_id: number;
      model_id: number;
      day: string;
      type: string;
      amount: number;
    };
    ledger_cuts: { model_id: number; payee_id: number; per_million: number };
    /** The spends that have been undone. */
    ledger_refunds: { transfer_id: number };
  }
}

const tables = `
  create table ledger_accounts (
    id text collate "C" primary key,
    kind text not null
      check (kind in ('wallet', 'hold', 'earnings', 'site', 'issuer', 'credit', 'debt')),
    owner_id bigint references users,
    promotion bigint not null default 0,
    adjustment bigint not null default 0,
    import bigint not null default 0,
    paid bigint not null default 0,
    credit bigint not null default 0,
    balance bigint generated always as (promotion + adjustment + import + paid + credit) stored,
    version bigint not null default 0,
    overdraft bigint default 0 check (overdraft >= 0),
    is_closed boolean not null default false,
    constraint ledger_no_overdraft check (
      case when kind in ('issuer', 'credit', 'debt')
        then greatest(promotion, adjustment, import, paid, credit) <= 0
        else least(promotion, adjustment, import, paid, credit) >= 0 end),
    constraint ledger_within_limit
      check (promotion + adjustment + import + paid + credit >= -overdraft),
    constraint ledger_has_limit
      check (overdraft is not null or (kind <> 'credit' and id <> 'issuer:promotion')),
    constraint ledger_whole_tokens check (
      kind in ('earnings', 'site') or (promotion % 1000000 = 0 and adjustment % 1000000 = 0
        and import % 1000000 = 0 and paid % 1000000 = 0 and credit % 1000000 = 0)),
    constraint ledger_closed_is_empty check (
      not is_closed or (kind = 'hold' and promotion + adjustment + import + paid + credit = 0))
  ) with (fillfactor = 70);

  create sequence ledger_transfer_ids;
  create table ledger_transfers (
    id bigint primary key,
    type text not null,
    memo text,
    actor_id bigint references users,
    entry_count integer not null check (entry_count >= 2),
    created_at timestamptz not null
  );

  create table ledger_entries (
    transfer_id bigint not null,
    line integer not null check (line >= 1),
    account_id text collate "C" not null references ledger_accounts,
    funding text not null check (funding in ('promotion', 'adjustment', 'import', 'paid', 'credit')),
    amount bigint not null check (amount <> 0),
    primary key (transfer_id, line)
  );
  create index ledger_entries_by_account on ledger_entries (account_id, transfer_id, line);

  create table ledger_earnings (
    user_id bigint not null references users,
    day date not null,
    type text not null,
    amount bigint not null,
    primary key (user_id, day, type)
  ) with (fillfactor = 70);`;

/**
 * A transfer arrives whole, in one statement, and this is the only thing that moves a balance.
 * Its lines are numbered 1 to entry_count, so none can be added later.
 *
 * A trigger keeps its query plans. One made while the ledger was small would go on reading whole
 * tables as they grow, so those scans are off, and the trigger does a foreign key's work too.
 */
const posting = `
  create function ledger_post() returns trigger language plpgsql
  set enable_seqscan = off set jit = off as $$
  begin
    if exists (select from fresh group by transfer_id, funding having sum(amount) <> 0) then
      raise exception 'A transfer must sum to zero for each funding.' using errcode = '23514';
    end if;
    if exists (
      select from (select transfer_id, count(*), max(line) from fresh group by transfer_id) given
      where (select entry_count = given.count and entry_count = given.max
             from ledger_transfers where id = transfer_id) is not true
    ) then
      raise exception 'A transfer is written whole, and once.' using errcode = '23514';
    end if;

    update ledger_accounts account set
      promotion = account.promotion + change.promotion,
      adjustment = account.adjustment + change.adjustment,
      import = account.import + change.import,
      paid = account.paid + change.paid,
      credit = account.credit + change.credit,
      version = account.version + change.entries
    from (
      select account_id, count(*) as entries,
        coalesce(sum(amount) filter (where funding = 'promotion'), 0) as promotion,
        coalesce(sum(amount) filter (where funding = 'adjustment'), 0) as adjustment,
        coalesce(sum(amount) filter (where funding = 'import'), 0) as import,
        coalesce(sum(amount) filter (where funding = 'paid'), 0) as paid,
        coalesce(sum(amount) filter (where funding = 'credit'), 0) as credit
      from fresh group by account_id
    ) change
    where account.id = change.account_id and account.id = any(array(select account_id from fresh));

    insert into ledger_earnings (user_id, day, type, amount)
    select split_part(account_id, ':', 2)::bigint, transfer.day, transfer.type, sum(amount)
    from fresh, lateral (
      select (created_at at time zone 'UTC')::date as day, type
      from ledger_transfers where id = transfer_id limit 1
    ) transfer
    where account_id like 'earnings:%' group by 1, 2, 3
    on conflict (user_id, day, type) do update set amount = ledger_earnings.amount + excluded.amount;
    return null;
  end $$;
  create trigger ledger_post after insert on ledger_entries
    referencing new table as fresh for each statement execute function ledger_post();

  create function ledger_require_entries() returns trigger language plpgsql
  set enable_seqscan = off set jit = off as $$
  begin
    if exists (
      select from fresh
      where (select 1 from ledger_entries where transfer_id = fresh.id and line = 1) is null
    ) then
      raise exception 'A transfer is written whole, and once.' using errcode = '23514';
    end if;
    return null;
  end $$;
  create trigger ledger_require_entries after insert on ledger_transfers
    referencing new table as fresh for each statement execute function ledger_require_entries();`;

/** pg_trigger_depth() is 0 for a statement from outside, and 1 for those in ledger_post. */
const guards = `
  create function ledger_refuse() returns trigger language plpgsql as $$
  begin
    raise exception '%', tg_argv[0] using errcode = '23001';
  end $$;

  create trigger ledger_keep_transfers before update or delete or truncate on ledger_transfers
    execute function ledger_refuse('The ledger is append-only. A correction is a new transfer.');
  create trigger ledger_keep_entries before update or delete or truncate on ledger_entries
    execute function ledger_refuse('The ledger is append-only. A correction is a new transfer.');
  create trigger ledger_keep_accounts before delete or truncate on ledger_accounts
    execute function ledger_refuse('An account is never removed.');
  create trigger ledger_keep_earnings
    before insert or update or delete or truncate on ledger_earnings
    when (pg_trigger_depth() = 0)
    execute function ledger_refuse('Only a transfer changes earnings.');

  create trigger ledger_open_empty before insert on ledger_accounts for each row
    when ((new.promotion, new.adjustment, new.import, new.paid, new.credit, new.version)
      <> (0, 0, 0, 0, 0, 0))
    execute function ledger_refuse('Only a transfer changes a balance.');
  create trigger ledger_keep_balances
    before update of promotion, adjustment, import, paid, credit, version on ledger_accounts
    when (pg_trigger_depth() = 0)
    execute function ledger_refuse('Only a transfer changes a balance.');
  create trigger ledger_keep_owners before update of id, kind, owner_id on ledger_accounts
    execute function ledger_refuse('An account keeps its kind and its owner.');
  create trigger ledger_close_once before update on ledger_accounts for each row
    when (old.is_closed and (not new.is_closed or new.version <> old.version))
    execute function ledger_refuse('A hold closes once.');`;

/** `verifyLedger` checks that each is still there and switched on. */
export const GUARD_TRIGGERS = [
  ...(posting + guards + cutsAndPayouts).matchAll(/create trigger (\w+)/g),
].map(([, name]) => name ?? '');

export const ledgerMigrations: Migrations = {
  ...idempotencyMigrations,
  '0003_ledger': tables + posting + guards,
  '0150_ledger_cuts_and_payouts': cutsAndPayouts,
  '0151_ledger_credit_lines': `
    create index ledger_credit_lines on ledger_accounts (id) where kind = 'credit' and overdraft > 0;`,
};
