import type { ReactElement } from 'react';
import type { ModalProps } from '../shell/Modals.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { SignUpForm } from './SignUpForm.tsx';
import { t } from './texts.ts';

export default function SignUpDialog({ reason, onClose }: ModalProps<'signUp'>): ReactElement {
  const lead = t(reason ? `signUp.reasons.${reason}` : 'signUp.lead');
  return (
    <Dialog title={t('signUp.title')} description={lead} onClose={onClose}>
      <SignUpForm within="dialog" />
    </Dialog>
  );
}
