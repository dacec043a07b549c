import type { Migrations } from '#server/platform/db/tables.ts';

export const billingMigrations: Migrations = {
  '0008_billing': `
    create table token_packs (
      id text primary key,
      tokens integer not null check (tokens > 0),
      price_cents integer not null,
      is_on_sale boolean not null default true,
      is_promoted boolean not null default false,
      -- Tokens sold for less than they pay out could be tipped to an accomplice at a profit.
      constraint pack_covers_its_tokens check (price_cents >= tokens * 10)
    );
    insert into token_packs (id, tokens, price_cents, is_promoted) values
      ('1_50', 50, 599, false),
      ('1_100', 100, 1099, false),
      ('1_200', 200, 2099, true),
      ('1_500', 500, 5099, false),
      ('1_1000', 1000, 10000, false);

    create table orders (
      id text primary key,
      user_id bigint not null references users,
      pack_id text not null references token_packs,
      tokens integer not null check (tokens > 0),
      price_cents integer not null check (price_cents > 0),
      currency text not null,
      biller text not null,
      status text not null check (status in ('pending', 'paid', 'declined', 'expired', 'review')),
      deadline timestamptz,
      sale_id text,
      transfer_id bigint unique references ledger_transfers,
      created_at timestamptz not null,
      paid_at timestamptz,
      constraint orders_one_per_sale unique (biller, sale_id),
      constraint orders_paid_by_a_sale
        check (num_nonnulls(sale_id, transfer_id, paid_at) = case status when 'paid' then 3 else 0 end)
    );
    create index orders_by_user on orders (user_id, created_at);
    create index orders_by_deadline on orders (deadline) where deadline is not null;

    create table biller_notices (
      biller text not null,
      event text not null,
      reference text not null,
      outcome text not null,
      order_id text,
      amount text not null,
      currency text not null,
      created_at timestamptz not null,
      primary key (biller, event, reference, outcome)
    );`,

  '0140_shop': `
    alter table token_packs
      drop constraint pack_covers_its_tokens,
      drop constraint token_packs_tokens_check,
      add column membership text check (membership in ('vip', 'super_vip', 'premium')),
      add column audience text not null default 'everyone'
        check (audience in ('everyone', 'first_purchase', 'top_spender', 'age_check')),
      add column advert_ids text[] not null default '{}',
      add column perks text[] not null default '{}',
      add constraint pack_sells_something
        check (price_cents > 0 and (tokens > 0 or (tokens = 0 and membership is not null)));
    insert into token_packs (id, tokens, price_cents, is_on_sale, membership, audience) values
      ('offer_age_check', 300, 1099, true, null, 'age_check'),
      ('membership_premium', 0, 499, false, 'premium', 'everyone'),
      ('membership_vip', 75, 1499, false, 'vip', 'everyone'),
      ('membership_super_vip', 250, 3499, false, 'super_vip', 'everyone');

    alter table orders
      alter column pack_id drop not null,
      drop constraint orders_tokens_check,
      drop constraint orders_status_check,
      drop constraint orders_paid_by_a_sale,
      add column kind text not null default 'pack'
        check (kind in ('pack', 'reup', 'membership', 'renewal', 'postpay')),
      add column method text not null default 'credit',
      add column audience text not null default 'everyone',
      add column membership text,
      add column bonus_tokens integer not null default 0,
      add column keeps_card boolean not null default false,
      add column card_id text,
      add column sent_at timestamptz,
      add column subscription_id text,
      add column checkout_reference text,
      add column device text,
      add column country text,
      add column state text,
      add column decline_code text,
      add column reversed_at timestamptz,
      add constraint orders_status_check check (status in ('pending', 'charging', 'unsure', 'paid',
        'declined', 'expired', 'review', 'refunded', 'charged_back')),
      add constraint orders_paid_by_a_sale check (num_nonnulls(sale_id, paid_at) =
        case when status in ('paid', 'refunded', 'charged_back') then 2 else 0 end),
      -- Tokens sold for less than they pay out could be tipped to an accomplice at a profit.
      add constraint orders_cover_their_tokens
        check (bonus_tokens between 0 and tokens and price_cents >= (tokens - bonus_tokens) * 10);
    create index orders_to_poll on orders (created_at) where checkout_reference is not null;

    alter table biller_notices add column kind text, add column subscription text;
    create index biller_notices_early on biller_notices (biller) where outcome = 'unknown_order';

    create table cards (
      id text primary key,
      user_id bigint not null references users,
      biller text not null,
      token text not null,
      token_kind text not null check (token_kind in ('sale', 'payment_token')),
      brand text not null,
      last4 text not null check (last4 ~ '^[0-9]{4}$'),
      expiry text not null,
      affidavit_at timestamptz,
      used_at timestamptz not null,
      unique (user_id, biller, brand, last4, expiry)
    );

    create table subscriptions (
      id text primary key references orders,
      user_id bigint not null references users,
      biller text not null,
      reference text not null,
      membership text not null,
      price_cents integer not null,
      state text not null,
      paid_until timestamptz not null,
      deadline timestamptz,
      should_ask_biller boolean not null default false
    );
    create index subscriptions_by_user on subscriptions (user_id);
    create index subscriptions_by_reference on subscriptions (biller, reference);
    create index subscriptions_by_deadline on subscriptions (deadline) where deadline is not null;

    create table gifts (
      id bigint generated always as identity primary key,
      user_id bigint not null references users,
      tokens integer not null check (tokens > 0),
      type text not null,
      memo text not null,
      created_at timestamptz not null
    );
    create index gifts_by_user on gifts (user_id);

    create table billing_consents (
      user_id bigint not null references users,
      subject text not null,
      terms jsonb not null,
      created_at timestamptz not null
    );
    create index billing_consents_by_user on billing_consents (user_id);

    create table spending_terms (
      user_id bigint primary key references users,
      daily_limit integer check (daily_limit > 0),
      raise_to integer,
      raise_at timestamptz,
      excluded_until timestamptz,
      postpay jsonb not null,
      postpay_due_at timestamptz,
      reup jsonb not null,
      reup_due_at timestamptz
    );
    create index spending_terms_by_deadline
      on spending_terms (least(raise_at, postpay_due_at, reup_due_at));`,
};
