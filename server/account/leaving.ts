import type { Tx } from '#server/platform/db/database.ts';
import type { User } from './tables.ts';

/** A user has `asked` for deletion and may yet stay, or their account is `closing` for good. */
type Stage = 'asked' | 'closing';
type Reaction = (tx: Tx, user: User) => Promise<unknown>;

export interface Leaving {
  /** Lets an area end what it runs for a user. Their rows are a matter for `privacy/fates.ts`. */
  onLeave: (stage: Stage, reaction: Reaction) => void;
  leave: (tx: Tx, stage: Stage, user: User) => Promise<void>;
}

export function createLeaving(): Leaving {
  const reactions: Record<Stage, Reaction[]> = { asked: [], closing: [] };
  return {
    onLeave: (stage, reaction) => void reactions[stage].push(reaction),
    async leave(tx, stage, user) {
      for (const react of reactions[stage]) await react(tx, user);
    },
  };
}
