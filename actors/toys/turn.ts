import { fromCallback, type EventObject } from 'xstate';
import { onSocketEvent, sendOn } from '#actors/realtime/events.ts';
import { stopAll, watchSocket, type RoomSocket } from '#actors/room/socket.ts';
import type { App } from '#actors/shell/app.ts';
import { pageHolder } from '#actors/shows/room.ts';
import { toyTurnMachine, type ToyTurnEvent } from '#machines/toys/toy-turn.machine.ts';
import { socketEvents } from '#protocol/realtime/events.ts';
import { Refusal } from '#protocol/refusal.ts';
import { toyEvents, toyRequests } from '#protocol/toys/events.ts';

const hear = (socket: RoomSocket, send: (event: ToyTurnEvent) => void): (() => void) =>
  stopAll([
    onSocketEvent(socket, toyEvents.joined, () => send({ type: 'turn.joined' })),
    onSocketEvent(socket, toyEvents.started, () => send({ type: 'turn.started' })),
    onSocketEvent(socket, toyEvents.ended, (receipt) => send({ type: 'turn.ended', receipt })),
    onSocketEvent(socket, socketEvents.refused, ({ event, errorType, error, ...details }) => {
      if (event !== toyRequests.join.name) return;
      send({ type: 'turn.refused', error: new Refusal(errorType, 400, error, details) });
    }),
    watchSocket(
      socket,
      (snapshot) => snapshot.hasTag('joined'),
      (isJoined) => send({ type: isJoined ? 'socket.joined' : 'socket.dropped' }),
    ),
  ]);

export function bindToyTurn(app: App, socket: RoomSocket): typeof toyTurnMachine {
  return toyTurnMachine.provide({
    actors: {
      hearTurn: fromCallback<EventObject, void>(({ sendBack }) => hear(socket, sendBack)),
      holdPage: pageHolder(app),
    },
    actions: {
      askToLogIn: () => app.openModal({ name: 'login' }),
      join: (_, terms) => void sendOn(socket, toyRequests.join, terms),
      leave: () => void sendOn(socket, toyRequests.leave, {}),
      steer(_, steering) {
        if (steering.pattern === 'steady')
          sendOn(socket, toyRequests.control, { strength: steering.strength });
        else sendOn(socket, toyRequests.pattern, steering);
      },
      setCruise: (_, cruise) => void sendOn(socket, toyRequests.cruise, cruise),
      toastReceipt: (_, { reason, ...values }) =>
        app.toast({
          appearance: 'info',
          sticky: reason !== 'finished' && reason !== 'left',
          text: { key: `toys:ended.${reason}`, values },
        }),
      toastNoAnswer: () => app.toast({ appearance: 'error', text: { key: 'toys:turn.noAnswer' } }),
    },
  });
}
