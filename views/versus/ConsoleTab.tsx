import type { ReactElement } from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { Composer } from '../room/Composer.tsx';
import { useRoomChild } from '../room/useRoom.ts';
import { Section } from '../stream/console/Section.tsx';
import { Opponents } from './Opponents.tsx';
import { Preferences } from './Preferences.tsx';
import SharedChat from './SharedChat.tsx';
import { t } from './texts.ts';
import { OpenTournaments } from './TournamentList.tsx';

/** During a battle it holds the shared chat, and otherwise the ways into one. */
export default function ConsoleTab({ room }: { room: RoomRecord }): ReactElement {
  const chat = useRoomChild('chat');
  if (room.versus) {
    return (
      <div className="-m-3 flex min-h-0 flex-1 flex-col bg-surface">
        <SharedChat room={room} />
        {chat && <Composer chat={chat} />}
      </div>
    );
  }
  return (
    <>
      <Opponents />
      <Section title={t('preferences.title')}>
        <Preferences />
      </Section>
      <Section title={t('tournament.title')}>
        <OpenTournaments target="_blank" />
      </Section>
    </>
  );
}
