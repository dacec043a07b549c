import type { Database } from '#server/platform/db/database.ts';
import { OperatorError } from '#server/platform/settings.ts';
import { readNodes, stateOf } from './directory.ts';
import { sendToNode } from './membership.ts';
import type { NodeRow } from './tables.ts';

const HEADINGS = ['Node', 'State', 'Rooms', 'Paid shows', 'Mirrors', 'Links', 'Connections'];

function cellsOf(row: NodeRow): string[] {
  const state = stateOf(row, Date.now());
  const { rooms, shows, mirrors, links, connections, capacity } = row.report;
  const load = [rooms, shows, mirrors, links, `${connections} of ${capacity}`].map(String);
  return [row.address, state, ...(state === 'lost' ? [] : load)];
}

/** A table for the terminal. */
export async function listNodes(db: Database): Promise<string> {
  const lines = [HEADINGS, ...(await readNodes(db.root)).map(cellsOf)];
  if (lines.length === 1)
    return 'No media node is registered. Start one with FOOTLIGHT_ROLE=media.';
  const widthOf = (at: number): number => Math.max(...lines.map((one) => one[at]?.length ?? 0));
  const print = (cells: string[]): string =>
    cells.map((cell, at) => cell.padEnd(widthOf(at))).join('  ');
  return lines.map((cells) => print(cells).trimEnd()).join('\n');
}

/** Throws unless a node with that address is alive. */
function requireNode(nodes: NodeRow[], address: string): NodeRow {
  const node = nodes.find((one) => one.address === address);
  if (!node) {
    const known = nodes.map((one) => one.address).join(', ') || 'none';
    throw new OperatorError(`No media node has the address ${address}. Registered: ${known}.`);
  }
  if (stateOf(node, Date.now()) === 'lost') {
    throw new OperatorError(`${address} has stopped reporting, and nothing is placed on it.`);
  }
  return node;
}

export function drainNode(
  db: Database,
  address: string,
  { deadlineMs, isForced }: { deadlineMs: number | null; isForced: boolean },
): Promise<unknown> {
  return db.transaction(async (tx) => {
    // All are locked, so that two drains cannot each leave the other as the last node.
    const query = tx.selectFrom('media_nodes').selectAll().orderBy('address');
    const nodes = await query.forUpdate().execute();
    const node = requireNode(nodes, address);
    const serving = nodes.filter((one) => stateOf(one, Date.now()) === 'serving');
    if (!isForced && serving.length === 1 && serving[0] === node) {
      throw new OperatorError(
        `${address} is the last node in service, so its rooms would go offline. Start another first, or add --force.`,
      );
    }
    return sendToNode(tx, node.node_id, { type: 'node.drain', deadlineMs });
  });
}

export const resumeNode = (db: Database, address: string): Promise<unknown> =>
  db.transaction(async (tx) =>
    sendToNode(tx, requireNode(await readNodes(tx), address).node_id, { type: 'node.resume' }),
  );

export const readNode = async (db: Database, address: string): Promise<NodeRow> =>
  requireNode(await readNodes(db.root), address);
