import type { Selectable } from 'kysely';
import type { StateValueFrom } from 'xstate';
import type { MediaNodeContext, mediaNodeMachine } from '#machines/stream/media-node.machine.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';

/** What a media node can do and what it carries, as it last said. */
export interface NodeReport {
  hasFfmpeg: boolean;
  /** Those that are running. */
  workers: number;
  /** WebRTC connections: how many are open, and how many the workers are meant for. */
  connections: number;
  capacity: number;
  rooms: number;
  /** Those of the rooms that are in a paid show. */
  shows: number;
  /** Other nodes' rooms, whose viewers it shares. */
  mirrors: number;
  links: number;
}

interface MediaNodesTable {
  address: string;
  /** The process that now has this address. */
  node_id: string;
  state: StateValueFrom<typeof mediaNodeMachine>;
  context: Json<MediaNodeContext>;
  lease_until: Date;
  report: Json<NodeReport>;
}

export type NodeRow = Selectable<MediaNodesTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    media_nodes: MediaNodesTable;
    /** Which media node carries each open link. A single process keeps no such rows. */
    stream_links: { kind: string; id: number; node_id: string; lease_until: Date };
  }
}

export const clusterMigrations: Migrations = {
  '0300_media_nodes': `
    create table media_nodes (
      address text primary key,
      node_id text not null unique,
      state text not null check (state in ('serving', 'draining', 'drained')),
      context jsonb not null,
      lease_until timestamptz not null,
      report jsonb not null
    );
    create table stream_links (
      kind text not null,
      id bigint not null,
      node_id text not null,
      lease_until timestamptz not null,
      primary key (kind, id)
    );`,
};
