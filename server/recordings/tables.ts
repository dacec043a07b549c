import type { Generated, Selectable } from 'kysely';
import type { StateValueFrom } from 'xstate';
import type { recordingMachine } from '#machines/recordings/recording.machine.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

interface RecordingsTable {
  id: Generated<number>;
  model_id: number;
  kind: 'public' | 'private' | 'ticket';
  state: StateValueFrom<typeof recordingMachine>;
  /** A paid show's recording has a show. A public one has a meter, a limit and one buyer. */
  show_id: number | null;
  meter_id: number | null;
  limit_ms: number | null;
  buyer_ids: Generated<number[]>;
  recorded_ms: Generated<number>;
  /** The disks that hold pieces of it. The one that was written to last comes last. */
  spools: Generated<string[]>;
  media_id: number | null;
  started_at: Date;
  changed_at: Date;
}

export type Recording = Selectable<RecordingsTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    recordings: RecordingsTable;
  }
}

export const recordingsMigrations: Migrations = {
  '0102_recordings': `
    create table recordings (
      id bigint generated always as identity primary key,
      model_id bigint not null references users,
      kind text not null check (kind in ('public', 'private', 'ticket')),
      state text not null,
      show_id bigint unique,
      meter_id bigint unique,
      limit_ms integer,
      buyer_ids integer[] not null default '{}',
      recorded_ms integer not null default 0,
      media_id bigint unique,
      started_at timestamptz not null,
      changed_at timestamptz not null
    );
    create index recordings_open on recordings (state, model_id)
      where state in ('running', 'finishing');`,
  '0301_recording_spools': `alter table recordings add spools text[] not null default '{}';`,
};
