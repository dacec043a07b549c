import type { ReactElement } from 'react';
import type { ModalProps } from '../shell/Modals.tsx';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { AgeFlow } from './age/AgeFlow.tsx';

export default function AgeDialog({
  needsCard = false,
  onClose,
}: ModalProps<'ageVerification'>): ReactElement {
  return (
    <AgeFlow isGuest={!useIsLoggedIn()} needsCard={needsCard}>
      {({ title, lead, body }) => (
        <Dialog title={title} description={lead} onClose={onClose}>
          {body}
        </Dialog>
      )}
    </AgeFlow>
  );
}
