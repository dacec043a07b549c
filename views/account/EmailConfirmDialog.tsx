import type { ReactElement } from 'react';
import { bindResendEmail } from '#actors/account/forms.ts';
import type { ModalProps } from '../shell/Modals.tsx';
import { useIdentity } from '../shell/useIdentity.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { DemoMailHint } from './DemoMailHint.tsx';
import { Form } from './Form.tsx';
import { t } from './texts.ts';
import { useForm } from './useForm.ts';

export default function EmailConfirmDialog({ onClose }: ModalProps<'emailConfirm'>): ReactElement {
  const { email } = useIdentity().user;
  const form = useForm(bindResendEmail);
  return (
    <Dialog title={t('confirm.title')} description={t('confirm.lead', { email })} onClose={onClose}>
      <Form form={form} submitLabel={t('confirm.submit')}>
        <DemoMailHint />
      </Form>
    </Dialog>
  );
}
