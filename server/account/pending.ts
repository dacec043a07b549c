import type { PendingData } from '#protocol/account/pending.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { User } from './tables.ts';

type PendingSource = (db: Reader, user: User) => Promise<Partial<PendingData>>;

export interface Pending {
  /** Lets a higher area say what awaits an account, in the answer of `/tokens/pending`. */
  extendPending: (source: PendingSource) => void;
  pendingFor: (db: Reader, user: User | null) => Promise<PendingData>;
}

const NOTHING: PendingData = {
  aj_media_rejected: [],
  cc_verification: false,
  custom_media: [],
  dickrating_requests: [],
  snapchat_sale: [],
  streaming_partners: [],
};

export function createPending(): Pending {
  const sources: PendingSource[] = [];
  return {
    extendPending: (source) => void sources.push(source),
    async pendingFor(db, user) {
      const pending = { ...NOTHING };
      for (const source of sources) Object.assign(pending, user && (await source(db, user)));
      return pending;
    },
  };
}
