import type { Generated, Selectable } from 'kysely';
import type { ShareMode } from '#protocol/cam2cam/rules.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

interface SharedCamerasTable {
  id: Generated<number>;
  model_id: number;
  user_id: number;
  username: string;
  mode: ShareMode;
  /** The private that it belongs to. */
  show_id: number | null;
  price_per_minute: number;
  meter_id: number;
  /** The chart's innermost state. */
  state: 'connecting' | 'ready' | 'ended';
}

export type Camera = Selectable<SharedCamerasTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    shared_cameras: SharedCamerasTable;
  }
}

export const cam2camMigrations: Migrations = {
  '0101_shared_cameras': `
    create table shared_cameras (
      id bigint generated always as identity primary key,
      model_id bigint not null references users,
      user_id bigint not null references users,
      username text not null,
      mode text not null check (mode in ('public', 'private')),
      show_id bigint,
      price_per_minute integer not null,
      meter_id bigint not null unique,
      state text not null
    );
    create unique index shared_cameras_open on shared_cameras (model_id, user_id)
      where state <> 'ended';`,
};
