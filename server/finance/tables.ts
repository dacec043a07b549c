import type { Generated } from 'kysely';
import type { AdjustmentKind, ReportLine } from '#protocol/finance/records.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    adjustments: {
      id: Generated<number>;
      user_id: number;
      actor_id: number;
      kind: AdjustmentKind;
      millionths: number;
      reason: string;
      created_at: Date;
    };
    biller_reports: {
      id: Generated<number>;
      biller: string;
      name: string;
      first_day: string;
      last_day: string;
      lines: number;
      skipped: Json<number[]>;
    };
    biller_report_lines: ReportLine & { report_id: number };
    tax_rates: { country: string; state: string; per_million: number };
    /** The tax within a sale's price, at the rate of that moment. An unknown place is empty. */
    sale_taxes: { order_id: string; country: string; state: string; cents: number };
  }
}

export const financeMigrations: Migrations = {
  '0153_finance': `
    create table adjustments (
      id bigint generated always as identity primary key,
      user_id bigint not null references users,
      actor_id bigint not null references users,
      kind text not null,
      millionths bigint not null check (millionths > 0),
      reason text not null,
      created_at timestamptz not null
    );

    create table biller_reports (
      id bigint generated always as identity primary key,
      biller text not null,
      name text not null,
      first_day date not null,
      last_day date not null,
      lines integer not null,
      skipped jsonb not null
    );
    create table biller_report_lines (
      report_id bigint not null references biller_reports on delete cascade,
      line integer not null,
      reference text not null,
      kind text not null,
      cents bigint not null,
      day date not null,
      order_id text,
      primary key (report_id, line)
    );
    create index biller_report_references on biller_report_lines (ltrim(reference, '0'));
    create index orders_by_bare_sale on orders (ltrim(sale_id, '0'));
    create index orders_by_payment on orders (paid_at);

    create table tax_rates (
      country text not null,
      state text not null,
      per_million integer not null check (per_million >= 0),
      primary key (country, state)
    );
    create table sale_taxes (
      order_id text primary key references orders,
      country text not null,
      state text not null,
      cents integer not null
    );`,
};
