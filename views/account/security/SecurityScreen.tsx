import { useState, type ReactElement } from 'react';
import { changePassword, loadSecurity } from '#actors/account/security.ts';
import type { Security } from '#protocol/account/security-routes.ts';
import { formatDate } from '../../locales/format.ts';
import { useAction } from '../../shell/useAction.ts';
import { useApp } from '../../shell/useApp.ts';
import { useResource } from '../../shell/useResource.ts';
import { Connections } from '../../signin/Connections.tsx';
import { Button } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { CurrentPasswordField, NewPasswordField } from '../fields.tsx';
import { t } from '../texts.ts';
import { Devices } from './Devices.tsx';
import { EmailSection } from './EmailSection.tsx';
import { RenewCodesDialog, TurnOffDialog, TurnOnDialog } from './TwoFactorDialogs.tsx';

const FEW_CODES = 3;

function PasswordDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { toast } = useApp();
  const changing = useAction(changePassword, () => {
    toast({ appearance: 'success', text: t('security.passwordChanged') });
    onClose();
  });
  const tooShort = changing.fieldError('new_password');
  return (
    <ConfirmDialog
      title={t('security.changePassword')}
      description={t('security.passwordLead')}
      confirmLabel={t('security.changePassword')}
      busy={changing.isBusy}
      onConfirm={({ password = '', new_password = '' }) =>
        changing.run({ body: { password, new_password } })
      }
      onClose={onClose}
    >
      <CurrentPasswordField error={tooShort ? undefined : changing.errorText} />
      <NewPasswordField
        required
        name="new_password"
        label={t('fields.newPassword')}
        error={tooShort}
      />
    </ConfirmDialog>
  );
}

const DIALOGS = {
  turnOn: TurnOnDialog,
  turnOff: TurnOffDialog,
  renew: RenewCodesDialog,
  changePassword: PasswordDialog,
};
type DialogName = keyof typeof DIALOGS;

function Sections({
  security,
  onOpen,
}: {
  security: Security;
  onOpen: (name: DialogName) => void;
}): ReactElement {
  const { two_factor_since: since, recovery_codes_left: count, is_two_factor_required } = security;
  const opener = (name: DialogName): ReactElement => (
    <Button variant={name === 'turnOn' ? 'primary' : 'secondary'} onClick={() => onOpen(name)}>
      {t(`security.${name}`)}
    </Button>
  );
  return (
    <>
      <Section
        title={t('security.twoFactor')}
        description={t('security.twoFactorLead')}
        action={
          <>
            {since && opener('renew')}
            {opener(since ? 'turnOff' : 'turnOn')}
          </>
        }
      >
        {is_two_factor_required && <Notice tone="warning">{t('security.required')}</Notice>}
        {since && (
          <Notice tone={count > FEW_CODES ? 'success' : 'warning'}>
            {t('security.onSince', { date: formatDate(since, { dateStyle: 'medium' }), count })}
          </Notice>
        )}
      </Section>
      <Section
        title={t('fields.password')}
        description={t('security.passwordLead')}
        action={opener('changePassword')}
      />
    </>
  );
}

export default function SecurityScreen(): ReactElement {
  const security = useResource(loadSecurity, {});
  const [opened, open] = useState<DialogName>();
  const Dialog = opened && DIALOGS[opened];
  return (
    <>
      <Loaded resource={security}>
        {(loaded) => (
          <>
            <Sections security={loaded} onOpen={open} />
            <EmailSection />
            <Connections />
            <Devices devices={loaded.devices} onChange={security.reload} />
          </>
        )}
      </Loaded>
      {Dialog && (
        <Dialog
          onClose={() => {
            open(undefined);
            security.reload();
          }}
        />
      )}
    </>
  );
}
