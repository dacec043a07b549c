import type { SelectQueryBuilder } from 'kysely';
import { moderationEvents } from '#protocol/moderation/events.ts';
import { moderationRefusals } from '#protocol/moderation/refusals.ts';
import {
  A_USER,
  RANK,
  rankNeededTo,
  rankOf,
  type Mark,
  type MarkChange,
} from '#protocol/moderation/room.ts';
import { findUser, settingsOf, type User } from '#server/account/index.ts';
import { DAY, MINUTE, SECOND } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import { channels } from '#server/platform/outbox.ts';
import type { ModerationParts } from '../parts.ts';
import { privilegedUsers, requireUser } from '../people.ts';
import { moderationSettings } from '../settings.ts';

interface Marking {
  model: User;
  user: User;
  state: Mark;
  /** Null when the server acts by itself. */
  actor: User | null;
  /** In place of the state's usual length. */
  forMs?: number;
}

/** Who is banned, kicked, silenced or a moderator in each room. */
export interface Marks {
  /** The marks that are in force in a room. */
  inForce: (db: Reader, modelId: number) => SelectQueryBuilder<Tables, 'room_marks', object>;
  statesOf: (db: Reader, modelId: number, userId: number) => Promise<Mark[]>;
  rankIn: (db: Reader, model: User, user: User | null) => Promise<number>;
  /** Checks that the actor may make the change, and makes it. */
  moderate: (actor: User, model: User, change: MarkChange) => Promise<void>;
  set: (tx: Tx, marking: Marking) => Promise<void>;
  /** Takes all that a user has said out of a room's chat, for everyone and for good. */
  clearLines: (tx: Tx, modelId: number, user: User) => Promise<void>;
}

export function createMarks({ platform, account, access, room }: ModerationParts): Marks {
  const { db, clock, outbox, jobs } = platform;
  const { kickMinutes, silenceMinutes } = platform.settings(moderationSettings);

  const inForce: Marks['inForce'] = (reader, modelId) =>
    reader
      .selectFrom('room_marks')
      .where('model_id', '=', modelId)
      .where((row) => row('until', 'is', null).or('until', '>', clock.date()));

  const statesOf: Marks['statesOf'] = async (reader, modelId, userId) => {
    const rows = inForce(reader, modelId).select('state').where('user_id', '=', userId);
    return (await rows.execute()).map(({ state }) => state);
  };

  const rankIn: Marks['rankIn'] = async (reader, model, user) => {
    if (!user) return RANK.viewer;
    const isRoomModerator = (await statesOf(reader, model.id, user.id)).includes('moderator');
    return rankOf({ ...user, isStreamer: user.id === model.id, isRoomModerator });
  };

  function lengthMsOf(state: Mark, model: User): number | undefined {
    if (state === 'kicked') return kickMinutes * MINUTE;
    if (state === 'silenced') return silenceMinutes * MINUTE;
    if (state === 'moderator') return Number(settingsOf(model).mod_expire) * DAY || undefined;
    return undefined;
  }

  async function announce(tx: Tx, { model, user, state }: Marking, value: boolean): Promise<void> {
    const tell = (username: string, audience?: Parameters<typeof outbox.publish>[4]): void => {
      const change = { username, state, value };
      outbox.publish(tx, channels.room(model.id), moderationEvents.moderate, change, audience);
    };
    // So that the user's sockets read again what they may see and say.
    access.factsChanged(tx, user.id);
    // Who moderates a room is no secret.
    if (state === 'moderator') return tell(user.username);
    const moderators = await inForce(tx, model.id)
      .select('user_id')
      .where('state', '=', 'moderator')
      .execute();
    const staff = (await privilegedUsers(tx)).filter((one) => rankOf(one) >= RANK.staff);
    const knowing = [model, user, ...staff]
      .map(({ id }) => id)
      .concat(moderators.map(({ user_id }) => user_id));
    tell(user.username, { userIds: knowing });
    if (value) tell(A_USER, { exceptUserIds: knowing });
  }

  const audit = (tx: Tx, { actor, model, user, state }: Marking, verb: string): Promise<void> =>
    account.audit(tx, {
      ...{ actor, subjectId: user.id, details: { room: model.username } },
      action: `room.${state}.${verb}`,
    });

  async function clear(tx: Tx, marking: Marking): Promise<void> {
    const { model, user, state } = marking;
    const { numDeletedRows } = await tx
      .deleteFrom('room_marks')
      .where((row) => row.and({ model_id: model.id, user_id: user.id, state }))
      .executeTakeFirst();
    if (numDeletedRows === 0n) return;
    await audit(tx, marking, 'clear');
    await announce(tx, marking, false);
  }

  const clearLines: Marks['clearLines'] = async (tx, modelId, { id, username }) => {
    await room.withdrawLines(tx, modelId, id);
    outbox.publish(tx, channels.room(modelId), moderationEvents.clearUser, { username });
  };

  const set: Marks['set'] = async (tx, marking) => {
    const { model, user, state, actor, forMs = lengthMsOf(state, model) } = marking;
    const terms = {
      by_id: actor?.id ?? null,
      created_at: clock.date(),
      until: forMs === undefined ? null : clock.date(forMs),
    };
    await tx
      .insertInto('room_marks')
      .values({ model_id: model.id, user_id: user.id, state, ...terms })
      .onConflict((taken) => taken.columns(['model_id', 'user_id', 'state']).doUpdateSet(terms))
      .execute();
    await audit(tx, marking, 'set');
    await announce(tx, marking, true);
    if (state === 'banned' || state === 'kicked') {
      await account.updateUser(tx, user.id, { was_ever_removed: true });
      const removal = { room: model.username, kicked: state === 'kicked' };
      outbox.publish(tx, channels.user(user.id), moderationEvents.banned, removal);
    }
    if (state === 'banned') {
      await clear(tx, { ...marking, state: 'moderator' });
      await clearLines(tx, model.id, user);
    }
  };

  // A mark that has run out counts for nothing at once. This tells the room and the user.
  jobs.every(15 * SECOND, 'room marks', () =>
    db.transaction(async (tx) => {
      const ended = await tx
        .selectFrom('room_marks')
        .selectAll()
        .where('until', '<=', clock.date())
        .limit(100)
        .forUpdate()
        .skipLocked()
        .execute();
      for (const { model_id, user_id, state } of ended) {
        const [model, user] = [await findUser(tx, model_id), await findUser(tx, user_id)];
        if (model && user) await clear(tx, { model, user, state, actor: null });
      }
    }),
  );

  return {
    ...{ inForce, statesOf, rankIn, set, clearLines },
    moderate: (actor, model, { username, state, value }) =>
      db.transaction(async (tx) => {
        const rank = await rankIn(tx, model, actor);
        if (rank < RANK.moderator) throw moderationRefusals.not_a_moderator();
        if (rank < rankNeededTo(state, value)) throw moderationRefusals.not_a_room_admin();
        const user = await requireUser(tx, username);
        // A model is stopped by a cut-off or a suspension, and never shut out of their own room.
        if (user.id === model.id || (await rankIn(tx, model, user)) >= rank)
          throw moderationRefusals.outranked();
        if (!value) return clear(tx, { model, user, state, actor });
        if (state === 'moderator' && (await statesOf(tx, model.id, user.id)).includes('banned'))
          throw moderationRefusals.moderator_banned({ field: 'username' });
        await set(tx, { model, user, state, actor });
      }),
  };
}
