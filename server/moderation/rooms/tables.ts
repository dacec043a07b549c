import type { Generated } from 'kysely';
import type { Mark } from '#protocol/moderation/room.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    room_marks: {
      model_id: number;
      user_id: number;
      state: Mark;
      by_id: number | null;
      created_at: Date;
      until: Date | null;
    };
    autosilences: { user_id: number; until: Date };
    room_terms: { model_id: number; terms: string[] };
    user_notes: {
      id: Generated<number>;
      author_id: number;
      subject_id: number;
      text: string;
      created_at: Date;
    };
  }
}

export const roomMigrations: Migrations = {
  '0161_room_moderation': `
    alter table users add column was_ever_removed boolean not null default false;
    create index users_privileged on users (id) where roles <> '{}' or flags <> '{}';

    create table room_marks (
      model_id bigint not null references users,
      user_id bigint not null references users,
      state text not null check (state in ('banned', 'kicked', 'moderator', 'silenced')),
      by_id bigint references users,
      created_at timestamptz not null,
      until timestamptz,
      primary key (model_id, user_id, state)
    );
    create index room_marks_by_end on room_marks (until) where until is not null;
    create index room_marks_by_user on room_marks (user_id);

    create table autosilences (user_id bigint primary key references users, until timestamptz not null);
    create table room_terms (model_id bigint primary key references users, terms text[] not null);

    create table user_notes (
      id bigint generated always as identity primary key,
      author_id bigint not null references users,
      subject_id bigint not null references users,
      text text not null,
      created_at timestamptz not null
    );
    create index user_notes_by_pair on user_notes (author_id, subject_id);`,
};
