import type { Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    audience_peaks: { hour: Date; viewers: number; rooms: number };
  }
}

export const overviewMigrations: Migrations = {
  '0261_audience_peaks': `
    create table audience_peaks (
      hour timestamptz primary key,
      viewers integer not null,
      rooms integer not null
    );`,
};
