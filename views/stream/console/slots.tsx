import type { ReactElement } from 'react';
import { SafetyBar } from '../../moderation/room/SafetyBar.tsx';
import { Slot, type RoomPart } from '../../room/slots.tsx';
import { t as roomText } from '../../room/texts.ts';
import { useRoom } from '../../room/useRoom.ts';
import { lazyView } from '../../shell/lazy-view.ts';
import { ShowBars } from '../../shows/console/ShowBars.tsx';
import { ShowsTab } from '../../shows/console/ShowsTab.tsx';
import { t as showsText } from '../../shows/texts.ts';

/** The places in the console where other areas appear, in this order. */
export const CONSOLE_SLOTS = {
  /** Above the picture, at every width: what must not be missed, and dialogs. */
  top: [
    ShowBars,
    SafetyBar,
    lazyView(() => import('../../match/HostDesk.tsx')),
    lazyView(() => import('../../versus/ConsoleBattle.tsx')),
    lazyView(() => import('../../houses/CameraNotice.tsx')),
    lazyView(() => import('../../toys/ToyDesk.tsx')),
    lazyView(() => import('../../apps/RoomApps.tsx')),
    lazyView(() => import('../../recordings/RecordingSign.tsx')),
    lazyView(() => import('../../cam2cam/SharedCameras.tsx')),
    lazyView(() => import('../../together/WatchTogether.tsx')),
  ] as RoomPart[],
  /** Cards below the picture. On a phone they are in the set-up tab. */
  cards: [
    lazyView(() => import('../../orders/ConsoleNotices.tsx')),
    lazyView(() => import('../../apps/ConsoleCard.tsx')),
    lazyView(() => import('../../fanclubs/ModelNotice.tsx')),
  ] as RoomPart[],
};

/** Further tabs beside the chat. */
export const CONSOLE_TABS: { value: string; label: () => string; Panel: RoomPart }[] = [
  { value: 'shows', label: () => showsText('desk.tab'), Panel: ShowsTab },
  {
    value: 'versus',
    label: () => roomText('tabs.versus'),
    Panel: lazyView(() => import('../../versus/ConsoleTab.tsx')),
  },
];

/** Shows its parts once the model's own room has loaded. */
export function ConsoleSlot({ parts }: { parts: RoomPart[] }): ReactElement | undefined {
  const { room } = useRoom();
  return room && <Slot parts={parts} room={room} />;
}
