import type { ReactElement, ReactNode } from 'react';
import { bindSignUp } from '#actors/account/forms.ts';
import { Agreement } from '../pages/Agreement.tsx';
import { CaptchaNote } from '../signin/CaptchaNote.tsx';
import { ProviderButtons } from '../signin/ProviderButtons.tsx';
import { BirthDateField } from './BirthDateField.tsx';
import { checks } from './checks.ts';
import { EmailField, NewPasswordField, UsernameField } from './fields.tsx';
import { Form } from './Form.tsx';
import { OtherWay } from './OtherWay.tsx';
import { t } from './texts.ts';
import { useForm } from './useForm.ts';

interface NewcomerFormProps {
  bind: typeof bindSignUp;
  /** Filled in to begin with. */
  email?: string;
  children?: ReactNode;
}

export function NewcomerForm({ bind, email, children }: NewcomerFormProps): ReactElement {
  const form = useForm(bind, {
    username: checks.username,
    email: checks.email,
    password: checks.newPassword,
    birth_date: checks.birthDate,
  });
  return (
    <>
      <Form form={form} submitLabel={t('signUp.submit')}>
        <UsernameField {...form.field('username')} />
        <EmailField defaultValue={email} {...form.field('email')} />
        <NewPasswordField {...form.field('password')} />
        <BirthDateField {...form.field('birth_date')} />
        {children}
      </Form>
      <Agreement />
    </>
  );
}

export function SignUpForm({ within }: { within: 'page' | 'dialog' }): ReactElement {
  return (
    <>
      <NewcomerForm bind={bindSignUp}>
        <CaptchaNote />
      </NewcomerForm>
      <ProviderButtons within={within} />
      <OtherWay to="login" within={within} />
    </>
  );
}
