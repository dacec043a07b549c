import { ShieldBan } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { bindStanding } from '#actors/moderation/standing.ts';
import { RANK } from '#protocol/moderation/room.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useRoomActor } from '../../room/useRoom.ts';
import { LazyPart } from '../../shell/Crashes.tsx';
import { lazyView } from '../../shell/lazy-view.ts';
import { useBoundActor } from '../../shell/useBoundActor.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { IconButton } from '../../ui/Button.tsx';
import { ReportButton } from '../ReportButton.tsx';
import { t } from '../texts.ts';
import { useRank } from './useRank.ts';

const MarkDialog = lazyView(() => import('./MarkDialog.tsx'));

/** Keeps the room's lists current, and sends a banned or kicked visitor home. */
export function Standing(): null {
  const room = useRoomActor();
  useBoundActor((app) => bindStanding(app, room), { username: useIdentity().user.username });
  return null;
}

export function ModerationButton({ room }: { room: RoomRecord }): ReactElement | undefined {
  const [isOpen, setOpen] = useState(false);
  if (useRank() < RANK.moderator) return;
  return (
    <>
      <IconButton
        size="sm"
        icon={ShieldBan}
        label={t('list.title')}
        onClick={() => setOpen(true)}
      />
      {isOpen && (
        <LazyPart>
          <MarkDialog room={room.user.username} onClose={() => setOpen(false)} />
        </LazyPart>
      )}
    </>
  );
}

export function ReportRoom({ room: { user } }: { room: RoomRecord }): ReactNode {
  const isOwn = useIdentity().user.id === user.id;
  return (
    !isOwn && <ReportButton size="sm" kind="room" id={user.username} name={user.displayName} />
  );
}
