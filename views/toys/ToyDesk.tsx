import { useActorRef, useSelector } from '@xstate/react';
import { OctagonX, SlidersHorizontal, Unplug, Vibrate } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { RoomSocket } from '#actors/room/socket.ts';
import { bindToyConsole } from '#actors/toys/console.ts';
import { dialsLogic, type DialsActor } from '#actors/toys/drivers/simulator.ts';
import { appWithId } from '#protocol/apps/list.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import type { Device } from '#protocol/toys/records.ts';
import { formatPercent } from '../locales/format.ts';
import { useRoomChild } from '../room/useRoom.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { Bar } from '../shows/parts.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { ActivityLine } from './ActivityLine.tsx';
import { ConnectDialog, LimitsDialog } from './DeskDialogs.tsx';
import { t } from './texts.ts';
import { useActivity } from './useActivity.ts';

function Dials({ dials }: { dials: DialsActor }): string {
  const { vibrate, rotate, aim, rings } = useSelector(dials, ({ context }) => context);
  return [
    t('connect.drivers.simulator'),
    t('dials.motors', { vibrate: formatPercent(vibrate), rotate: formatPercent(rotate) }),
    t('dials.aim', aim),
    t('dials.rings', { rings }),
  ].join(' · ');
}

const summaryOf = ({ toys, battery }: Device): string =>
  [
    ...toys.map(({ name }) => name),
    battery !== null && t('desk.battery', { level: formatPercent(battery) }),
  ]
    .filter(Boolean)
    .join(' · ');

function Activity({ room }: { room: RoomRecord }): ReactElement {
  return <ActivityLine activity={useActivity(room.user.username)} idle={t('desk.ready')} />;
}

function Desk({ room, socket }: { room: RoomRecord; socket: RoomSocket }): ReactNode {
  const dials = useActorRef(dialsLogic);
  const actor = useBoundActor((app) => bindToyConsole(app, socket, dials));
  const snapshot = useSelector(actor, (current) => current);
  const { device, failure } = snapshot.context;
  const [dialog, setDialog] = useState<'connect' | 'limits'>();
  const [hasAsked, setAsked] = useState(false);
  const mustAsk =
    useIdentity().user.show_lovense_duration_modal && snapshot.hasTag('linked') && !hasAsked;

  const isUnplugged = !snapshot.can({ type: 'toy.disconnect' });
  if (isUnplugged && !room.chat.installedModuleIdList.some((id) => appWithId(id)?.needs))
    return null;
  const waiting = (['searching', 'stopped', 'elsewhere'] as const).find((tag) =>
    snapshot.hasTag(tag),
  );

  const actions = isUnplugged ? (
    <Button size="sm" onClick={() => setDialog('connect')}>
      {t('desk.connect')}
    </Button>
  ) : (
    <div className="flex shrink-0 items-center gap-1">
      <IconButton
        size="sm"
        icon={SlidersHorizontal}
        label={t('limits.title')}
        onClick={() => setDialog('limits')}
      />
      <IconButton
        size="sm"
        icon={Unplug}
        label={t('desk.disconnect')}
        onClick={() => actor.send({ type: 'toy.disconnect' })}
      />
      {snapshot.can({ type: 'toy.stop' }) && (
        <Button variant="danger" icon={OctagonX} onClick={() => actor.send({ type: 'toy.stop' })}>
          {t('desk.stop')}
        </Button>
      )}
    </div>
  );

  return (
    <>
      <Bar
        label={t('desk.label')}
        icon={Vibrate}
        tone={snapshot.hasTag('linked') ? 'accent' : 'warning'}
        className="sticky top-0 z-10 md:rounded-card lg:px-3"
        actions={actions}
      >
        {snapshot.hasTag('linked') ? (
          <Activity room={room} />
        ) : (
          <span role={failure ? 'alert' : 'status'} className="font-medium">
            {isUnplugged
              ? t(failure ? `desk.failure.${failure}` : 'desk.unplugged')
              : t(`desk.${waiting ?? 'linking'}`)}
          </span>
        )}
        {/* Away from Stop, so that pressing that twice does not start the toy again. */}
        {snapshot.hasTag('stopped') && (
          <Button size="sm" variant="secondary" onClick={() => actor.send({ type: 'toy.resume' })}>
            {t('desk.resume')}
          </Button>
        )}
        {device && snapshot.hasTag('connected') && (
          <span className="w-full text-xs tabular-nums">
            {device.id === 'simulator' ? <Dials dials={dials} /> : summaryOf(device)}
          </span>
        )}
      </Bar>
      {dialog === 'connect' && (
        <ConnectDialog
          onConnect={(plug) => {
            actor.send({ type: 'toy.connect', plug });
            setDialog(undefined);
          }}
          onClose={() => setDialog(undefined)}
        />
      )}
      {(dialog === 'limits' || mustAsk) && (
        <LimitsDialog
          onClose={() => {
            setDialog(undefined);
            setAsked(true);
          }}
        />
      )}
    </>
  );
}

/** The device's place in the console. It stays in view, so that Stop is one press away. */
export default function ToyDesk({ room }: { room: RoomRecord }): ReactNode {
  const socket = useRoomChild('roomSocket');
  return socket && <Desk {...{ room, socket }} />;
}
