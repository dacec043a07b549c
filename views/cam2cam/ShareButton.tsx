import { useSelector } from '@xstate/react';
import { Webcam } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { bindCam2cam } from '#actors/cam2cam/cam2cam.ts';
import type { RoomSocket } from '#actors/room/socket.ts';
import { canShareCam, sharePrice } from '#protocol/cam2cam/rules.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useRoom, useRoomChild } from '../room/useRoom.ts';
import { useApp } from '../shell/useApp.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useIdentity, useIsLoggedIn } from '../shell/useIdentity.ts';
import { Button } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { OwnCamera } from './OwnCamera.tsx';
import { ShareDialog } from './ShareDialog.tsx';
import { t } from './texts.ts';

export default function ShareButton({ room }: { room: RoomRecord }): ReactNode {
  const socket = useRoomChild('roomSocket');
  return (
    !useRoom().isStreamer &&
    socket && <Sharing key={socket.sessionId} room={room} socket={socket} />
  );
}

function Sharing({ room, socket }: { room: RoomRecord; socket: RoomSocket }): ReactElement {
  const app = useApp();
  const actor = useBoundActor(() => bindCam2cam(app, room.user.username, socket));
  const snapshot = useSelector(actor, (current) => current);
  const isLoggedIn = useIsLoggedIn();
  const isCleared = useIdentity().user.compliance_status === 'approved';
  const [isAskedToVerify, askToVerify] = useState(false);

  const { sharecam } = room.userSetting;
  const mode = room.mode === 'private' ? 'private' : 'public';
  const terms = { mode, pricePerMinute: sharePrice(mode, sharecam) } as const;
  const shared = { snapshot, send: actor.send.bind(actor), name: room.user.displayName };

  function open(): void {
    if (!isLoggedIn) app.openModal({ name: 'login' });
    else if (isCleared) actor.send({ type: 'cam2cam.open' });
    else askToVerify(true);
  }

  return (
    <>
      {canShareCam(mode, sharecam, room.chat.status) && !snapshot.hasTag('sharing') && (
        <Button size="sm" variant="secondary" icon={Webcam} onClick={open}>
          {t('button')}
        </Button>
      )}
      {snapshot.hasTag('asking') && <ShareDialog {...shared} terms={terms} />}
      {snapshot.hasTag('sharing') && <OwnCamera {...shared} />}
      {isAskedToVerify && (
        <ConfirmDialog
          title={t('verify.title')}
          description={t('verify.text')}
          confirmLabel={t('verify.action')}
          onConfirm={() => app.navigate('/account/identity')}
          onClose={() => askToVerify(false)}
        />
      )}
    </>
  );
}
