import type { ColumnType, Generated, Selectable } from 'kysely';
import type { StateValueFrom } from 'xstate';
import type {
  TransmissionContext,
  transmissionMachine,
} from '#machines/stream/transmission.machine.ts';
import type { ShowRef } from '#machines/stream/audience.machine.ts';
import type {
  Audience,
  ConnectionHealth,
  StreamingTech,
  VideoStatus,
} from '#protocol/stream/video.ts';
import type { Json, JsonWithDefault, Migrations } from '#server/platform/db/tables.ts';

/** One row for each model who has ever broadcast or changed their set-up. */
interface TransmissionsTable {
  model_id: number;
  state: Generated<StateValueFrom<typeof transmissionMachine>>;
  context: Json<TransmissionContext>;
  /** These three repeat what the chart holds, for queries. */
  status: Generated<VideoStatus>;
  source_name: string | null;
  deadline_at: Date | null;
  /** The state of the `audience` chart, and the show that it names. */
  audience: Generated<Audience>;
  show: ColumnType<ShowRef | null, never, string | null>;
  /** Set while a cut awaits its confirmation. By then the old epoch's lease has lapsed. */
  cut_due_at: Date | null;
  /** Null without a source. A source's first epoch shares its name. */
  epoch_name: string | null;
  epoch_number: Generated<number>;
  /** The epoch's name while it is public, and otherwise null. For listings. */
  stream_name: string | null;
  /** Until when another node may still be forwarding a source that the room has dropped. */
  fenced_until: Date | null;
  /** When the room last went online or stopped being so. */
  last_online_at: Date | null;
  /** The process that holds the source, and until when it may forward it. */
  node_id: string | null;
  lease_until: Date | null;
  health: JsonWithDefault<ConnectionHealth | null>;
  streaming_tech: Generated<StreamingTech>;
  /** The key is derived from this and the site's secret, so no table holds it. */
  key_version: Generated<number>;
}

export type Transmission = Selectable<TransmissionsTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    transmissions: TransmissionsTable;
    /** Who may watch a room's running show. */
    stream_admissions: { model_id: number; user_id: number };
  }
}

export const streamMigrations: Migrations = {
  '0005_stream': `
    create table transmissions (
      model_id bigint primary key references users,
      state text not null default 'offline',
      context jsonb not null,
      status text not null default 'offline'
        check (status in ('offline', 'starting', 'online', 'reconnecting')),
      stream_name text unique,
      deadline_at timestamptz,
      last_online_at timestamptz,
      node_id text,
      lease_until timestamptz,
      health jsonb,
      streaming_tech text not null default 'webrtc' check (streaming_tech in ('webrtc', 'obs')),
      key_version integer not null default 1
    );
    create index transmissions_active on transmissions (model_id) where status <> 'offline';`,
  '0100_stream_audiences': `
    alter table transmissions
      add source_name text unique,
      add audience text not null default 'public'
        check (audience in ('public', 'show', 'held', 'break')),
      add show jsonb,
      add cut_due_at timestamptz,
      add epoch_name text,
      add epoch_number integer not null default 0,
      add fenced_until timestamptz;
    update transmissions set source_name = stream_name, epoch_name = stream_name;
    create index transmissions_switching on transmissions (model_id) where cut_due_at is not null;
    create table stream_admissions (
      model_id bigint not null references users,
      user_id bigint not null references users,
      primary key (model_id, user_id)
    );`,
};
