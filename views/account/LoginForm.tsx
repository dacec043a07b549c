import type { ReactElement } from 'react';
import { bindLogin } from '#actors/account/forms.ts';
import { useApp } from '../shell/useApp.ts';
import { ProviderButtons } from '../signin/ProviderButtons.tsx';
import { PasswordField } from '../ui/Field.tsx';
import { checks } from './checks.ts';
import { UsernameField } from './fields.tsx';
import { Form } from './Form.tsx';
import { OtherWay } from './OtherWay.tsx';
import { SecondFactorField } from './SecondFactorField.tsx';
import { t } from './texts.ts';
import { useForm, type FormControl } from './useForm.ts';

export function useLoginForm(): FormControl {
  return useForm(bindLogin, {
    username: checks.name,
    password: checks.password,
    code: checks.code,
  });
}

interface LoginFormProps {
  form: FormControl;
  within: 'page' | 'dialog';
}

export function LoginForm({ form, within }: LoginFormProps): ReactElement {
  const { openModal } = useApp();
  return (
    <>
      <Form form={form} submitLabel={t('login.submit')}>
        <UsernameField label={t('fields.name')} hint={undefined} {...form.field('username')} />
        <PasswordField
          label={t('fields.password')}
          autoComplete="current-password"
          {...form.field('password')}
        />
        <SecondFactorField form={form} />
        <button
          type="button"
          className="link -mt-2 self-end py-1 text-sm"
          onClick={() => openModal({ name: 'forgotPassword' })}
        >
          {t('login.forgot')}
        </button>
      </Form>
      <ProviderButtons within={within} />
      <OtherWay to="signUp" within={within} />
    </>
  );
}
