import type { ComponentType, ReactElement, ReactNode } from 'react';
import { loadSetUp } from '#actors/shows/calls.ts';
import { useResource } from '../../shell/useResource.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { t } from '../texts.ts';
import { PricesForm } from './PricesForm.tsx';
import { PasswordForm, StandbySwitches } from './RoomAccess.tsx';

interface SetUpProps {
  /** The console's cards are tighter than a page's. */
  Card: ComponentType<{ title: string; children: ReactNode }>;
}

export function SetUp({ Card }: SetUpProps): ReactElement {
  const setUp = useResource(loadSetUp);
  return (
    <Loaded resource={setUp}>
      {(loaded) => (
        <>
          <Card title={t('prices.title')}>
            <p className="text-sm text-muted">{t('prices.about')}</p>
            <PricesForm prices={loaded.prices} />
          </Card>
          <Card title={t('access.title')}>
            <StandbySwitches setUp={loaded} onSaved={setUp.reload} />
            <PasswordForm />
          </Card>
        </>
      )}
    </Loaded>
  );
}
