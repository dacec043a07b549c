import type { ReactNode } from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { Notice } from '../ui/Notice.tsx';
import { t } from './texts.ts';
import { useRoomHouse } from './useRoomHouse.ts';

function WhileDark({ username }: { username: string }): ReactNode {
  const house = useRoomHouse(username);
  return house?.isAllowed === false && <Notice tone="warning">{t('room.console', house)}</Notice>;
}

/** Tells whoever runs a house's camera why it cannot go live. */
export default function CameraNotice({ room }: { room: RoomRecord }): ReactNode {
  return useIdentity().user.isVoyeurCam && <WhileDark username={room.user.username} />;
}
