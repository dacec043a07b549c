import type { Generated, Selectable } from 'kysely';
import type { BankDetails, PayoutState, TaxForm } from '#protocol/payouts/records.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

interface PayeesTable {
  user_id: number;
  /** Encrypted, like `tax_form`. */
  details: string | null;
  method: BankDetails['method'] | null;
  account_hint: string | null;
  details_at: Date | null;
  tax_form: string | null;
  tax_kind: TaxForm['form'] | null;
  tax_signed_at: Date | null;
  tax_expires_at: Date | null;
  is_automatic: Generated<boolean>;
}

interface PayoutsTable {
  id: Generated<number>;
  user_id: number;
  cents: number;
  state: PayoutState;
  /** The payee's encrypted account as it was at the request. A later change cannot redirect it. */
  details: string;
  account_hint: string;
  run_id: number | null;
  prepared_by: number | null;
  deadline: Date | null;
  reason: string | null;
  created_at: Date;
  paid_at: Date | null;
}

export type Payee = Selectable<PayeesTable>;
export type PayoutRow = Selectable<PayoutsTable>;

/** Cents from one account of earnings. */
export interface Line {
  owner_id: number;
  cut_of: number | null;
  cents: number;
}

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    payees: PayeesTable;
    payouts: PayoutsTable;
    payout_lines: Line & { payout_id: number };
    payout_runs: {
      id: Generated<number>;
      prepared_by: number;
      approved_by: number | null;
      downloads: Generated<number>;
      created_at: Date;
    };
  }
}

export const payoutsMigrations: Migrations = {
  '0152_payouts': `
    create table payees (
      user_id bigint primary key references users,
      details text,
      method text,
      account_hint text,
      details_at timestamptz,
      tax_form text,
      tax_kind text,
      tax_signed_at timestamptz,
      tax_expires_at timestamptz,
      is_automatic boolean not null default false
    );

    create table payout_runs (
      id bigint generated always as identity primary key,
      prepared_by bigint not null references users,
      approved_by bigint references users,
      downloads integer not null default 0,
      created_at timestamptz not null,
      constraint payout_runs_take_two check (approved_by <> prepared_by)
    );

    create table payouts (
      id bigint generated always as identity primary key,
      user_id bigint not null references users,
      cents bigint not null check (cents > 0),
      state text not null,
      details text not null,
      account_hint text not null,
      run_id bigint references payout_runs,
      prepared_by bigint references users,
      deadline timestamptz,
      reason text,
      created_at timestamptz not null,
      paid_at timestamptz
    );
    create unique index payouts_one_open on payouts (user_id) where state in ('requested', 'inRun');
    create index payouts_by_user on payouts (user_id, id);
    create index payouts_by_run on payouts (run_id);

    create table payout_lines (
      payout_id bigint not null references payouts,
      owner_id bigint not null references users,
      cut_of bigint references users,
      cents bigint not null check (cents > 0)
    );
    create index payout_lines_by_payout on payout_lines (payout_id);
    create index payout_lines_by_owner on payout_lines (owner_id);`,
};
