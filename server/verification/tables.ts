import type { Generated } from 'kysely';
import type { Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    /** One row per invitation. An ended one stays, as the record of what was agreed and when. */
    partnerships: {
      id: Generated<number>;
      model_id: number;
      partner_id: number;
      status: 'invited' | 'consented' | 'withdrawn' | 'removed';
      allows_distribution: Generated<boolean>;
      allows_download: Generated<boolean>;
      invited_at: Date;
      consented_at: Date | null;
      ended_at: Date | null;
    };
  }
}

export const verificationMigrations: Migrations = {
  '0121_partnerships': `
    create table partnerships (
      id bigint generated always as identity primary key,
      model_id bigint not null references users,
      partner_id bigint not null references users check (partner_id <> model_id),
      status text not null check (status in ('invited', 'consented', 'withdrawn', 'removed')),
      allows_distribution boolean not null default false,
      allows_download boolean not null default false,
      invited_at timestamptz not null,
      consented_at timestamptz,
      ended_at timestamptz
    );
    create unique index partnerships_open on partnerships (model_id, partner_id) where ended_at is null;
    create index partnerships_by_partner on partnerships (partner_id);`,
};
