import type { User } from '#server/account/index.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';
import { caseMigrations } from './cases/tables.ts';
import { roomMigrations } from './rooms/tables.ts';

export type ProfileParts = Pick<
  User,
  'display_name' | 'bio' | 'tags' | 'avatar_file' | 'offline_picture_file'
>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    /** The operator's changes to the built-in list. */
    forbidden_terms: { term: string; is_forbidden: boolean };
    /** What a case took out of a profile. */
    removed_profiles: { user_id: number; parts: Json<Partial<ProfileParts>> };
  }
}

export const moderationMigrations: Migrations = {
  '0160_moderation': `
    alter table users add column flags text[] not null default '{}';

    create table forbidden_terms (term text primary key, is_forbidden boolean not null);

    create table cases (
      id bigint generated always as identity primary key,
      kind text not null,
      target_id text not null,
      owner_id bigint references users,
      title text not null,
      path text,
      state text not null,
      context jsonb not null,
      reason text not null,
      severity integer not null,
      deadline_at timestamptz,
      held_until timestamptz,
      created_at timestamptz not null,
      closed_at timestamptz
    );
    create index cases_by_target on cases (kind, target_id);
    create index cases_by_owner on cases (owner_id);
    create index cases_in_queue on cases (severity, deadline_at) where closed_at is null;`,
  ...roomMigrations,
  ...caseMigrations,
  '0231_removed_profiles': `
    create table removed_profiles (user_id bigint primary key references users, parts jsonb not null);`,
};
