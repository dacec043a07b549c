import type { ReactElement } from 'react';
import { useBalance } from '#views/billing/useBalance.ts';
import { TokenAmount } from '#views/ui/TokenAmount.tsx';
import { t } from './texts.ts';

/** A price beside the member's balance, for a dialog that spends. */
export function PriceLines({ price }: { price: number }): ReactElement {
  const balance = useBalance();
  return (
    <dl className="grid grid-cols-[1fr_auto] gap-y-2 rounded-control bg-soft p-4 text-sm [&>dd]:text-right">
      <dt className="font-semibold">{t('buy.price')}</dt>
      <dd>
        <TokenAmount amount={price} className="text-base/5" />
      </dd>
      <dt className="text-muted">{t('buy.balance')}</dt>
      <dd>
        <TokenAmount amount={balance} className="text-muted" />
      </dd>
    </dl>
  );
}
