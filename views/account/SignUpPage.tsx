import type { ReactElement } from 'react';
import { GuestPage } from './AccountPage.tsx';
import { Pitch } from './Perks.tsx';
import { SignUpForm } from './SignUpForm.tsx';
import { t } from './texts.ts';

export default function SignUpPage(): ReactElement {
  return (
    <GuestPage title={t('signUp.title')} lead={t('signUp.lead')} aside={<Pitch />}>
      <SignUpForm within="page" />
    </GuestPage>
  );
}
