import { useSelector } from '@xstate/react';
import { Joystick, Vibrate } from 'lucide-react';
import type { ReactElement } from 'react';
import type { RoomSocket } from '#actors/room/socket.ts';
import { bindToyTurn } from '#actors/toys/turn.ts';
import { appWithId } from '#protocol/apps/list.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { isAble, type ToyStatus } from '#protocol/toys/records.ts';
import { useRoom } from '../room/useRoom.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { Bar, PerMinute } from '../shows/parts.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { ActivityLine } from './ActivityLine.tsx';
import { Controls } from './Controls.tsx';
import { InPrivateDialog, TurnDialog } from './TurnDialogs.tsx';
import { t } from './texts.ts';
import { useActivity } from './useActivity.ts';

interface ToyBarProps {
  room: RoomRecord;
  toy: ToyStatus;
  socket: RoomSocket;
}

/** Under the picture: what the toy does, and this viewer's turn at it. */
export default function ToyBar({ room, toy, socket }: ToyBarProps): ReactElement {
  const turn = useBoundActor((app) => bindToyTurn(app, socket), { isGuest: !useIsLoggedIn() });
  const snapshot = useSelector(turn, (current) => current);
  const activity = useActivity(room.user.username);
  const { isStreamer } = useRoom();
  const { control } = toy;
  const { status, installedModuleIdList } = room.chat;

  const isBuyer = room.mode === 'private';
  const isOn =
    isAble(toy, ['vibrate']) &&
    installedModuleIdList.some((id) => appWithId(id)?.needs?.includes('vibrate')) &&
    !room.denial &&
    (status === 'online' || isBuyer || room.mode === 'limited');
  const isOffered = !isStreamer && (control?.isInPrivate || (control?.isInPublic && !isBuyer));
  const isPrivateOnly = !isBuyer && !control?.isInPublic;
  const price = isBuyer ? 0 : (control?.pricePerMinute ?? 0);
  const isControlling = snapshot.hasTag('controlling');
  const hasTurn = isControlling || snapshot.hasTag('waiting');
  const close = (): void => turn.send({ type: 'turn.close' });

  const action = hasTurn ? (
    <Button size="sm" variant="secondary" onClick={() => turn.send({ type: 'turn.leave' })}>
      {t(isControlling ? 'turn.end' : 'turn.leave')}
    </Button>
  ) : (
    isOffered && (
      <Button
        size="sm"
        icon={Joystick}
        aria-haspopup="dialog"
        onClick={() => turn.send({ type: 'turn.open', isPrivateOnly })}
      >
        {t('turn.take')}
        {!isPrivateOnly && price > 0 && (
          <span className="flex max-sm:hidden">
            <PerMinute price={price} />
          </span>
        )}
      </Button>
    )
  );

  return (
    <>
      {(isOn || hasTurn) && (
        <Bar label={t('title')} icon={Vibrate} actions={action}>
          {hasTurn && (
            <span role="status" className="font-semibold">
              {t(isControlling ? 'turn.yours' : 'turn.waiting')}
            </span>
          )}
          <ActivityLine activity={activity} idle={t('activity.still')} isOwnTurn={isControlling} />
          {toy.isSimulated && !hasTurn && (
            <Badge title={t('simulatedAbout')}>{t('simulated')}</Badge>
          )}
        </Bar>
      )}
      {isControlling && (
        <Controls isCruising={snapshot.hasTag('cruising')} send={(event) => turn.send(event)} />
      )}
      {snapshot.hasTag('explaining') && <InPrivateDialog room={room} onClose={close} />}
      {snapshot.hasTag('asking') && (
        <TurnDialog
          {...{ room, toy, price }}
          ahead={activity.waiting + (activity.controller ? 1 : 0)}
          busy={snapshot.hasTag('busy')}
          error={snapshot.context.error}
          onConfirm={(terms) => turn.send({ type: 'turn.confirm', terms })}
          onClose={close}
        />
      )}
    </>
  );
}
