import { fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { roomSocketMachine } from '#machines/realtime/room-socket.machine.ts';
import { accessRefusals, denial } from '#protocol/access/refusals.ts';
import { lobbyEvents, socketEvents } from '#protocol/realtime/events.ts';
import { lobbyRequests } from '#protocol/realtime/requests.ts';
import { onSocketEvent, sendOn, type SocketRef } from './events.ts';
import { socketActors } from './socket.ts';

function discover(lobby: SocketRef, room: string, signal: AbortSignal): Promise<string> {
  const stops: (() => void)[] = [];
  const stopHearing = (): void => stops.forEach((stop) => stop());
  signal.addEventListener('abort', stopHearing);
  return new Promise<string>((resolve, reject) => {
    stops.push(
      onSocketEvent(lobby, lobbyEvents.discovered, (answer) => {
        if (answer.room === room) resolve(answer.url);
      }),
      onSocketEvent(lobby, socketEvents.refused, (refusal) => {
        const reason = denial.safeParse(refusal.errorType).data;
        if (refusal.room === room && reason) reject(accessRefusals[reason]());
      }),
    );
    if (!sendOn(lobby, lobbyRequests.discover, { room })) {
      reject(new Error('The lobby socket has not joined.'));
    }
  }).finally(stopHearing);
}

/** Start it with the input `{ room }`, and use it through `./events.ts`. Stopping it leaves. */
export function bindRoomSocket(app: App): typeof roomSocketMachine {
  return roomSocketMachine.provide({
    actors: {
      ...socketActors(app),
      discover: fromPromise(({ input, signal }) => discover(app.lobby, input.room, signal)),
    },
  });
}
