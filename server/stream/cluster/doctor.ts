import { SECOND } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Finding } from '#server/platform/findings.ts';
import type { Signer } from '#server/platform/signer.ts';
import { readNodes, stateOf } from './directory.ts';
import { endpointOf, type ClusterConfig } from './settings.ts';
import type { NodeRow } from './tables.ts';
import { createCaller, type Caller } from './wire.ts';

/** Every media node answers this call with its time. */
export const CLOCK_CALL = 'clock';
export const NO_BUCKET =
  'Each process keeps its own files, so pictures, uploads and recordings will go missing. Set FOOTLIGHT_S3_URL.';

const WAIT_MS = 10 * SECOND;
/** Leases last five seconds, and each process reads them by its own clock. */
const MAX_SKEW_MS = SECOND;

async function examineNode(caller: Caller, node: NodeRow): Promise<Finding> {
  const name = `Media node ${node.address}`;
  const [askedAtMs, state] = [Date.now(), stateOf(node, Date.now())];
  let theirsMs: number;
  try {
    theirsMs = Number(await caller.call(endpointOf(node.address), CLOCK_CALL, null, WAIT_MS));
  } catch {
    if (state === 'lost') {
      return { name, level: 'warning', text: 'It has stopped. It is forgotten after a day.' };
    }
    const text =
      'It is running, but does not answer this machine. Check the firewall, and that both have the same FOOTLIGHT_SECRET.';
    return { name, level: 'fault', text };
  }
  const skewMs = Math.max(askedAtMs - theirsMs, theirsMs - Date.now());
  if (skewMs > MAX_SKEW_MS) {
    const text = `Its clock is ${Math.round(skewMs / SECOND)} s from this machine's. Run NTP on both.`;
    return { name, level: 'fault', text };
  }
  return state === 'lost'
    ? { name, level: 'fault', text: 'It answers, but does not reach the database. Read its log.' }
    : { name, level: 'ok', text: `It answers, and is ${state}.` };
}

/** Whether this process fits in with the others that use its database. */
export async function examineCluster(
  { role }: ClusterConfig,
  { db, signer, hasBucket }: { db: Reader; signer: Signer; hasBucket: boolean },
): Promise<Finding[]> {
  const tables = await db.introspection.getTables();
  const nodes = tables.some(({ name }) => name === 'media_nodes') ? await readNodes(db) : [];
  const isAnyAlive = nodes.some((node) => stateOf(node, Date.now()) !== 'lost');
  if (role === 'single') {
    const text =
      'Media nodes use this database, and a single process cannot play their rooms. Set FOOTLIGHT_ROLE to web or media.';
    return isAnyAlive ? [{ name: 'Role', level: 'fault', text }] : [];
  }

  const caller = createCaller(signer);
  const findings = await Promise.all(nodes.map((node) => examineNode(caller, node)));
  caller.close();
  if (!isAnyAlive && role === 'web') {
    const text = 'None is running, so nobody can broadcast. Start one with FOOTLIGHT_ROLE=media.';
    findings.push({ name: 'Media nodes', level: 'warning', text });
  }
  if (!hasBucket) findings.push({ name: 'File storage', level: 'fault', text: NO_BUCKET });
  return findings;
}
