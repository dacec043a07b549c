import type { ActorRefFrom, AnyActorRef } from 'xstate';
import type { roomSocketMachine } from '#machines/realtime/room-socket.machine.ts';

export type RoomSocket = ActorRefFrom<typeof roomSocketMachine>;

/** The socket of the room that an actor runs in. */
export const socketOf = (system: AnyActorRef['system']): RoomSocket =>
  system.get('roomSocket') as RoomSocket;

/** Calls back whenever `read` gives something new, and at the start. */
export function watchSocket<Value>(
  socket: RoomSocket,
  read: (snapshot: ReturnType<RoomSocket['getSnapshot']>) => Value,
  onChange: (value: Value) => void,
): () => void {
  let value = read(socket.getSnapshot());
  onChange(value);
  const subscription = socket.subscribe((snapshot) => {
    const next = read(snapshot);
    if (next !== value) onChange((value = next));
  });
  return () => subscription.unsubscribe();
}

export const stopAll = (stops: (() => void)[]) => (): void => stops.forEach((stop) => stop());
