import { fromCallback, fromPromise, type EventObject } from 'xstate';
import * as z from 'zod/mini';
import { onSocketEvent } from '#actors/realtime/events.ts';
import { stopAll, type RoomSocket } from '#actors/room/socket.ts';
import type { App } from '#actors/shell/app.ts';
import { remembered } from '#actors/stream/remembered.ts';
import { versusChatMachine, type VersusChatEvent } from '#machines/versus/versus-chat.machine.ts';
import { versusMachine, type VersusEvent } from '#machines/versus/versus.machine.ts';
import { moderationEvents } from '#protocol/moderation/events.ts';
import { A_USER } from '#protocol/moderation/room.ts';
import { socketEvents } from '#protocol/realtime/events.ts';
import { versusEvents } from '#protocol/versus/events.ts';
import { versusRoutes } from '#protocol/versus/routes.ts';
import type { Muting } from '#protocol/versus/rules.ts';

/** One battle of one room. */
export interface Ringside {
  username: string;
  battleId: number;
  socket: RoomSocket;
}

export const lastMuting = remembered<Muting>(
  'versusMuting',
  z.object({ isMuted: z.boolean(), mutedUsernameList: z.array(z.string()) }),
  { isMuted: false, mutedUsernameList: [] },
);

/** Whenever the socket joins without a replay of what it missed. */
const onFreshJoin = (socket: RoomSocket, act: () => void): (() => void) =>
  onSocketEvent(socket, socketEvents.authorized, ({ resumed }) => resumed || act());

export function bindVersus(
  app: App,
  { username, battleId, socket }: Ringside,
): typeof versusMachine {
  return versusMachine.provide({
    actors: {
      loadBattle: fromPromise(async ({ signal }) => {
        const { battle } = await app.api(versusRoutes.battle, { params: { username }, signal });
        return battle?.id === battleId ? battle : null;
      }),
      hearBattle: fromCallback<EventObject, void>(({ sendBack }) => {
        const send: (event: VersusEvent) => void = sendBack;
        return stopAll([
          onFreshJoin(socket, () => send({ type: 'battle.recheck' })),
          ...[versusEvents.started, versusEvents.update, versusEvents.ended].map((event) =>
            onSocketEvent(socket, event, (battle) => {
              if (battle.id === battleId) send({ type: 'battle.told', battle });
            }),
          ),
        ]);
      }),
    },
  });
}

export function bindVersusChat(app: App, { username, socket }: Ringside): typeof versusChatMachine {
  return versusChatMachine.provide({
    actions: { remember: (_, muting) => lastMuting.write(muting) },
    actors: {
      loadChat: fromPromise(({ signal }) =>
        app.api(versusRoutes.chat, { params: { username }, signal }),
      ),
      hearChat: fromCallback<EventObject, void>(({ sendBack }) => {
        const send: (event: VersusChatEvent) => void = sendBack;
        return stopAll([
          onFreshJoin(socket, () => send({ type: 'chat.reload' })),
          onSocketEvent(socket, versusEvents.message, (entry) =>
            send({ type: 'entry.arrived', entry }),
          ),
          onSocketEvent(socket, versusEvents.clear, (who) =>
            send({ type: 'user.cleared', ...who, room: 'opponent' }),
          ),
          onSocketEvent(socket, moderationEvents.clearUser, (who) =>
            send({ type: 'user.cleared', ...who }),
          ),
          onSocketEvent(socket, moderationEvents.moderate, (change) => {
            if (change.username !== A_USER) send({ type: 'mark.changed', change });
          }),
        ]);
      }),
    },
  });
}
