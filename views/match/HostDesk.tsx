import { useSelector } from '@xstate/react';
import { Timer } from 'lucide-react';
import { useContext, useEffect, type ReactElement } from 'react';
import { bindSpeedDate } from '#actors/match/speed-date.ts';
import { gender } from '#protocol/account/user.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useSettings } from '../shell/useSettings.ts';
import { NameDate } from '../stream/console/date.ts';
import { Button } from '../ui/Button.tsx';
import { DateStage } from './DateStage.tsx';
import { BanNotice, TroubleNotices } from './StartForm.tsx';
import { dateText } from './texts.ts';

/** The model's side of speed dates, in the console. */
export default function HostDesk({ room }: { room: RoomRecord }): ReactElement | false {
  return useSettings().values.speeddate_is_enabled === '1' && <Desk room={room} />;
}

function Desk({ room }: { room: RoomRecord }): ReactElement {
  const actor = useBoundActor(bindSpeedDate);
  const snapshot = useSelector(actor, (current) => current);
  const { previous, problem, fault, error } = snapshot.context;
  const { status } = room.chat;

  const nameDate = useContext(NameDate);
  const seenBy = snapshot.hasTag('timeUp') ? undefined : snapshot.context.match?.username;
  useEffect(() => {
    nameDate(seenBy);
    return () => nameDate(undefined);
  }, [nameDate, seenBy]);

  const start = (
    <>
      <div className="flex items-center gap-3 text-sm">
        <Timer className="size-4.5 shrink-0 text-accent-ink" />
        <p role="status" className="min-w-0 flex-1">
          {snapshot.hasTag('private')
            ? dateText('host.accepted', { name: previous?.displayName })
            : dateText('host.bar')}
        </p>
        <Button
          size="sm"
          variant="secondary"
          disabled={status === 'private' || status === 'limited'}
          onClick={() => actor.send({ type: 'date.start', genders: gender.options })}
        >
          {dateText('host.start')}
        </Button>
      </div>
      <TroubleNotices {...{ problem, fault, error }} />
    </>
  );

  return (
    <section
      aria-label={dateText('title')}
      className="flex shrink-0 flex-col gap-2 border-line bg-surface px-3 py-2 md:rounded-card md:border"
    >
      <DateStage
        snapshot={snapshot}
        send={(event) => actor.send(event)}
        searching={dateText('host.searching')}
        start={snapshot.hasTag('banned') ? <BanNotice /> : start}
      />
      {snapshot.hasTag('on') && status === 'online' && (
        <p className="text-center text-xs text-muted">{dateText('host.overheard')}</p>
      )}
    </section>
  );
}
