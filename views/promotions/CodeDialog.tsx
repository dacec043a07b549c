import { PartyPopper } from 'lucide-react';
import type { ReactElement } from 'react';
import { redeem } from '#actors/promotions/calls.ts';
import { DEFAULT_CODE, MIN_CODE_LENGTH } from '#protocol/promotions/routes.ts';
import type { ModalProps } from '../shell/Modals.tsx';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { Button } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { TextField } from '../ui/Field.tsx';
import { EmptyState } from '../ui/States.tsx';
import { t } from './texts.ts';

export default function CodeDialog({ code, onClose }: ModalProps<'promoCode'>): ReactElement {
  const app = useApp();
  const use = useAction(redeem);
  if (use.isDone && use.output) {
    const { tokens, spins, on_hold } = use.output;
    const title =
      tokens > 0 ? t('code.tokens', { count: tokens }) : t('wheel.spins', { count: spins });
    return (
      <Dialog title={t('code.title')} onClose={onClose}>
        <EmptyState icon={PartyPopper} title={title} text={on_hold && t('onHold')}>
          {on_hold && (
            <Button onClick={() => app.openModal({ name: 'ageVerification' })}>
              {t('verify')}
            </Button>
          )}
          {spins > 0 && (
            <Button onClick={() => app.openModal({ name: 'wheel', wheel: 'promo' })}>
              {t('wheel.open')}
            </Button>
          )}
          <Button variant="secondary" onClick={onClose}>
            {t('done')}
          </Button>
        </EmptyState>
      </Dialog>
    );
  }
  return (
    <ConfirmDialog
      title={t('code.title')}
      confirmLabel={t('code.redeem')}
      busy={use.isBusy}
      onConfirm={(values) => use.run({ body: { code: values.code ?? '' } })}
      onClose={onClose}
    >
      <TextField
        {...{
          required: true,
          name: 'code',
          autoComplete: 'off',
          autoCapitalize: 'characters',
          spellCheck: false,
        }}
        label={t('code.label')}
        minLength={MIN_CODE_LENGTH}
        maxLength={40}
        defaultValue={code || DEFAULT_CODE}
        error={use.errorText}
      />
    </ConfirmDialog>
  );
}
