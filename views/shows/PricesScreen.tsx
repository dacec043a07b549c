import type { ReactElement } from 'react';
import { loadSetUp } from '#actors/shows/calls.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { PricesForm } from './console/PricesForm.tsx';
import { PasswordForm, StandbySwitches } from './console/RoomAccess.tsx';
import { t } from './texts.ts';

export default function PricesScreen(): ReactElement {
  const setUp = useResource(loadSetUp);
  return (
    <Loaded resource={setUp}>
      {(loaded) => (
        <>
          <Section title={t('prices.title')} description={t('prices.about')}>
            <PricesForm prices={loaded.prices} />
          </Section>
          <Section title={t('access.title')}>
            <StandbySwitches setUp={loaded} onSaved={setUp.reload} />
            <PasswordForm />
          </Section>
        </>
      )}
    </Loaded>
  );
}
