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
import { lockRoom, type RoomRow } from './tables.ts';

export type Subject = PayloadOf<typeof roomEvents.subject>;

/** Tells a room, and the lobby, of its status and subject. */
export interface Announcer {
  /** The caller has locked the row, and gives it as it now stands. */
  modelCameOrWent: (tx: Tx, model: User, room: RoomRow) => Promise<void>;
  /** Without a colour, the present one stays. It throws `subject_too_long`. */
  setSubject: (tx: Tx, model: User, text: string, color?: string) => Promise<Subject>;
}

export function statusOf({ status }: VideoState, room: RoomRow): RoomStatus {
  if (status === 'online' || status === 'reconnecting') return status;
  return status === 'starting' || room.is_model_present ? 'connected' : 'offline';
}

export function chatUpdateOf(
  video: VideoState,
  room: RoomRow,
): PayloadOf<typeof roomEvents.update> {
  return {
    id: room.model_id,
    status: statusOf(video, room),
    origin_server: video.originServer,
    module_ids: [],
    app_ids: [],
    cam2cam: false,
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

  stream.onStatusChange(async (tx, model, video) =>
    tellAll(tx, model, video, await lockRoom(tx, model.id)),
  );

  return {
    async modelCameOrWent(tx, model, room) {
      const video = await stream.statusOf(tx, model.id);
      if (video.status === 'offline') tellAll(tx, model, video, room);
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
