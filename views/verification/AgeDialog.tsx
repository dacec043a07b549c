import type { ReactElement } from 'react';
import SignUpDialog from '../account/SignUpDialog.tsx';
import type { ModalProps } from '../shell/Modals.tsx';

export default function AgeDialog({ onClose }: ModalProps<'ageVerification'>): ReactElement {
  return <SignUpDialog onClose={onClose} />;
}
