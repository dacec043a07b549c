import type { ReactElement } from 'react';
import { bindSignUp } from '#actors/account/forms.ts';
import { Agreement } from '../pages/Agreement.tsx';
import { BirthDateField } from './BirthDateField.tsx';
import { checks } from './checks.ts';
import { EmailField, NewPasswordField, UsernameField } from './fields.tsx';
import { Form } from './Form.tsx';
import { OtherWay } from './OtherWay.tsx';
import { t } from './texts.ts';
import { useForm } from './useForm.ts';

export function SignUpForm({ within }: { within: 'page' | 'dialog' }): ReactElement {
  const form = useForm(bindSignUp, {
    username: checks.username,
    email: checks.email,
    password: checks.newPassword,
    birth_date: checks.birthDate,
  });
  return (
    <>
      <Form form={form} submitLabel={t('signUp.submit')}>
        <UsernameField {...form.field('username')} />
        <EmailField {...form.field('email')} />
        <NewPasswordField {...form.field('password')} />
        <BirthDateField {...form.field('birth_date')} />
      </Form>
      <Agreement />
      <OtherWay to="login" within={within} />
    </>
  );
}
