import { Swords, type LucideIcon } from 'lucide-react';
import { Suspense, type ComponentType, type ReactElement } from 'react';
import type { Tab } from '#machines/room/chat-page.machine.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { ModerationButton, ReportRoom, Standing } from '../moderation/room/parts.tsx';
import {
  FollowAndLike,
  NoteVisit,
  ProfileAndLegalLinks,
  StreamIcons,
} from '../browse/profile/RoomParts.tsx';
import { LinkedRooms } from '../browse/profile/LinkedRooms.tsx';
import { OfferToFloat } from '../floating/OfferToFloat.tsx';
import { HouseSlot } from '../houses/HouseSlot.tsx';
import { lazyView } from '../shell/lazy-view.ts';
import { LimitedBar } from '../shows/Limited.tsx';
import { PrivateBar, PrivateButton } from '../shows/Private.tsx';
import { RoomRating } from '../shows/RoomRating.tsx';
import { SpyBar } from '../shows/Spy.tsx';
import { SplitBar, SplitButton } from '../shows/TipSplit.tsx';
import { afterPicture } from './picture-first.tsx';
import { t } from './texts.ts';
import { ToySlot } from '../toys/ToySlot.tsx';

/** What another area shows in a room. It may use the room's hooks, and may be lazy. */
export type RoomPart = ComponentType<{ room: RoomRecord }>;

/** The places in the room page where other areas appear, in this order. */
export const ROOM_SLOTS = {
  /** Ways to pay for a show, beside the tip button. */
  offers: [PrivateButton] as RoomPart[],
  /** Small buttons in the row below the heading: follow, fan club, message, report. */
  actions: [
    FollowAndLike,
    afterPicture(() => import('../notifications/RoomAlerts.tsx')),
    afterPicture(() => import('../fanclubs/RoomButtons.tsx')),
    afterPicture(() => import('../inbox/MessageButton.tsx')),
    afterPicture(() => import('../cam2cam/ShareButton.tsx')),
    afterPicture(() => import('../recordings/RecordButton.tsx')),
    SplitButton,
    RoomRating,
    StreamIcons,
    afterPicture(() => import('../ai/BotLink.tsx')),
    ModerationButton,
    ReportRoom,
  ] as RoomPart[],
  /** While the room is in a battle, the second half of the stage and the row below both. */
  battle: [lazyView(() => import('../versus/RoomBattle.tsx'))] as RoomPart[],
  /** Bars between the video and the heading. */
  underStage: [
    PrivateBar,
    afterPicture(() => import('../billing/spending/InPrivate.tsx')),
    SpyBar,
    LimitedBar,
    SplitBar,
    afterPicture(() => import('../versus/TournamentNotice.tsx')),
    HouseSlot,
    ToySlot,
    afterPicture(() => import('../apps/RoomApps.tsx')),
    lazyView(() => import('../recordings/RecordingSign.tsx')),
    afterPicture(() => import('../together/WatchTogether.tsx')),
  ] as RoomPart[],
  /** Sections below the model's bio. */
  about: [
    afterPicture(() => import('../media/RoomMedia.tsx')),
    LinkedRooms,
    ProfileAndLegalLinks,
  ] as RoomPart[],
  /** Dialogs, and whatever only listens. */
  background: [Standing, NoteVisit, OfferToFloat] as RoomPart[],
};

export interface RoomTab {
  /** Also listed in the chart's `TABS`. */
  value: Tab;
  label: () => string;
  icon: LucideIcon;
  Panel: RoomPart;
  isOffered?: (room: RoomRecord) => boolean;
}

/** Further tabs beside the chat. */
export const ROOM_TABS: RoomTab[] = [
  {
    value: 'versus',
    label: () => t('tabs.versus'),
    icon: Swords,
    Panel: lazyView(() => import('../versus/SharedChat.tsx')),
    isOffered: ({ versus, denial }) => versus !== null && denial === null,
  },
];

export function Slot({ parts, room }: { parts: RoomPart[]; room: RoomRecord }): ReactElement {
  return (
    <>
      {parts.map((Part, index) => (
        <Suspense key={index}>
          <Part room={room} />
        </Suspense>
      ))}
    </>
  );
}
