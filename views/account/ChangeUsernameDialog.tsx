import type { ReactElement } from 'react';
import { bindChangeUsername } from '#actors/account/forms.ts';
import type { ModalProps } from '../shell/Modals.tsx';
import { useIdentity } from '../shell/useIdentity.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { checks } from './checks.ts';
import { UsernameField } from './fields.tsx';
import { Form } from './Form.tsx';
import { t } from './texts.ts';
import { useForm } from './useForm.ts';

export default function ChangeUsernameDialog({
  onClose,
}: ModalProps<'changeUsername'>): ReactElement {
  const name = useIdentity().user.username;
  const form = useForm(bindChangeUsername, { username: checks.username });
  return (
    <Dialog title={t('rename.title')} description={t('rename.lead', { name })} onClose={onClose}>
      <Form form={form} submitLabel={t('rename.submit')}>
        <UsernameField label={t('rename.field')} {...form.field('username')} />
      </Form>
    </Dialog>
  );
}
