import type { Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    /** The video that a running private is watching. It was at `seconds` at `moved_at`. */
    shared_videos: {
      show_id: number;
      media_id: number;
      /** Whose video it is. Their blocks hold for both who watch. */
      owner_id: number;
      is_playing: boolean;
      seconds: number;
      moved_at: Date;
    };
  }
}

export const togetherMigrations: Migrations = {
  '0103_shared_videos': `
    create table shared_videos (
      show_id bigint primary key,
      media_id bigint not null,
      owner_id bigint not null references users,
      is_playing boolean not null,
      seconds double precision not null,
      moved_at timestamptz not null
    );`,
};
