import type { Generated, Selectable } from 'kysely';
import type { OrderStatus } from '#protocol/billing/events.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

interface PacksTable {
  id: string;
  tokens: number;
  price_cents: number;
  is_on_sale: Generated<boolean>;
  is_promoted: Generated<boolean>;
}

/** An order keeps the tokens and price that the buyer saw, whatever becomes of its pack. */
export interface OrderRow {
  id: string;
  user_id: number;
  pack_id: string;
  tokens: number;
  price_cents: number;
  currency: string;
  biller: string;
  status: OrderStatus;
  deadline: Date | null;
  /** The biller's id for the sale that paid it. */
  sale_id: string | null;
  transfer_id: number | null;
  created_at: Date;
  paid_at: Date | null;
}

export type Pack = Selectable<PacksTable>;

/** `mismatched`, `unknown_order` and `unhandled` need a person to look at them. */
export type NoticeOutcome = 'credited' | 'declined' | 'mismatched' | 'unknown_order' | 'unhandled';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    token_packs: PacksTable;
    orders: OrderRow;
    /** Every genuine notice, once, without the buyer's name, address or card. */
    biller_notices: {
      biller: string;
      event: string;
      reference: string;
      outcome: NoticeOutcome;
      order_id: string | null;
      amount: string;
      currency: string;
      created_at: Date;
    };
  }
}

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
};
