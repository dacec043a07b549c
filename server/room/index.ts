import { sql, type RawBuilder } from 'kysely';
import { roomEvents } from '#protocol/room/events.ts';
import type { NoticeKind } from '#protocol/room/records.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import type { RoomStatus } from '#protocol/room/status.ts';
import { OK } from '#protocol/schemas.ts';
import type { User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { createChat, type Chat } from './chat.ts';
import { createCircles, type Circles } from './circle.ts';
import { createExtensions, type Extensions } from './extensions.ts';
import { serveRoomPage } from './page.ts';
import type { RoomParts } from './parts.ts';
import { createRecords, type ChatFactSource } from './records.ts';
import { serveRoomSocket } from './socket.ts';
import { createAnnouncer, statusOf, statusSql, type Announcer } from './status.ts';
import { lockRoom, readRoom } from './tables.ts';

export type { ChatFacts, ChatFactSource } from './records.ts';
export type { Fields } from './extensions.ts';
export type { RoomParts };
export { roomSettings } from './settings.ts';
export { roomMigrations } from './tables.ts';

export interface Room
  extends
    Pick<Chat, 'say' | 'guardChat' | 'followChat' | 'withdrawLines'>,
    Pick<Announcer, 'setSubject' | 'setState' | 'onShowChange'>,
    Extensions,
    Circles {
  /** Keeps tips, and changes of the room's video and state, waiting. Take it before all else. */
  lock: (tx: Tx, modelId: number) => Promise<void>;
  /** Sends the room its whole `userSetting` again. */
  settingsChanged: (tx: Tx, model: User) => Promise<void>;
  statusOf: (db: Reader, modelId: number) => Promise<RoomStatus>;
  /**
   * Lets a higher area supply its part of chat records. A member's record is read again for each
   * of their lines, and whenever an event goes to their own channel.
   */
  addChatFacts: (source: ChatFactSource) => void;
  /** For a query on the table `users`, to select or to order by. */
  sql: {
    status: RawBuilder<RoomStatus>;
    viewers: RawBuilder<number>;
    subject: RawBuilder<string>;
    isModelPresent: RawBuilder<boolean>;
  };
  /** Shows a line from the site or from a room app to those who are in the room. */
  notice: (tx: Tx, modelId: number, type: NoticeKind, message: string) => void;
}

export function createRoom(parts: RoomParts): Room {
  const { platform, account } = parts;
  const { db, outbox, clock, random } = platform;
  const records = createRecords(parts.ledger);
  const announcer = createAnnouncer(parts);
  const circles = createCircles();
  const chat = createChat(parts, records, circles);
  const extended = createExtensions();
  serveRoomPage(parts, records, chat, extended);
  serveRoomSocket(parts, records, chat, announcer, extended);

  account.router.handle(roomRoutes.setSubject, async ({ visitor: { user }, body }) => ({
    ...OK,
    ...(await db.transaction(async (tx) => {
      await account.screenText(tx, { subject: body.subject });
      return announcer.setSubject(tx, user, body.subject, body.subject_color);
    })),
  }));

  async function settingsChanged(tx: Tx, model: User): Promise<void> {
    const settings = await extended.settingsOf(tx, model);
    outbox.publish(tx, channels.room(model.id), roomEvents.modelSettings, settings);
  }

  account.onSettingsChange(async (tx, user, change) => {
    if (user.type === 'model' && Object.keys(change).some(extended.isShown))
      await settingsChanged(tx, user);
  });

  return {
    ...circles,
    async lock(tx, modelId) {
      const name = channels.room(modelId);
      await sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`.execute(tx);
      await parts.stream.lock(tx, modelId);
      await lockRoom(tx, modelId);
    },
    say: chat.say,
    guardChat: chat.guardChat,
    followChat: chat.followChat,
    withdrawLines: chat.withdrawLines,
    setSubject: announcer.setSubject,
    setState: announcer.setState,
    onShowChange: announcer.onShowChange,
    extendRecord: extended.extendRecord,
    extendSettings: extended.extendSettings,
    settingsChanged,
    statusOf: async (reader, modelId) =>
      statusOf(await parts.stream.statusOf(reader, modelId), await readRoom(reader, modelId)),
    addChatFacts: records.addSource,
    sql: {
      status: statusSql,
      viewers: sql`coalesce((select viewers from rooms where rooms.model_id = users.id), 0)`,
      isModelPresent: sql`exists (select from rooms where rooms.model_id = users.id and is_model_present)`,
      subject: sql`coalesce((select subject from rooms where rooms.model_id = users.id), '')`,
    },
    notice(tx, modelId, type, message) {
      const notice = { id: random.token(9), type, message, created_at: clock.date().toISOString() };
      outbox.publish(tx, channels.room(modelId), roomEvents.notice, notice);
    },
  };
}
