import type { ReactElement } from 'react';
import { useApp } from '../shell/useApp.ts';
import { GuestPage } from './AccountPage.tsx';
import { DemoAccounts } from './DemoAccounts.tsx';
import { LoginForm, useLoginForm } from './LoginForm.tsx';
import { Pitch } from './Perks.tsx';
import { t } from './texts.ts';

export default function LoginPage(): ReactElement {
  const form = useLoginForm();
  const aside = useApp().config().demo ? <DemoAccounts form={form} /> : <Pitch />;
  return (
    <GuestPage title={t('login.title')} lead={t('login.lead')} aside={aside}>
      <LoginForm form={form} within="page" />
    </GuestPage>
  );
}
