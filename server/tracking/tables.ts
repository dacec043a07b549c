import type { Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    tracked_totals: { day: string; event: string; variant: number; total: number };
  }
}

export const trackingMigrations: Migrations = {
  '0310_tracked_totals': `
    create table tracked_totals (
      day date not null,
      event text not null,
      variant integer not null,
      total bigint not null,
      primary key (day, event, variant)
    );`,
};
