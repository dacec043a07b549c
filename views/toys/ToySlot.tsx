import type { ReactNode } from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useRoomChild } from '../room/useRoom.ts';
import { lazyView } from '../shell/lazy-view.ts';

const ToyBar = lazyView(() => import('./ToyBar.tsx'));

/** The toy's code loads only in a room that has had a device. */
export function ToySlot({ room }: { room: RoomRecord }): ReactNode {
  const socket = useRoomChild('roomSocket');
  return room.lovense && socket && <ToyBar {...{ room, socket }} toy={room.lovense} />;
}
