import type { StateValueFrom } from 'xstate';
import type { commissionMachine } from '#machines/affiliates/commission.machine.ts';
import type { AffiliateState } from '#protocol/affiliates/records.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

export interface AffiliateRow {
  user_id: number;
  code: string;
  state: AffiliateState;
  /** Where they said that they would place their links. */
  plan: string;
  /** Why staff rejected or paused them. */
  reason: string | null;
  /** Null follows the site's setting. */
  percent: number | null;
  created_at: Date;
}

export interface CommissionRow {
  order_id: string;
  member_id: number;
  affiliate_id: number;
  /** The payment without its sales tax. */
  sale_cents: number;
  cents: number;
  owed_cents: number;
  state: StateValueFrom<typeof commissionMachine>;
  created_at: Date;
  clears_at: Date;
}

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    affiliates: AffiliateRow;
    affiliate_visits: { affiliate_id: number; day: string; campaign: string; visits: number };
    referrals: { member_id: number; affiliate_id: number; campaign: string; created_at: Date };
    commissions: CommissionRow;
  }
}

export const affiliatesMigrations: Migrations = {
  '0260_affiliates': `
    create table affiliates (
      user_id bigint primary key references users,
      code text not null unique,
      state text not null,
      plan text not null,
      reason text,
      percent integer check (percent between 1 and 100),
      created_at timestamptz not null
    );

    create table affiliate_visits (
      affiliate_id bigint not null references affiliates,
      day date not null,
      campaign text not null,
      visits integer not null,
      primary key (affiliate_id, day, campaign)
    );

    create table referrals (
      member_id bigint primary key references users,
      affiliate_id bigint not null references affiliates check (affiliate_id <> member_id),
      campaign text not null,
      created_at timestamptz not null
    );
    create index referrals_by_affiliate on referrals (affiliate_id, created_at);

    create table commissions (
      order_id text primary key references orders,
      member_id bigint not null references referrals,
      affiliate_id bigint not null references affiliates,
      sale_cents integer not null,
      cents integer not null check (cents between 1 and sale_cents),
      owed_cents integer not null check (owed_cents between 0 and cents),
      state text not null,
      created_at timestamptz not null,
      clears_at timestamptz not null
    );
    create index commissions_by_affiliate on commissions (affiliate_id, created_at);
    create index commissions_by_member on commissions (member_id);
    create index commissions_open on commissions (state, clears_at) where state in ('clearing', 'owed');`,
};
