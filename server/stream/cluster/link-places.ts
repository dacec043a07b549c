import { streamRefusals } from '#protocol/stream/refusals.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import { LEASE_MS } from '../transmissions.ts';
import type { Cluster } from './cluster.ts';

/** By then the link has closed itself, wherever it is. */
const ROW_LEASE_MS = 3 * LEASE_MS;

export interface LinkId {
  kind: string;
  id: number;
}

/** Tells every process which media node carries a link. */
export interface LinkPlaces {
  /** False if another node has it. */
  claim: (link: LinkId) => Promise<boolean>;
  renew: (link: LinkId) => Promise<unknown>;
  release: (link: LinkId) => Promise<unknown>;
  /** Throws `connection_gone` if no node has it. */
  holderOf: (link: LinkId) => Promise<string>;
}

/** `onLost` runs for the links of a node that died, which could not tell of them itself. */
export function createLinkPlaces(
  { db, clock, jobs, nodeId }: Platform,
  cluster: Cluster,
  onLost: (link: LinkId) => Promise<unknown> | undefined,
): LinkPlaces | undefined {
  if (!cluster.directory) return undefined;
  const lease = () => ({ lease_until: clock.date(ROW_LEASE_MS) });
  const remove = ({ kind, id }: LinkId, holder: string) =>
    db.root
      .deleteFrom('stream_links')
      .where((row) => row.and({ kind, id, node_id: holder }))
      .execute();

  jobs.every(5 * SECOND, 'lost links', async () => {
    const lapsed = await db.root
      .selectFrom('stream_links')
      .selectAll()
      .where('lease_until', '<', clock.date())
      .execute();
    for (const link of lapsed) {
      await onLost(link);
      await remove(link, link.node_id);
    }
  });

  return {
    claim: async ({ kind, id }) =>
      (await db.root
        .insertInto('stream_links')
        .values({ kind, id, node_id: nodeId, ...lease() })
        .onConflict((conflict) => conflict.doNothing())
        .returning('id')
        .executeTakeFirst()) !== undefined,
    renew: ({ kind, id }) =>
      db.root
        .updateTable('stream_links')
        .set(lease())
        .where((row) => row.and({ kind, id, node_id: nodeId }))
        .execute(),
    release: (link) => remove(link, nodeId),
    async holderOf({ kind, id }) {
      const found = await db.root
        .selectFrom('stream_links')
        .select('node_id')
        .where((row) => row.and({ kind, id }))
        .executeTakeFirst();
      if (!found) throw streamRefusals.connection_gone();
      return found.node_id;
    },
  };
}
