import type { ReactElement, ReactNode } from 'react';
import type { Action } from '../shell/useAction.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { CodeField, CurrentPasswordField } from './fields.tsx';

interface OwnerDialogProps {
  title: string;
  description: string;
  confirmLabel: string;
  danger?: boolean;
  action: Pick<Action<never, unknown>, 'isBusy' | 'errorText' | 'fieldError'>;
  /** Gets the proof, and the values of the fields among the children. */
  onConfirm: (proof: { password: string; code?: string }, values: Record<string, string>) => void;
  onClose: () => void;
  /** The name of a field among the children that shows its own refusal. */
  ownField?: string;
  children?: ReactNode;
}

/** Asks for the password and, of those who have two-factor login, for a code. */
export function OwnerDialog({
  action,
  onConfirm,
  ownField = '',
  children,
  ...dialog
}: OwnerDialogProps): ReactElement {
  const { has2faEnabled } = useIdentity().user;
  const isShownInField = ['password', ownField, has2faEnabled ? 'code' : ''].some(
    action.fieldError,
  );
  return (
    <ConfirmDialog
      {...dialog}
      busy={action.isBusy}
      error={isShownInField ? undefined : action.errorText}
      onConfirm={({ password = '', code, ...values }) => onConfirm({ password, code }, values)}
    >
      {children}
      <CurrentPasswordField error={action.fieldError('password')} />
      {has2faEnabled && <CodeField error={action.fieldError('code')} />}
    </ConfirmDialog>
  );
}
