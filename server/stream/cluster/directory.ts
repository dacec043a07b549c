import { Gauge } from 'prom-client';
import { DAY, HOUR, SECOND } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { NodeReport, NodeRow } from './tables.ts';

/** A room runs an ffmpeg, which is reckoned as this many viewers. */
const CONNECTIONS_PER_ROOM = 20;
/** A node that died stays listed for this long, so that the operator sees it. */
const REMEMBERED_MS = DAY;

export const readNodes = (db: Reader): Promise<NodeRow[]> =>
  db.selectFrom('media_nodes').selectAll().orderBy('address').execute();

export const stateOf = (
  { state, lease_until }: NodeRow,
  nowMs: number,
): NodeRow['state'] | 'lost' => (lease_until.getTime() < nowMs ? 'lost' : state);

const busynessOf = ({ rooms, connections, capacity }: NodeReport): number =>
  (rooms * CONNECTIONS_PER_ROOM + connections) / Math.max(1, capacity);

/** The media nodes that were alive at the last look. It stands while the database is away. */
export interface Directory {
  has: (nodeId: string) => boolean;
  /** Looks again before it gives up. */
  find: (nodeId: string) => Promise<NodeRow | undefined>;
  all: () => NodeRow[];
  /** Those that take new WebRTC connections, the least busy first. */
  open: () => NodeRow[];
}

export function createDirectory({ db, clock, jobs, lifecycle, metrics }: Platform): Directory {
  let alive = new Map<string, NodeRow>();
  let states: ReturnType<typeof stateOf>[] = [];

  const refresh = jobs.every(SECOND, 'media nodes', async () => {
    const nowMs = clock.now();
    const rows = await readNodes(db.root);
    states = rows.map((row) => stateOf(row, nowMs));
    alive = new Map(rows.filter((_, at) => states[at] !== 'lost').map((row) => [row.node_id, row]));
  });
  lifecycle.onStart(refresh.run);
  jobs.every(HOUR, 'lost media nodes', () =>
    db.root
      .deleteFrom('media_nodes')
      .where('lease_until', '<', clock.date(-REMEMBERED_MS))
      .execute(),
  );

  new Gauge({
    name: 'footlight_media_nodes',
    help: 'Media nodes, by state.',
    labelNames: ['state'],
    registers: [metrics],
    collect() {
      for (const state of ['serving', 'draining', 'drained', 'lost']) {
        this.set({ state }, states.filter((one) => one === state).length);
      }
    },
  });

  return {
    has: (nodeId) => alive.has(nodeId),
    async find(nodeId) {
      // It may have registered within the last second.
      if (!alive.has(nodeId)) await refresh.run();
      return alive.get(nodeId);
    },
    all: () => [...alive.values()],
    open: () =>
      [...alive.values()]
        .filter(({ state, report }) => state === 'serving' && report.workers > 0)
        .sort((a, b) => busynessOf(a.report) - busynessOf(b.report)),
  };
}
