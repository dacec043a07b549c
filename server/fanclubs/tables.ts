import type { Generated, Selectable } from 'kysely';
import type { FanLevel } from '#protocol/fanclubs/rules.ts';
import type { Json, Migrations, Tables } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    fan_clubs: {
      model_id: number;
      is_open: boolean;
      description: string;
      prices: Json<Record<FanLevel, number>>;
      shows_fans: boolean;
    };
    fan_memberships: {
      member_id: number;
      model_id: number;
      state: string;
      context: Json<object>;
      /** Copies from the chart, for queries. `level` is null once the membership has ended. */
      level: FanLevel | null;
      joined_at: Date;
      due_at: Date | null;
      /** Whether the fan agreed to appear in the public list. */
      is_listed: boolean;
    };
    fan_consents: {
      id: Generated<number>;
      member_id: number;
      model_id: number;
      level: FanLevel;
      monthly_tokens: number;
      ip: string;
      created_at: Date;
    };
    fan_posts: {
      id: Generated<number>;
      model_id: number;
      level: FanLevel;
      text: string;
      created_at: Date;
      /** Hidden from everyone, and kept as evidence. */
      is_removed: Generated<boolean>;
    };
    fan_post_thumbs: { post_id: number; user_id: number };
  }
}

export type Club = Selectable<Tables['fan_clubs']>;

export const fanclubsMigrations: Migrations = {
  '0170_fanclubs': `
    create table fan_clubs (
      model_id bigint primary key references users,
      is_open boolean not null,
      description text not null,
      prices jsonb not null,
      shows_fans boolean not null
    );

    create table fan_memberships (
      member_id bigint not null references users,
      model_id bigint not null references users,
      state text not null,
      context jsonb not null,
      level text check (level in ('supporter', 'insider', 'legend')),
      joined_at timestamptz not null,
      due_at timestamptz,
      is_listed boolean not null,
      primary key (member_id, model_id)
    );
    create index fan_memberships_by_model on fan_memberships (model_id) where level is not null;
    create index fan_memberships_due on fan_memberships (due_at) where due_at is not null;

    create table fan_consents (
      id bigint generated always as identity primary key,
      member_id bigint not null references users,
      model_id bigint not null references users,
      level text not null,
      monthly_tokens integer not null,
      ip text not null,
      created_at timestamptz not null
    );

    create table fan_posts (
      id bigint generated always as identity primary key,
      model_id bigint not null references users,
      level text not null,
      text text not null,
      created_at timestamptz not null,
      is_removed boolean not null default false
    );
    create index fan_posts_by_model on fan_posts (model_id, id) where not is_removed;

    create table fan_post_thumbs (
      post_id bigint not null references fan_posts on delete cascade,
      user_id bigint not null references users,
      primary key (post_id, user_id)
    );`,
};
