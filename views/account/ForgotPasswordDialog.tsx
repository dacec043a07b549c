import type { ReactElement } from 'react';
import { bindForgotPassword } from '#actors/account/forms.ts';
import type { ModalProps } from '../shell/Modals.tsx';
import { CaptchaNote } from '../signin/CaptchaNote.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Notice } from '../ui/Notice.tsx';
import { checks } from './checks.ts';
import { DemoMailHint } from './DemoMailHint.tsx';
import { EmailField } from './fields.tsx';
import { Form } from './Form.tsx';
import { t } from './texts.ts';
import { useForm } from './useForm.ts';

export default function ForgotPasswordDialog({
  onClose,
}: ModalProps<'forgotPassword'>): ReactElement {
  const form = useForm(bindForgotPassword, { email: checks.email });
  return (
    <Dialog
      title={t('forgot.title')}
      description={!form.isDone && t('forgot.lead')}
      onClose={onClose}
    >
      {form.isDone ? (
        <div className="flex flex-col gap-3">
          <Notice tone="success" title={t('forgot.sentTitle')}>
            {t('forgot.sent')}
          </Notice>
          <DemoMailHint />
        </div>
      ) : (
        <Form form={form} submitLabel={t('forgot.submit')}>
          <EmailField {...form.field('email')} />
          <CaptchaNote />
        </Form>
      )}
    </Dialog>
  );
}
