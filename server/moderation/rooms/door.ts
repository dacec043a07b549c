import { RANK } from '#protocol/moderation/room.ts';
import { termIn } from '#protocol/moderation/terms.ts';
import type { User } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { roomTermsOf } from './chat-guard.ts';
import type { Marks } from './marks.ts';

/** A room's own rules, for whatever brings it lines that were said elsewhere. */
export interface Door extends Pick<Marks, 'moderate'> {
  /** Gives whether the room would hear this text from one of these users. */
  welcomeIn: (
    db: Reader,
    modelId: number,
    userIds: number[],
  ) => Promise<(userId: number, text: string) => boolean>;
  /** The names that this user may know: all of them for a moderator, and otherwise their own. */
  barredIn: (
    db: Reader,
    model: User,
    asker: User | null,
  ) => Promise<Record<'banned' | 'silenced', string[]>>;
}

export function createDoor(marks: Marks): Door {
  const barred = (db: Reader, modelId: number) =>
    marks.inForce(db, modelId).where('state', '<>', 'moderator');

  return {
    moderate: marks.moderate,
    async welcomeIn(db, modelId, userIds) {
      const rows = await barred(db, modelId)
        .select('user_id')
        .where('user_id', 'in', userIds)
        .execute();
      const terms = await roomTermsOf(db, modelId);
      return (userId, text) =>
        !rows.some(({ user_id }) => user_id === userId) && termIn(text, terms) === undefined;
    },
    async barredIn(db, model, asker) {
      const isInformed = (await marks.rankIn(db, model, asker)) >= RANK.moderator;
      const rows = await barred(db, model.id)
        .innerJoin('users', 'users.id', 'user_id')
        .select(['username', 'state'])
        .$if(!isInformed, (own) => own.where('user_id', '=', asker?.id ?? 0))
        .orderBy('room_marks.created_at')
        .execute();
      const namesOf = (wanted: string): string[] =>
        rows.filter(({ state }) => state === wanted).map(({ username }) => username);
      return { banned: namesOf('banned'), silenced: namesOf('silenced') };
    },
  };
}
