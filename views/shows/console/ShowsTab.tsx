import type { ReactElement } from 'react';
import { loadSetUp } from '#actors/shows/calls.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useResource } from '../../shell/useResource.ts';
import { Section } from '../../stream/console/Section.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { t } from '../texts.ts';
import { PricesForm } from './PricesForm.tsx';
import { RecentShows } from './RecentShows.tsx';
import { PasswordForm, StandbySwitches } from './RoomAccess.tsx';
import { TicketSale } from './TicketSale.tsx';

export function ShowsTab({ room }: { room: RoomRecord }): ReactElement {
  const setUp = useResource(loadSetUp);
  return (
    <>
      <Section title={t('kinds.limited')}>
        <TicketSale room={room} />
      </Section>
      <RecentShows />
      <Loaded resource={setUp}>
        {(loaded) => (
          <>
            <Section title={t('prices.title')}>
              <PricesForm prices={loaded.prices} />
            </Section>
            <Section title={t('access.title')}>
              <StandbySwitches setUp={loaded} onSaved={setUp.reload} />
              <PasswordForm />
            </Section>
          </>
        )}
      </Loaded>
    </>
  );
}
