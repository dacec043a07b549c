import { useSelector } from '@xstate/react';
import { createContext, use, useEffect, useEffectEvent } from 'react';
import { onSocketEvent } from '#actors/realtime/events.ts';
import { isStreamer, type RoomActor } from '#actors/room/room.ts';
import type { PayloadOf, SocketEvent } from '#protocol/event.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useIdentity } from '../shell/useIdentity.ts';

export const RoomContext = createContext<RoomActor | undefined>(undefined);

export function useRoomActor(): RoomActor {
  const room = use(RoomContext);
  if (!room) throw new Error('A room’s hook was called outside <RoomProvider>.');
  return room;
}

export type RoomChildren = ReturnType<RoomActor['getSnapshot']>['children'];

/** All but `streamStatus` exist only while the room is ready. */
export function useRoomChild<Name extends keyof RoomChildren>(name: Name): RoomChildren[Name] {
  return useSelector(useRoomActor(), ({ children }) => children[name]);
}

export interface RoomControl {
  /** Undefined while it loads, and after a failure. */
  room: RoomRecord | undefined;
  error: unknown;
  isFailed: boolean;
  retry: () => void;
  viewerCount: number;
  isStreamer: boolean;
  isConnected: boolean;
}

export function useRoom(): RoomControl {
  const actor = useRoomActor();
  const snapshot = useSelector(actor, (current) => current);
  const { record, error, viewerCount, username } = snapshot.context;
  return {
    ...{ room: record, error, viewerCount },
    isFailed: snapshot.hasTag('failed'),
    retry: () => actor.send({ type: 'room.retry' }),
    isStreamer: isStreamer(useIdentity().user, username),
    isConnected: useSelector(
      snapshot.children.roomSocket,
      (socket) => socket?.hasTag('joined') ?? false,
    ),
  };
}

/** Whether the server refuses this visitor the chat and the user list. */
export function useIsShutOut(): boolean {
  return useSelector(useRoomChild('roomSocket'), (socket) => Boolean(socket?.context.denial));
}

/** Hears one event of the room's socket for as long as the component is mounted. */
export function useRoomEvent<E extends SocketEvent>(
  event: E,
  listener: (payload: PayloadOf<E>) => void,
): void {
  const socket = useRoomChild('roomSocket');
  const hear = useEffectEvent(listener);
  useEffect(
    () => socket && onSocketEvent(socket, event, (payload) => hear(payload)),
    [socket, event],
  );
}
