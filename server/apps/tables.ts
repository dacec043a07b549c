import type { Generated } from 'kysely';
import type { FeedScope } from '#protocol/apps/routes.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    room_apps: {
      model_id: number;
      app_id: number;
      is_running: boolean;
      /** Counts its starts, so that an offer from earlier settings cannot be bought. */
      run: number;
      /** Counts every change. */
      version: number;
      settings: Json<unknown>;
      state: Json<unknown>;
      due_at: Date | null;
    };
    room_kings: { model_id: number; username: string; tip: number };
    feed_tokens: {
      id: Generated<number>;
      model_id: number;
      scope: FeedScope;
      hash: string;
      created_at: Date;
    };
  }
}

export const appsMigrations: Migrations = {
  '0200_apps': `
    create table room_apps (
      model_id bigint not null references users,
      app_id integer not null,
      is_running boolean not null,
      run integer not null,
      version bigint not null,
      settings jsonb not null,
      state jsonb not null,
      due_at timestamptz,
      primary key (model_id, app_id)
    );
    create index room_apps_due on room_apps (due_at) where due_at is not null;

    create table room_kings (
      model_id bigint primary key references users,
      username text not null,
      tip integer not null
    );

    create table feed_tokens (
      id bigint generated always as identity primary key,
      model_id bigint not null references users,
      scope text not null,
      hash text not null unique,
      created_at timestamptz not null
    );
    create index feed_tokens_by_model on feed_tokens (model_id);`,
};
