import { Crown } from 'lucide-react';
import { Suspense, useState, type ReactNode } from 'react';
import { appEvents } from '#protocol/apps/events.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useRoomEvent } from '../room/useRoom.ts';
import { lazyView } from '../shell/lazy-view.ts';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';

const AppChips = lazyView(() => import('./AppChips.tsx'));

/** The strip of a room's apps and its king. The panels load only in a room that runs an app. */
export default function RoomApps({ room }: { room: RoomRecord }): ReactNode {
  const [king, setKing] = useState(room.koth);
  useRoomEvent(appEvents.king, (crowned) => setKing(crowned.tip > 0 ? crowned : null));
  const { installedAppId, installedModuleIdList, status } = room.chat;
  if (room.denial || status === 'private' || status === 'limited') return null;
  return (
    <div
      role="group"
      aria-label={t('bar.label')}
      className="relative flex items-center gap-2 border-b border-line bg-surface px-3 py-1 empty:hidden lg:px-5"
    >
      {(installedAppId !== null || installedModuleIdList.length > 0) && (
        <Suspense>
          <AppChips room={room} />
        </Suspense>
      )}
      {king && (
        <p className="ml-auto flex h-8 max-w-[40%] shrink-0 items-center gap-1.5 text-sm">
          <Crown
            role="img"
            aria-label={t('bar.king')}
            className="size-4 shrink-0 fill-accent text-accent-ink"
          />
          <span className="truncate">{king.username}</span>
          <TokenAmount amount={king.tip} className="max-sm:hidden" />
        </p>
      )}
    </div>
  );
}
