import { sql } from 'kysely';
import type { PayloadOf } from '#protocol/event.ts';
import { roomEvents } from '#protocol/room/events.ts';
import { roomRefusals } from '#protocol/room/refusals.ts';
import { lengthOf, oneLine, SUBJECT_LENGTH } from '#protocol/room/rules.ts';
import { statusUpdate, type RoomStatus } from '#protocol/room/status.ts';
import type { User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import type { VideoState } from '#server/stream/index.ts';
import type { RoomParts } from './parts.ts';
import { lockRoom, type RoomRow, type RoomState } from './tables.ts';

type ShowStatus = RoomRow['show_status'];
type ShowReaction = (tx: Tx, model: User, now: ShowStatus, before: ShowStatus) => Promise<unknown>;

export type Subject = PayloadOf<typeof roomEvents.subject>;

/** Tells a room, and the lobby, of its status and subject. */
export interface Announcer {
  /** The caller has locked the row, and gives it as it now stands. */
  modelCameOrWent: (tx: Tx, model: User, room: RoomRow) => Promise<void>;
  /** It locks the room's row, so call it after a lifecycle's row and before the ledger. */
  setState: (tx: Tx, model: User, change: Partial<RoomState>) => Promise<void>;
  /** The reaction joins the transaction in which a paid show starts or ends. */
  onShowChange: (reaction: ShowReaction) => void;
  /** Without a colour, the present one stays. It throws `subject_too_long`. */
  setSubject: (tx: Tx, model: User, text: string, color?: string) => Promise<Subject>;
}

export function statusOf({ status }: VideoState, room: RoomRow): RoomStatus {
  if (room.show_status) return room.show_status;
  if (status === 'online' || status === 'reconnecting') return status;
  if (room.is_standby) return 'standby';
  if (status === 'starting' || room.is_model_present) return 'connected';
  return room.has_ai_bot ? 'online_ai' : 'offline';
}

/** {@link statusOf}, for a query on the table `users`. */
export const statusSql = sql<RoomStatus>`(
  select case
    when room.show_status is not null then room.show_status
    when video.status in ('online', 'reconnecting') then video.status
    when room.is_standby then 'standby'
    when video.status = 'starting' or room.is_model_present then 'connected'
    when room.has_ai_bot then 'online_ai'
    else 'offline' end
  from (select) one
  left join rooms room on room.model_id = users.id
  left join transmissions video on video.model_id = users.id)`;

export function chatUpdateOf(
  video: VideoState,
  room: RoomRow,
): PayloadOf<typeof roomEvents.update> {
  return {
    id: room.model_id,
    status: statusOf(video, room),
    origin_server: video.originServer,
    module_ids: room.module_ids,
    app_ids: [room.app_id ?? room.own_app_id].filter((id) => id !== null),
    cam2cam: room.has_cam2cam,
    thumb_small: video.thumbnailUrl,
    stream_name: video.streamName,
  };
}

export function createAnnouncer({ platform: { outbox }, stream }: RoomParts): Announcer {
  function tellLobby(tx: Tx, { id, username }: User, video: VideoState, room: RoomRow): void {
    const { subject, viewers } = room;
    const update = {
      id,
      username,
      subject,
      viewers,
      status: statusOf(video, room),
      thumb_small: video.thumbnailUrl,
    };
    outbox.publish(tx, channels.status(), statusUpdate, update, {
      room: { modelId: id, part: 'page' },
    });
  }

  function tellAll(tx: Tx, model: User, video: VideoState, room: RoomRow): void {
    outbox.publish(tx, channels.room(model.id), roomEvents.update, chatUpdateOf(video, room));
    tellLobby(tx, model, video, room);
  }

  for (const listen of [stream.onStatusChange, stream.onCut]) {
    listen(async (tx, model, video) => tellAll(tx, model, video, await lockRoom(tx, model.id)));
  }

  const showReactions: ShowReaction[] = [];

  return {
    onShowChange: (reaction) => void showReactions.push(reaction),
    async modelCameOrWent(tx, model, room) {
      const video = await stream.statusOf(tx, model.id);
      if (video.status === 'offline') tellAll(tx, model, video, room);
    },
    async setState(tx, model, change) {
      const before = await lockRoom(tx, model.id);
      const names = Object.keys(change) as (keyof RoomState)[];
      if (names.every((name) => change[name] === before[name])) return;
      await tx.updateTable('rooms').set(change).where('model_id', '=', model.id).execute();
      tellAll(tx, model, await stream.statusOf(tx, model.id), { ...before, ...change });
      const { show_status: show = before.show_status } = change;
      if (show === before.show_status) return;
      for (const react of showReactions) await react(tx, model, show, before.show_status);
    },
    async setSubject(tx, model, text, color) {
      const subject = oneLine(text);
      if (lengthOf(subject) > SUBJECT_LENGTH)
        throw roomRefusals.subject_too_long({ field: 'subject' });
      const before = await lockRoom(tx, model.id);
      const change = { subject, subject_color: color ?? before.subject_color };
      if (subject === before.subject && change.subject_color === before.subject_color)
        return change;
      await tx.updateTable('rooms').set(change).where('model_id', '=', model.id).execute();
      outbox.publish(tx, channels.room(model.id), roomEvents.subject, change);
      tellLobby(tx, model, await stream.statusOf(tx, model.id), { ...before, ...change });
      return change;
    },
  };
}
