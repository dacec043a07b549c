import { fromCallback } from 'xstate';
import { onSocketEvent, sendOn, whenJoined } from '#actors/realtime/events.ts';
import {
  userListMachine,
  type AudienceChange,
  type UserListEvent,
} from '#machines/room/user-list.machine.ts';
import { roomEvents, roomRequests } from '#protocol/room/events.ts';
import { socketOf, stopAll } from './socket.ts';

export const boundUserList = userListMachine.provide({
  actors: {
    followAudience: fromCallback(({ system, sendBack }) => {
      const socket = socketOf(system);
      const send: (event: UserListEvent) => void = sendBack;
      const report = (change: AudienceChange): void => send({ type: 'audience.changed', change });
      return stopAll([
        onSocketEvent(socket, roomEvents.userList, (audience) =>
          send({ type: 'audience.listed', audience }),
        ),
        onSocketEvent(socket, roomEvents.userJoined, ({ user }) => report({ joined: user })),
        onSocketEvent(socket, roomEvents.userLeft, ({ user }) => report({ left: user })),
        onSocketEvent(socket, roomEvents.userCount, ({ user_count }) =>
          report({ count: user_count }),
        ),
        whenJoined(socket, () => sendOn(socket, roomRequests.startUserList, {})),
        () => {
          // When the whole room closes, its socket has gone first.
          if (socket.getSnapshot().status === 'active')
            sendOn(socket, roomRequests.stopUserList, {});
        },
      ]);
    }),
  },
});
