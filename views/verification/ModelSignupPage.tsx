import { Coins, EyeOff, LockKeyhole } from 'lucide-react';
import type { ReactElement } from 'react';
import { loadStanding } from '#actors/verification/calls.ts';
import { AccountPage } from '../account/AccountPage.tsx';
import { SignUpForm } from '../account/SignUpForm.tsx';
import { Page } from '../shell/Page.tsx';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { Onboarding } from './onboarding/Onboarding.tsx';
import { t } from './texts.ts';
import { useNews } from './useNews.ts';

const PROMISES = [
  ['earn', Coins],
  ['hide', EyeOff],
  ['private', LockKeyhole],
] as const;

function Promises({ className = '' }: { className?: string }): ReactElement {
  return (
    <ul className={`grid gap-4 ${className}`}>
      {PROMISES.map(([name, Icon]) => (
        <li key={name} className="flex gap-3 text-sm">
          <Icon className="mt-0.5 size-5 shrink-0 text-accent-ink" />
          <p className="text-muted">
            <strong className="block text-ink">{t(`signup.${name}.title`)}</strong>
            {t(`signup.${name}.text`)}
          </p>
        </li>
      ))}
    </ul>
  );
}

function Application(): ReactElement {
  const standing = useResource(loadStanding);
  useNews(standing.reload);
  return (
    <Page title={t('signup.title')} className="flex flex-col gap-6">
      <h1 className="font-display text-3xl font-bold sm:text-4xl">{t('signup.title')}</h1>
      <Section title={t('signup.application')}>
        <Loaded resource={standing}>
          {(loaded) => (
            <Onboarding isWanted purpose="model" standing={loaded} onChange={standing.reload} />
          )}
        </Loaded>
      </Section>
      <Promises className="sm:grid-cols-3" />
    </Page>
  );
}

export default function ModelSignupPage(): ReactElement {
  if (useIsLoggedIn()) return <Application />;
  return (
    <AccountPage title={t('signup.title')} lead={t('signup.guestLead')} aside={<Promises />}>
      <SignUpForm within="dialog" />
    </AccountPage>
  );
}
