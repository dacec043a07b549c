import { fromCallback, fromPromise, type ActorRefFrom, type EventObject } from 'xstate';
import { onSocketEvent } from '#actors/realtime/events.ts';
import { bindRoomSocket } from '#actors/realtime/room.ts';
import type { App } from '#actors/shell/app.ts';
import { landing } from '#actors/shell/landing.ts';
import { playTipSound } from '#actors/tips/sounds.ts';
import { roomMachine, type RoomChange, type RoomEvent } from '#machines/room/room.machine.ts';
import { streamStatusMachine } from '#machines/room/stream-status.machine.ts';
import type { CurrentUser } from '#protocol/account/user.ts';
import { mediaEvents } from '#protocol/media/events.ts';
import { roomEvents } from '#protocol/room/events.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { showEvents } from '#protocol/shows/events.ts';
import { streamEvents } from '#protocol/stream/events.ts';
import { versusFieldsChanged } from '#protocol/versus/room.ts';
import { toyEvents } from '#protocol/toys/events.ts';
import { boundChat } from './chat.ts';
import { socketOf, stopAll, watchSocket } from './socket.ts';
import { boundUserList } from './user-list.ts';

export type RoomActor = ActorRefFrom<typeof roomMachine>;

export const isStreamer = (user: CurrentUser, room: string): boolean =>
  user.username.toLowerCase() === room.toLowerCase();

export const isOverseer = (user: CurrentUser, room: string): boolean =>
  isStreamer(user, room) || user.isAdmin || user.user_roles.includes('SITE_MOD');

function bindHearing(app: App) {
  return fromCallback<EventObject, void>(({ system, sendBack }) => {
    const socket = socketOf(system);
    const streamStatus = system.get('streamStatus') as ActorRefFrom<typeof streamStatusMachine>;
    const send: (event: RoomEvent) => void = sendBack;
    const report = (change: RoomChange): void => send({ type: 'room.changed', change });
    let wasOnline = false;
    return stopAll([
      onSocketEvent(socket, roomEvents.update, (update) => {
        report({
          streamName: update.stream_name,
          chat: {
            status: update.status,
            installedAppId: update.app_ids[0] ?? null,
            installedModuleIdList: update.module_ids,
            ...(wasOnline && { lastOnlineAt: new Date().toISOString() }),
          },
        });
        wasOnline = update.status === 'online';
      }),
      onSocketEvent(socket, roomEvents.subject, ({ subject, subject_color }) =>
        report({ chat: { subjectText: subject, subjectColor: subject_color } }),
      ),
      onSocketEvent(socket, mediaEvents.emoticons, (chat) => report({ chat })),
      onSocketEvent(socket, roomEvents.modelSettings, (userSetting) => report({ userSetting })),
      onSocketEvent(socket, versusFieldsChanged, (versus) => report({ versus })),
      onSocketEvent(socket, toyEvents.status, (lovense) => report({ lovense })),
      onSocketEvent(socket, showEvents.state, (shows) => report({ shows })),
      onSocketEvent(socket, showEvents.standing, (standing) => report({ standing })),
      ...[showEvents.reading, showEvents.tick, showEvents.spyTick].map((event) =>
        onSocketEvent(socket, event, (reading) => report({ reading })),
      ),
      onSocketEvent(socket, roomEvents.userCount, ({ user_count }) =>
        send({ type: 'viewers.counted', count: user_count }),
      ),
      onSocketEvent(socket, streamEvents.preloaderStart, () =>
        streamStatus.send({ type: 'video.starting' }),
      ),
      watchSocket(
        socket,
        ({ context }) => context.denial,
        (denial) => denial && send({ type: 'access.changed' }),
      ),
      app.onIdentity(() => send({ type: 'access.changed' })),
    ]);
  });
}

export function bindRoom(app: App): typeof roomMachine {
  return roomMachine.provide({
    actions: { playTipSound: (_, { tokens, ...room }) => playTipSound(app, tokens, room) },
    actors: {
      loadRoom: fromPromise(({ input: params, signal }) => {
        const query = {
          username: app.identity().user.username,
          'gender-hide': app.settings.getSnapshot().context.values.browse_gender_hide,
          vidstop: landing.get('vidstop')?.slice(0, 10),
        };
        return app.api(roomRoutes.load, { params, query, signal });
      }),
      hearRoom: bindHearing(app),
      roomSocket: bindRoomSocket(app),
      chat: boundChat,
      userList: boundUserList,
      streamStatus: streamStatusMachine.provide({
        // If this fails, the player fetches it again and reports that itself.
        actions: { readyPlayer: () => void import('mediasoup-client').catch(() => {}) },
      }),
    },
  });
}
