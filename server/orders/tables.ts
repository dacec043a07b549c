import type { Generated, Selectable } from 'kysely';
import type { HeldOrderStatus } from '#protocol/orders/routes.ts';
import type { OrderKind, ReturnReason } from '#protocol/orders/rules.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

interface HeldOrdersTable {
  id: Generated<number>;
  kind: OrderKind;
  status: HeldOrderStatus;
  return_reason: ReturnReason | null;
  buyer_id: number;
  model_id: number;
  tokens: number;
  terms: string;
  request: string;
  reply: Generated<string>;
  score: number | null;
  /** The buyer's picture. */
  upload_id: string | null;
  /** What the model delivered. */
  media_id: number | null;
  access_until: Date | null;
  deadline: Date;
  created_at: Date;
}

export type OrderRow = Selectable<HeldOrdersTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    held_orders: HeldOrdersTable;
    /** What the account's own settings have no name for. */
    order_offers: {
      model_id: number;
      sells_custom: boolean;
      custom_price: number;
      custom_minutes: number;
      rating_price: number;
    };
  }
}

export const ordersMigrations: Migrations = {
  '0185_held_orders': `
    create table held_orders (
      id bigint generated always as identity primary key,
      kind text not null,
      status text not null,
      return_reason text,
      buyer_id bigint not null references users,
      model_id bigint not null references users check (model_id <> buyer_id),
      tokens integer not null check (tokens > 0),
      terms text not null,
      request text not null,
      reply text not null default '',
      score integer,
      upload_id text,
      media_id bigint references media,
      access_until timestamptz,
      deadline timestamptz not null,
      created_at timestamptz not null
    );
    create index held_orders_by_buyer on held_orders (buyer_id);
    create index held_orders_by_model on held_orders (model_id);
    create index held_orders_by_media on held_orders (media_id);
    create index held_orders_open on held_orders (deadline)
      where status not in ('delivered', 'returned');

    create table order_offers (
      model_id bigint primary key references users,
      sells_custom boolean not null,
      custom_price integer not null,
      custom_minutes integer not null,
      rating_price integer not null
    );`,
};
