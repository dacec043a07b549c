import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { bindResetPassword } from '#actors/account/forms.ts';
import { useApp } from '../shell/useApp.ts';
import { AccountPage } from './AccountPage.tsx';
import { checks } from './checks.ts';
import { NewPasswordField } from './fields.tsx';
import { Form } from './Form.tsx';
import { SecondFactorField } from './SecondFactorField.tsx';
import { t } from './texts.ts';
import { useForm } from './useForm.ts';

export default function ResetPasswordPage(): ReactElement {
  const { openModal } = useApp();
  const [query] = useSearchParams();
  const form = useForm(bindResetPassword, { password: checks.newPassword, code: checks.code });
  return (
    <AccountPage title={t('reset.title')} lead={t('reset.lead')}>
      <Form form={form} submitLabel={t('reset.submit')}>
        <input type="hidden" name="token" value={query.get('token') ?? ''} />
        <NewPasswordField label={t('fields.newPassword')} {...form.field('password')} />
        <SecondFactorField form={form} />
      </Form>
      <button
        type="button"
        className="link mx-auto mt-5 block text-sm"
        onClick={() => openModal({ name: 'forgotPassword' })}
      >
        {t('reset.again')}
      </button>
    </AccountPage>
  );
}
