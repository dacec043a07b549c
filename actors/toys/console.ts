import { fromCallback, type EventObject } from 'xstate';
import * as z from 'zod/mini';
import { onSocketEvent, sendOn } from '#actors/realtime/events.ts';
import { stopAll, watchSocket, type RoomSocket } from '#actors/room/socket.ts';
import type { App } from '#actors/shell/app.ts';
import { remembered } from '#actors/stream/remembered.ts';
import {
  toyConsoleMachine,
  type Plug,
  type ToyConsoleEvent,
} from '#machines/toys/toy-console.machine.ts';
import { toyEvents, toyRequests } from '#protocol/toys/events.ts';
import { DRIVERS, type Motion } from '#protocol/toys/rules.ts';
import type { Line } from './drivers/driver.ts';
import { openLovense } from './drivers/lovense.ts';
import { openSimulator, type DialsActor } from './drivers/simulator.ts';
import { startSession, type Session } from './session.ts';

export const lastPlug = remembered<Plug | null>(
  'toy',
  z.object({ driver: z.enum(DRIVERS), address: z.string() }),
  null,
);

async function open({ driver, address }: Plug, dials: DialsActor): Promise<Line> {
  if (driver === 'simulator') return openSimulator(dials);
  if (driver === 'lovense') return openLovense(address);
  return (await import('./drivers/buttplug.ts')).openButtplug(address);
}

const hear = (socket: RoomSocket, send: (event: ToyConsoleEvent) => void): (() => void) =>
  stopAll([
    onSocketEvent(socket, toyEvents.heard, ({ link }) => send({ type: 'server.heard', link })),
    onSocketEvent(socket, toyEvents.vibrate, (move) => send({ type: 'server.move', ...move })),
    onSocketEvent(socket, toyEvents.aim, ({ link, aim }) =>
      send({ type: 'server.gesture', link, gesture: { kind: 'aim', aim } }),
    ),
    onSocketEvent(socket, toyEvents.chime, ({ link, seconds }) =>
      send({ type: 'server.gesture', link, gesture: { kind: 'chime', seconds } }),
    ),
    watchSocket(
      socket,
      (snapshot) => snapshot.hasTag('joined'),
      (isJoined) => isJoined || send({ type: 'socket.dropped' }),
    ),
  ]);

export function bindToyConsole(
  app: App,
  socket: RoomSocket,
  dials: DialsActor,
): typeof toyConsoleMachine {
  let session: Session | undefined;
  let hasCheckedLimits = false;
  return toyConsoleMachine.provide({
    actors: {
      hearServer: fromCallback<EventObject, void>(({ sendBack }) => hear(socket, sendBack)),
      holdDevice: fromCallback<EventObject, Plug>(({ input, sendBack }) => {
        const send: (event: ToyConsoleEvent) => void = sendBack;
        lastPlug.write(input);
        session = startSession(() => open(input, dials), {
          onRead: (device) => send({ type: 'device.read', device }),
          onFailure: () => send({ type: 'device.failed' }),
        });
        return stopAll([session.close, app.holdPage()]);
      }),
      runMotion: fromCallback<EventObject, Motion>(({ input }) => session?.run(input)),
    },
    actions: {
      beat: (_, heartbeat) => void sendOn(socket, toyRequests.heartbeat, heartbeat),
      perform: (_, gesture) => session?.perform(gesture),
      // The identity's `show_lovense_duration_modal` turns true with a model's first toy.
      checkLimits() {
        if (!hasCheckedLimits) app.auth.send({ type: 'auth.reload' });
        hasCheckedLimits = true;
      },
    },
  });
}
