/** Studios' cuts, payouts, collected credit and what the site bears, added to the first tables. */
export const cutsAndPayouts = `
  alter table ledger_accounts
    add column allowance bigint not null default 0 check (allowance >= 0),
    drop constraint ledger_accounts_kind_check,
    add constraint ledger_known_kind check (kind in ('wallet', 'hold', 'earnings', 'cut', 'site',
      'paid_out', 'settled', 'issuer', 'credit', 'debt', 'expense')),
    drop constraint ledger_no_overdraft,
    add constraint ledger_no_overdraft check (
      case when kind in ('issuer', 'credit', 'debt', 'expense')
        then greatest(promotion, adjustment, import, paid, credit) <= 0
        else least(promotion, adjustment, import, paid, credit) >= 0 end),
    drop constraint ledger_whole_tokens,
    add constraint ledger_whole_tokens check (
      kind in ('earnings', 'cut', 'site', 'paid_out', 'expense')
      or (promotion % 1000000 = 0 and adjustment % 1000000 = 0
        and import % 1000000 = 0 and paid % 1000000 = 0 and credit % 1000000 = 0));
  update ledger_accounts set allowance = overdraft where overdraft > 0;
  create index ledger_earners on ledger_accounts (owner_id) where kind in ('earnings', 'cut');
  create index ledger_credit_entries on ledger_entries (account_id, transfer_id)
    where funding = 'credit';
  create index ledger_transfers_by_time on ledger_transfers (created_at);

  create table ledger_cuts (
    model_id bigint not null references users,
    payee_id bigint not null references users,
    per_million integer not null check (per_million between 1 and 999999),
    primary key (model_id, payee_id)
  );
  create table ledger_refunds (transfer_id bigint primary key references ledger_transfers);

  create table ledger_cut_earnings (
    payee_id bigint not null references users,
    model_id bigint not null references users,
    day date not null,
    type text not null,
    amount bigint not null,
    primary key (payee_id, model_id, day, type)
  ) with (fillfactor = 70);
  create index ledger_cut_earnings_by_model on ledger_cut_earnings (model_id, day);

  create function ledger_post_cuts() returns trigger language plpgsql
  set enable_seqscan = off set jit = off as $$
  begin
    insert into ledger_cut_earnings (payee_id, model_id, day, type, amount)
    select split_part(account_id, ':', 2)::bigint, split_part(account_id, ':', 3)::bigint,
      transfer.day, transfer.type, sum(amount)
    from fresh, lateral (
      select (created_at at time zone 'UTC')::date as day, type
      from ledger_transfers where id = transfer_id limit 1
    ) transfer
    where account_id like 'cut:%' group by 1, 2, 3, 4
    on conflict (payee_id, model_id, day, type)
      do update set amount = ledger_cut_earnings.amount + excluded.amount;
    return null;
  end $$;
  create trigger ledger_post_cuts after insert on ledger_entries
    referencing new table as fresh for each statement execute function ledger_post_cuts();
  create trigger ledger_keep_cut_earnings
    before insert or update or delete or truncate on ledger_cut_earnings
    when (pg_trigger_depth() = 0)
    execute function ledger_refuse('Only a transfer changes earnings.');`;
