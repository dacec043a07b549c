import type { ReactElement } from 'react';
import type { ModalProps } from '../shell/Modals.tsx';
import { useApp } from '../shell/useApp.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { DemoAccounts } from './DemoAccounts.tsx';
import { LoginForm, useLoginForm } from './LoginForm.tsx';
import { t } from './texts.ts';

export default function LoginDialog({ onClose }: ModalProps<'login'>): ReactElement {
  const form = useLoginForm();
  const { demo } = useApp().config();
  return (
    <Dialog
      size={demo ? 'lg' : 'md'}
      title={t('login.title')}
      description={t('login.lead')}
      onClose={onClose}
    >
      <div className="grid gap-8 sm:auto-cols-fr sm:grid-flow-col">
        <div>
          <LoginForm form={form} within="dialog" />
        </div>
        {demo && (
          <div className="sm:max-h-88 sm:overflow-y-auto sm:px-3">
            <DemoAccounts form={form} />
          </div>
        )}
      </div>
    </Dialog>
  );
}
