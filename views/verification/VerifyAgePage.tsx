import { ShieldCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link, Navigate, useSearchParams } from 'react-router-dom';
import { localPathOr } from '#protocol/account/rules.ts';
import { AccountPage } from '../account/AccountPage.tsx';
import { SignUpForm } from '../account/SignUpForm.tsx';
import { Page } from '../shell/Page.tsx';
import { useIdentity, useIsLoggedIn } from '../shell/useIdentity.ts';
import { buttonClass } from '../ui/Button.tsx';
import { EmptyState } from '../ui/States.tsx';
import { AgeFlow } from './age/AgeFlow.tsx';
import { t } from './texts.ts';

/** `?flow=card` asks for a card alone, and `?flow=idverification` starts at review by support. */
export default function VerifyAgePage(): ReactElement {
  const { user, has_verified_card } = useIdentity();
  const [query] = useSearchParams();
  const needsCard = query.get('flow') === 'card';
  const [attempt, setAttempt] = useState(0);
  const next = localPathOr(query.get('next'), '');

  if (!useIsLoggedIn()) {
    return (
      <AccountPage title={t('age.first.title')} lead={t('age.guestLead')}>
        <SignUpForm within="dialog" />
      </AccountPage>
    );
  }
  if (needsCard ? has_verified_card : !user.ageVerification.required) {
    if (next) return <Navigate replace to={next} />;
    const title = t(needsCard ? 'age.cardVerified' : 'age.verified');
    return (
      <Page title={title} className="flex flex-1">
        <h1 className="sr-only">{t('age.first.title')}</h1>
        <EmptyState icon={ShieldCheck} title={title} text={t('age.verifiedText')}>
          <Link to="/" className={buttonClass()}>
            {t('browse')}
          </Link>
        </EmptyState>
      </Page>
    );
  }
  return (
    <AgeFlow
      key={attempt}
      isGuest={false}
      needsCard={needsCard}
      method={query.get('flow') === 'idverification' ? 'manual' : undefined}
      onRestart={() => setAttempt(attempt + 1)}
    >
      {({ title, lead, body }) => <AccountPage {...{ title, lead }}>{body}</AccountPage>}
    </AgeFlow>
  );
}
