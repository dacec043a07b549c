import { mediaNodeMachine, type MediaNodeEvent } from '#machines/stream/media-node.machine.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { firstStep, step, type Step } from '#server/platform/step.ts';
import { LEASE_MS } from '../transmissions.ts';
import type { NodeReport, NodeRow } from './tables.ts';

/** The only code that moves the chart. Undefined if that process is not registered. */
export async function sendToNode(
  tx: Tx,
  nodeId: string,
  event: MediaNodeEvent,
): Promise<Step<typeof mediaNodeMachine> | undefined> {
  const row = await tx
    .selectFrom('media_nodes')
    .select(['state', 'context'])
    .where('node_id', '=', nodeId)
    .forUpdate()
    .executeTakeFirst();
  const taken = row && step(mediaNodeMachine, row, event);
  if (!taken?.isAccepted) return taken;
  await tx
    .updateTable('media_nodes')
    .set({ state: taken.state, context: JSON.stringify(taken.context) })
    .where('node_id', '=', nodeId)
    .execute();
  return taken;
}

/** What the node's chart acts on. */
export interface Tenants {
  report: () => NodeReport;
  isEmpty: () => Promise<boolean>;
  /** `askedAtMs` is from before the database was asked. */
  onRenewed: (state: NodeRow['state'], askedAtMs: number) => Promise<unknown>;
  moveFreeRooms: () => Promise<unknown>;
  moveEverything: () => Promise<unknown>;
}

/** Keeps this media node's row, and does what its state asks for. */
export function registerNode(
  { db, clock, jobs, lifecycle, log, nodeId }: Platform,
  address: string,
  tenants: Tenants,
): void {
  let last: NodeRow['state'] | undefined;
  const news = (report: NodeReport) => ({
    lease_until: clock.date(LEASE_MS),
    report: JSON.stringify(report),
  });

  /** We hold the port, so a process that had this address before is gone. */
  async function register(onlyIfLapsed: boolean): Promise<unknown> {
    const { state, context } = firstStep(mediaNodeMachine, undefined);
    const row = { node_id: nodeId, state, context: JSON.stringify(context) };
    const fields = { ...row, ...news(tenants.report()) };
    return db.root
      .insertInto('media_nodes')
      .values({ address, ...fields })
      .onConflict((conflict) => {
        const replace = conflict.column('address').doUpdateSet(fields);
        return onlyIfLapsed ? replace.where('media_nodes.lease_until', '<', clock.date()) : replace;
      })
      .returning('node_id')
      .executeTakeFirst();
  }

  lifecycle.onStart(async () => {
    await register(false);
    lifecycle.onStop(() =>
      db.root.deleteFrom('media_nodes').where('node_id', '=', nodeId).execute(),
    );
  });

  jobs.every(SECOND, 'media node lease', async () => {
    const [askedAtMs, report] = [performance.now(), tenants.report()];
    const row = await db.root
      .updateTable('media_nodes')
      .set(news(report))
      .where('node_id', '=', nodeId)
      .returning('state')
      .executeTakeFirst();
    if (!row) {
      if (await register(true)) return;
      throw new Error(
        `Another media node has ${address}. Give each its own FOOTLIGHT_NODE_ADDRESS.`,
      );
    }
    if (row.state !== last) log.info({ address }, `this media node is ${row.state}`);
    last = row.state;
    await tenants.onRenewed(row.state, askedAtMs);
    if (row.state === 'serving') return;

    const isEmpty = await tenants.isEmpty();
    const taken = await db.transaction((tx) =>
      sendToNode(tx, nodeId, { type: 'node.reported', isEmpty, nowMs: clock.now() }),
    );
    for (const { type } of taken?.effects ?? []) {
      if (type === 'moveFreeRooms' || type === 'moveEverything') await tenants[type]();
    }
  });
}
