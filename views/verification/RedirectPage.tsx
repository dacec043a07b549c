import { useSelector } from '@xstate/react';
import { Unlink } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { Link, useParams } from 'react-router-dom';
import { bindRedirectKey } from '#actors/verification/legal.ts';
import { IDENTITY_PATH } from '#protocol/verification/application-routes.ts';
import { Page } from '../shell/Page.tsx';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { buttonClass } from '../ui/Button.tsx';
import { EmptyState, ErrorState, LoadingState } from '../ui/States.tsx';
import { t } from './texts.ts';

export default function RedirectPage(): ReactElement {
  const { key = '' } = useParams();
  const actor = useBoundActor(bindRedirectKey, { key });
  const snapshot = useSelector(actor, (current) => current);
  useEffect(() => actor.send({ type: 'key.changed', key }), [actor, key]);

  return (
    <Page title={t('redirect.title')} className="flex flex-1">
      <h1 className="sr-only">{t('redirect.title')}</h1>
      {(snapshot.hasTag('loading') || snapshot.hasTag('verified')) && <LoadingState />}
      {snapshot.hasTag('failed') && (
        <ErrorState
          error={snapshot.context.error}
          onRetry={() => actor.send({ type: 'key.retry' })}
        />
      )}
      {snapshot.hasTag('unverified') && (
        <EmptyState icon={Unlink} title={t('redirect.expired')} text={t('redirect.expiredText')}>
          <Link to={IDENTITY_PATH} className={buttonClass({ variant: 'secondary' })}>
            {t('identity.open')}
          </Link>
          <Link to="/" className={buttonClass()}>
            {t('browse')}
          </Link>
        </EmptyState>
      )}
    </Page>
  );
}
