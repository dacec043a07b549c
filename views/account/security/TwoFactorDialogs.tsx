import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import {
  confirmTwoFactor,
  renewRecoveryCodes,
  startTwoFactor,
  stopTwoFactor,
} from '#actors/account/security.ts';
import { useAction, type Action } from '../../shell/useAction.ts';
import { Button, buttonClass } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { CodeField, CurrentPasswordField } from '../fields.tsx';
import { OwnerDialog } from '../OwnerDialog.tsx';
import { t } from '../texts.ts';
import { QrCode } from './QrCode.tsx';

interface Props {
  onClose: () => void;
}

function RecoveryCodes({ codes, onClose }: Props & { codes: string[] }): ReactElement {
  const footer = (
    <>
      <a
        download="recovery-codes.txt"
        href={`data:text/plain,${encodeURIComponent(codes.join('\n'))}`}
        className={buttonClass({ variant: 'secondary' })}
      >
        <Download className="size-4" />
        {t('security.download')}
      </a>
      <Button onClick={onClose}>{t('security.saved')}</Button>
    </>
  );
  return (
    <Dialog
      title={t('security.codes')}
      description={t('security.codesText')}
      {...{ footer, onClose }}
    >
      <ul className="grid gap-x-2 gap-y-1.5 rounded-control bg-soft p-3 text-center font-mono text-sm sm:grid-cols-2">
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
    </Dialog>
  );
}

export function TurnOnDialog({ onClose }: Props): ReactElement {
  const starting = useAction(startTwoFactor);
  const confirming = useAction(confirmTwoFactor);
  if (confirming.output)
    return <RecoveryCodes codes={confirming.output.recovery_codes} onClose={onClose} />;
  if (!starting.output) {
    return (
      <ConfirmDialog
        title={t('security.turnOnTitle')}
        description={t('security.passwordFirst')}
        confirmLabel={t('security.next')}
        busy={starting.isBusy}
        onConfirm={({ password = '' }) => starting.run({ body: { password } })}
        onClose={onClose}
      >
        <CurrentPasswordField error={starting.errorText} />
      </ConfirmDialog>
    );
  }
  const { uri, secret } = starting.output;
  return (
    <ConfirmDialog
      title={t('security.scan')}
      description={t('security.scanText')}
      confirmLabel={t('security.turnOn')}
      busy={confirming.isBusy}
      onConfirm={({ code = '' }) => confirming.run({ body: { code } })}
      onClose={onClose}
    >
      <div className="flex flex-col items-center gap-2 text-center">
        <a href={uri}>
          <QrCode text={uri} label={t('security.qr')} />
        </a>
        <code className="text-sm select-all">{secret.replace(/.{4}(?!$)/g, '$& ')}</code>
      </div>
      <CodeField autoFocus inputMode="numeric" hint={undefined} error={confirming.errorText} />
    </ConfirmDialog>
  );
}

interface ProofProps extends Props {
  what: 'turnOff' | 'renew';
  action: Pick<
    Action<{ body: { password: string; code: string } }, unknown>,
    'run' | 'isBusy' | 'errorText' | 'fieldError'
  >;
}

function ProofDialog({ what, action, onClose }: ProofProps): ReactElement {
  return (
    <OwnerDialog
      danger={what === 'turnOff'}
      title={t(`security.${what}Title`)}
      description={t(`security.${what}Text`)}
      confirmLabel={t(`security.${what}`)}
      onConfirm={({ password, code = '' }) => action.run({ body: { password, code } })}
      {...{ action, onClose }}
    />
  );
}

export function TurnOffDialog({ onClose }: Props): ReactElement {
  return (
    <ProofDialog what="turnOff" action={useAction(stopTwoFactor, onClose)} onClose={onClose} />
  );
}

export function RenewCodesDialog({ onClose }: Props): ReactElement {
  const renewing = useAction(renewRecoveryCodes);
  if (renewing.output)
    return <RecoveryCodes codes={renewing.output.recovery_codes} onClose={onClose} />;
  return <ProofDialog what="renew" action={renewing} onClose={onClose} />;
}
