import type { ReactNode } from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { lazyView } from '../shell/lazy-view.ts';

const HouseBar = lazyView(() => import('./HouseBar.tsx'));

export const HouseSlot = ({ room }: { room: RoomRecord }): ReactNode =>
  room.user.isVoyeur && <HouseBar room={room} />;
