import { useEffect, type ReactElement, type ReactNode } from 'react';
import { openRemedy } from '#actors/billing/remedy.ts';
import { BalanceLine } from '../billing/BalanceLine.tsx';
import { useBalance } from '../billing/useBalance.ts';
import { describeFailure } from '../locales/failure.ts';
import { useApp } from '../shell/useApp.ts';
import { useSettings } from '../shell/useSettings.ts';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Notice } from '../ui/Notice.tsx';
import { t } from './texts.ts';

interface PayDialogProps {
  title: string;
  description?: string;
  confirmLabel: string;
  /** With a smaller balance, the button opens the shop over this dialog. */
  needTokens: number;
  busy: boolean;
  error?: unknown;
  onConfirm: () => void;
  onClose: () => void;
  children: ReactNode;
}

/** Asks before tokens are committed, with the balance in view. */
export function PayDialog({
  needTokens,
  error,
  children,
  ...dialog
}: PayDialogProps): ReactElement {
  const app = useApp();
  const shortfall = needTokens - useBalance();
  // An answer that was lost may have taken the tokens, and then only trying again is right.
  const isShort =
    useSettings().values.postpay !== '1' && shortfall > 0 && !dialog.busy && error === undefined;
  useEffect(() => void openRemedy(app, error, needTokens), [app, error, needTokens]);
  const toShop = {
    confirmLabel: t('getTokens'),
    onConfirm: () => app.openModal({ name: 'purchase', needTokens }),
  };
  return (
    <ConfirmDialog
      {...dialog}
      {...(isShort && toShop)}
      error={error === undefined ? undefined : describeFailure(error)}
    >
      {children}
      <BalanceLine />
      {isShort && <Notice>{t('short', { count: shortfall })}</Notice>}
    </ConfirmDialog>
  );
}
