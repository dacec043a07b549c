import { LRUCache } from 'lru-cache';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Grants } from '../grants.ts';
import type { Directory } from './directory.ts';

const MAX_EPOCHS = 50_000;

/** Finds the node that holds a broadcast, or throws what a single process would without it. */
export interface Holders {
  ofToken: (token: string, ip: string) => Promise<string>;
  /** The same, for a request with the token in its path. */
  ofPath: (request: { params: { token: string }; ip: string }) => Promise<string>;
  ofPublicEpoch: (name: string) => Promise<string>;
  ofSource: (name: string) => Promise<string>;
}

export function createHolders(
  { db }: Platform,
  directory: Directory | undefined,
  grants: Grants,
): Holders {
  /** An epoch never changes node, so only its first request costs a query. */
  const known = new LRUCache<string, string>({ max: MAX_EPOCHS });
  const holders = () => db.root.selectFrom('transmissions').select('node_id');

  async function ofEpoch(name: string, query: typeof holders): Promise<string | undefined> {
    const remembered = known.get(name);
    if (remembered && directory?.has(remembered)) return remembered;
    const nodeId = (await query().executeTakeFirst())?.node_id ?? undefined;
    known.set(name, nodeId);
    return nodeId;
  }

  const ofToken: Holders['ofToken'] = async (token, ip) => {
    const claim = grants.claimOf(token);
    if (!claim) throw streamRefusals.play_token_invalid();
    const { modelId, streamName } = claim;
    const nodeId = await ofEpoch(streamName, () =>
      holders().where('model_id', '=', modelId).where('epoch_name', '=', streamName),
    );
    if (nodeId) return nodeId;
    // The epoch is over, and this may know a better reason than that.
    await grants.check(token, ip);
    throw streamRefusals.stream_offline();
  };

  return {
    ofToken,
    ofPath: ({ params, ip }) => ofToken(params.token, ip),
    async ofPublicEpoch(name) {
      const nodeId = await ofEpoch(name, () => holders().where('stream_name', '=', name));
      if (!nodeId) throw streamRefusals.stream_offline();
      return nodeId;
    },
    async ofSource(name) {
      const row = await holders().where('source_name', '=', name).executeTakeFirst();
      if (!row?.node_id) throw streamRefusals.connection_gone();
      return row.node_id;
    },
  };
}
