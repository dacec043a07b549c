import type { ReactElement } from 'react';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';
import { useBalance } from './useBalance.ts';

/** Stands beside every price. */
export function BalanceLine(): ReactElement {
  return (
    <p className="flex items-center justify-between gap-2 text-sm">
      <span className="text-muted">{t('balance')}</span> <TokenAmount amount={useBalance()} />
    </p>
  );
}
