import { sql, type RawBuilder } from 'kysely';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { DEFAULT_SETTINGS } from '#protocol/account/settings.ts';
import type { PayloadOf } from '#protocol/event.ts';
import type { Refusal } from '#protocol/refusal.ts';
import { roomEvents } from '#protocol/room/events.ts';
import { roomRefusals } from '#protocol/room/refusals.ts';
import {
  CHAT_HISTORY_LENGTH,
  CHAT_LINE_LENGTH,
  isIgnoredLine,
  lengthOf,
  oneLine,
} from '#protocol/room/rules.ts';
import { tipEvents } from '#protocol/tips/events.ts';
import { findUser, settingOf, type User, type Visitor } from '#server/account/index.ts';
import { createBatcher } from '#server/platform/batcher.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import type { Circles } from './circle.ts';
import { createPacer } from './pacer.ts';
import type { RoomParts } from './parts.ts';
import type { Records } from './records.ts';
import { roomSettings } from './settings.ts';

/** Where a line came from, when it came over a socket. */
export interface LineOrigin {
  socketId: string;
  language: string;
  clientId: string | undefined;
}

export type History = PayloadOf<typeof roomEvents.history>;

/** How a higher area keeps order in every room's chat. */
export interface ChatGuard {
  /** Throws the Refusal of a line that must not be said. */
  screen: (user: User, model: User, message: string) => Promise<void>;
  /** A query for the ids of users whose lines, and whose rooms' lines, must not be deleted. */
  heldUsers: () => RawBuilder<number>;
  /** Hears of each line that is refused for coming too fast. */
  onTooFast: (user: User, model: User) => Promise<void>;
}

/** How a higher area repeats a room's chat elsewhere. Both calls join the transaction. */
export interface ChatFollower {
  /** Only lines that the whole room hears. */
  onLines: (tx: Tx, modelId: number, lines: PublicLine[]) => Promise<void>;
  onWithdrawn: (tx: Tx, modelId: number, userId: number) => Promise<void>;
}

interface PublicLine {
  id: number;
  user: User;
  message: string;
}

export interface Chat {
  followChat: (follower: ChatFollower) => void;
  guardChat: (guard: ChatGuard) => void;
  /** Keeps a user's lines out of the history and of every replay. The moderators' record stays. */
  withdrawLines: (tx: Tx, modelId: number, userId: number) => Promise<void>;
  /** Resolves once the line is stored, or throws the Refusal that says why not. */
  say: (visitor: Visitor, model: User, text: string, origin?: LineOrigin) => Promise<void>;
  /** For a visitor who may read the chat. `upTo` is the last event to include. */
  history: (visitor: Visitor, modelId: number, upTo?: number) => Promise<History>;
}

interface Line extends LineOrigin {
  visitor: Visitor;
  userId: number;
  message: string;
  /** The client's id for it, or one of ours. */
  key: string;
}

export function createChat(
  { platform, access, realtime }: RoomParts,
  records: Records,
  circles: Circles,
): Chat {
  const { db, outbox, limiter, clock, random, jobs } = platform;
  const { chatRate, chatDays } = platform.settings(roomSettings);
  const pace = createPacer(realtime.audienceSize);
  let guard: ChatGuard | undefined;
  const followers: ChatFollower[] = [];

  jobs.every(HOUR, 'chat lines', () =>
    db.root
      .deleteFrom('chat_lines')
      .where('created_at', '<', clock.date(-chatDays * DAY))
      .where((row) => {
        const held = guard?.heldUsers() ?? sql<number>`(0)`;
        return row('user_id', 'not in', held).and('model_id', 'not in', held);
      })
      .execute(),
  );

  /** Gives the id of each line that was not there before, by its sender and key. */
  async function store(
    tx: Tx,
    modelId: number,
    lines: Line[],
    at: Date,
  ): Promise<Map<string, number>> {
    if (lines.length === 0) return new Map();
    const given = lines.map(({ visitor, userId, key, message }) => ({
      ...{ user_id: userId, client_id: key, message },
      is_ignored: isIgnoredLine(visitor.name, message),
    }));
    const { rows } = await sql<{ id: number; user_id: number; client_id: string }>`
      insert into chat_lines (model_id, created_at, user_id, client_id, message, is_ignored)
      select ${modelId}::bigint, ${at}::timestamptz, * from jsonb_to_recordset(${JSON.stringify(given)}::jsonb)
        as (user_id bigint, client_id text, message text, is_ignored boolean)
      on conflict do nothing returning id, user_id, client_id`.execute(tx);
    return new Map(rows.map((row) => [`${row.user_id} ${row.client_id}`, row.id]));
  }

  const commit = createBatcher<Line, Refusal | undefined>(db, async (tx, modelId, lines) => {
    const model = await findUser(tx, modelId);
    if (!model) throw accessRefusals.room_not_found();
    const at = clock.date();
    const { barOf, recordOf } = await records.standings(
      tx,
      model,
      lines.map((line) => line.visitor),
    );
    const allowed = lines.filter(({ visitor }) => !barOf(visitor));
    const freshIds = await store(tx, modelId, allowed, at);
    const audienceOf = await circles.audiencesIn(tx, modelId);
    const heard: PublicLine[] = [];

    for (const { visitor, userId, key, message, socketId, language, clientId } of allowed) {
      const id = freshIds.get(`${userId} ${key}`);
      freshIds.delete(`${userId} ${key}`);
      if (id === undefined || isIgnoredLine(visitor.name, message)) continue;
      const color = settingOf(visitor.user, 'text_color');
      outbox.publish(
        tx,
        channels.room(modelId),
        roomEvents.message,
        {
          ...recordOf(visitor, socketId),
          ...{ id, message, user_language: language, client_id: clientId ?? null },
          ...(color !== DEFAULT_SETTINGS.text_color && { color }),
          created_at: at.toISOString(),
        },
        audienceOf(userId),
      );
      if (visitor.user && !audienceOf(userId)) heard.push({ id, user: visitor.user, message });
    }
    if (heard.length > 0) for (const { onLines } of followers) await onLines(tx, modelId, heard);
    return lines.map(({ visitor }) => {
      const bar = barOf(visitor);
      return bar && roomRefusals[bar]();
    });
  });

  return {
    followChat: (follower) => void followers.push(follower),
    guardChat: (given) => void (guard = given),
    async withdrawLines(tx, modelId, userId) {
      // They are addressed to nobody and not deleted, as a replay needs every number.
      await sql`
        update events set audience = '{"userIds": []}'
        where channel = ${channels.room(modelId)} and name = ${roomEvents.message.name}
          and payload->>'id' in (
            select id::text from chat_lines where model_id = ${modelId} and user_id = ${userId}
          )`.execute(tx);
      for (const { onWithdrawn } of followers) await onWithdrawn(tx, modelId, userId);
    },
    async say(
      visitor,
      model,
      text,
      origin = { socketId: random.token(9), language: 'en', clientId: undefined },
    ) {
      await pace(model.id);
      const denial = await access.denial(db.root, visitor, model, 'chat');
      if (denial) throw accessRefusals[denial]();
      if (!visitor.user) throw roomRefusals.chat_needs_login();
      const message = oneLine(text);
      if (message === '') throw roomRefusals.chat_empty({ field: 'message' });
      if (lengthOf(message) > CHAT_LINE_LENGTH)
        throw roomRefusals.chat_too_long({ field: 'message' });
      const userId = visitor.user.id;
      try {
        await limiter.take(`chat:${userId}`, chatRate);
      } catch (error) {
        await guard?.onTooFast(visitor.user, model);
        throw error;
      }
      await guard?.screen(visitor.user, model, message);
      const key = origin.clientId ?? random.token(12);
      const refusal = await commit(model.id, { ...origin, visitor, userId, message, key });
      if (refusal) throw refusal;
    },
    async history(visitor, modelId, upTo) {
      const [lineName, tipName] = [roomEvents.message.name, tipEvents.received.name];
      const events = await realtime.readEvents(visitor, {
        ...{ channel: channels.room(modelId), upTo, names: [lineName, tipName] },
        ...{ latest: true, limit: CHAT_HISTORY_LENGTH },
      });
      const named = (wanted: string): unknown[] =>
        events.filter(([name]) => name === wanted).map(([, payload]) => payload);
      return { messages: named(lineName), tips: named(tipName) } as History;
    },
  };
}
