import type { Generated, Selectable } from 'kysely';
import type { StateValueFrom } from 'xstate';
import type {
  TransmissionContext,
  transmissionMachine,
} from '#machines/stream/transmission.machine.ts';
import type { ConnectionHealth, StreamingTech, VideoStatus } from '#protocol/stream/video.ts';
import type { Json, JsonWithDefault, Migrations } from '#server/platform/db/tables.ts';

/** One row for each model who has ever broadcast or changed their set-up. */
interface TransmissionsTable {
  model_id: number;
  state: Generated<StateValueFrom<typeof transmissionMachine>>;
  context: Json<TransmissionContext>;
  /** These three repeat what the chart holds, for queries. */
  status: Generated<VideoStatus>;
  stream_name: string | null;
  deadline_at: Date | null;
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
};
