import type { Reader } from '#server/platform/db/database.ts';
import type { Audience } from '#server/platform/outbox.ts';

/** The users whose words stay among themselves for now, if there are any. */
type CircleSource = (db: Reader, modelId: number) => Promise<number[] | undefined>;

export interface Circles {
  narrowChatWith: (source: CircleSource) => void;
  /** Gives who hears each user's lines and tips. Undefined is the whole room. */
  audiencesIn: (db: Reader, modelId: number) => Promise<(userId: number) => Audience | undefined>;
}

export function createCircles(): Circles {
  let circleOf: CircleSource | undefined;
  return {
    narrowChatWith: (source) => void (circleOf = source),
    async audiencesIn(db, modelId) {
      const userIds = await circleOf?.(db, modelId);
      return (userId) => (userIds?.includes(userId) ? { userIds, andModerators: true } : undefined);
    },
  };
}
