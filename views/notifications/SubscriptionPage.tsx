import type { ReactElement } from 'react';
import { Link, Navigate, useSearchParams } from 'react-router-dom';
import { unsubscribe } from '#actors/notifications/calls.ts';
import { AccountPage } from '../account/AccountPage.tsx';
import { Leaving, LISTS_PATH } from '../mailings/Leaving.tsx';
import { useResource } from '../shell/useResource.ts';
import { buttonClass } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { t } from './texts.ts';

const SETTINGS = '/account/notifications';

/** The link in a mail unsubscribes by being opened. Without one, this is the way to the settings. */
export default function SubscriptionPage(): ReactElement {
  const [query] = useSearchParams();
  const [token, leave] = [query.get('token'), query.get('leave')];
  if (leave) return <Leaving token={leave} />;
  return token ? <Unsubscribing token={token} /> : <Navigate replace to={LISTS_PATH} />;
}

function Unsubscribing({ token }: { token: string }): ReactElement {
  return (
    <Loaded resource={useResource(unsubscribe, token)}>
      {() => (
        <AccountPage title={t('unsubscribed.title')} lead={t('unsubscribed.text')}>
          <Link to={SETTINGS} className={buttonClass({ size: 'lg', className: 'w-full' })}>
            {t('settings')}
          </Link>
        </AccountPage>
      )}
    </Loaded>
  );
}
