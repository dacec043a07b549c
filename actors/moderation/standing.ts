import { fromCallback, type EventObject } from 'xstate';
import { onSocketEvent } from '#actors/realtime/events.ts';
import type { RoomActor } from '#actors/room/room.ts';
import { socketOf, stopAll } from '#actors/room/socket.ts';
import type { App } from '#actors/shell/app.ts';
import { standingMachine, type StandingEvent } from '#machines/moderation/standing.machine.ts';
import { moderationEvents } from '#protocol/moderation/events.ts';
import { withName } from '#protocol/moderation/room.ts';

export function bindStanding(app: App, room: RoomActor): typeof standingMachine {
  const recordOf = () => room.getSnapshot().context.record;

  const hearModeration = fromCallback<EventObject, void>(({ sendBack }) => {
    const socket = socketOf(room.system);
    const send: (event: StandingEvent) => void = sendBack;
    // For a visitor who comes back, or whose socket was down when it happened.
    const checkRecord = (): void => {
      const denial = recordOf()?.denial;
      if (denial === 'banned' || denial === 'kicked')
        send({ type: 'viewer.removed', kicked: denial === 'kicked' });
    };
    checkRecord();
    const watching = room.subscribe(checkRecord);
    return stopAll([
      () => watching.unsubscribe(),
      onSocketEvent(socket, moderationEvents.moderate, (change) =>
        send({ type: 'mark.changed', change }),
      ),
      onSocketEvent(socket, moderationEvents.banned, ({ kicked }) =>
        send({ type: 'viewer.removed', kicked }),
      ),
      app.onLobbyEvent(moderationEvents.autosilenced, () => app.auth.send({ type: 'auth.reload' })),
    ]);
  });

  return standingMachine.provide({
    actors: { hearModeration },
    actions: {
      updateList(_, { username, state, value }) {
        const list = state === 'moderator' ? 'moderatorUsernameList' : 'silencedUsernameList';
        const names = withName(recordOf()?.chat[list] ?? [], username, value);
        room.send({ type: 'room.changed', change: { chat: { [list]: names } } });
      },
      reloadRoom: () => room.send({ type: 'access.changed' }),
      sendHome(_, { kicked }) {
        const values = { name: recordOf()?.user.displayName ?? '' };
        const key = `moderation:room.${kicked ? 'kicked' : 'banned'}`;
        app.toast({ appearance: 'error', text: { key, values } });
        app.navigate('/', { replace: true });
      },
    },
  });
}
