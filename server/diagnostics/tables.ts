import type { Generated } from 'kysely';
import type { StoredEntry } from '#protocol/diagnostics/routes.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    client_logs: Omit<StoredEntry, 'id' | 'created_at'> & {
      id: Generated<number>;
      user_id: number;
      created_at: Date;
    };
  }
}

export const diagnosticsMigrations: Migrations = {
  '0311_client_logs': `
    create table client_logs (
      id bigint generated always as identity primary key,
      user_id bigint not null references users,
      source text not null,
      level text not null,
      text text not null,
      path text,
      created_at timestamptz not null
    );
    create index client_logs_by_user on client_logs (user_id, id);
    create index client_logs_by_age on client_logs (created_at);`,
};
