import type { ReactElement } from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { Section } from '../../stream/console/Section.tsx';
import { t } from '../texts.ts';
import { RecentShows } from './RecentShows.tsx';
import { SetUp } from './SetUp.tsx';
import { TicketSale } from './TicketSale.tsx';

export function ShowsTab({ room }: { room: RoomRecord }): ReactElement {
  return (
    <>
      <Section title={t('kinds.limited')}>
        <TicketSale room={room} />
      </Section>
      <RecentShows />
      <SetUp Card={Section} />
    </>
  );
}
