import type { ReactElement } from 'react';
import { Link, Navigate, useParams, useSearchParams } from 'react-router-dom';
import { confirmEmail } from '#actors/account/forms.ts';
import { ErrorPage } from '../shell/ErrorPage.tsx';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { useTitle } from '../shell/useTitle.ts';
import { Button, buttonClass } from '../ui/Button.tsx';
import { ErrorState, LoadingState } from '../ui/States.tsx';
import { AccountPage } from './AccountPage.tsx';
import { t } from './texts.ts';

const wide = { size: 'lg', className: 'w-full' } as const;

/** The mailed link, and the two pages on which it ends. */
export default function EmailPage(): ReactElement {
  const { step } = useParams();
  if (step === 'confirm') return <Confirming />;
  if (step === 'failed') return <Failed />;
  if (step !== 'approved') return <ErrorPage />;
  return (
    <AccountPage title={t('confirm.approved')} lead={t('confirm.approvedLead')}>
      <BrowseLink />
    </AccountPage>
  );
}

function Confirming(): ReactElement {
  const [query] = useSearchParams();
  const { data, error, isFailed, reload } = useResource(confirmEmail, query.get('token') ?? '');
  useTitle(t('confirm.checking'));
  if (data) return <Navigate replace to={`/email/${data}`} />;
  if (isFailed) return <ErrorState error={error} onRetry={reload} />;
  return <LoadingState label={t('confirm.checking')} />;
}

function Failed(): ReactElement {
  const { openModal } = useApp();
  const { user } = useIdentity();
  const isGuest = user.type === 'guest';
  return (
    <AccountPage title={t('confirm.failed')} lead={t('confirm.failedLead')}>
      {isGuest || !user.email_confirmed ? (
        <Button {...wide} onClick={() => openModal({ name: isGuest ? 'login' : 'emailConfirm' })}>
          {t(isGuest ? 'confirm.logIn' : 'confirm.again')}
        </Button>
      ) : (
        <BrowseLink />
      )}
    </AccountPage>
  );
}

function BrowseLink(): ReactElement {
  return (
    <Link to="/" className={buttonClass(wide)}>
      {t('confirm.browse')}
    </Link>
  );
}
