import { CreditCard, PackageOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import type { PurchaseContext, PurchaseEvent } from '#machines/billing/purchase.machine.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/States.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { BalanceLine } from './BalanceLine.tsx';
import { Choice } from './Choice.tsx';
import { formatDollars } from './dollars.ts';
import { t } from './texts.ts';

interface PacksProps extends Pick<PurchaseContext, 'shop' | 'chosen'> {
  send: (event: PurchaseEvent) => void;
}

export function Packs({ shop, chosen, send }: PacksProps): ReactElement {
  if (!shop || !chosen) return <EmptyState icon={PackageOpen} title={t('shop.empty')} />;
  return (
    <div className="flex flex-col gap-4">
      <div role="radiogroup" aria-label={t('shop.packs')} className="flex flex-col gap-2">
        {shop.products.credit
          .filter((one) => !one.membership)
          .map(({ internal_id: id, tokens, amount }) => (
            <Choice
              key={id}
              name="pack"
              checked={id === chosen.internal_id}
              onChoose={() => send({ type: 'purchase.choose', id })}
            >
              <TokenAmount amount={tokens} className="text-lg" />
              {id === shop.promo_products.default?.internal_id && (
                <Badge tone="success">{t('shop.promoted')}</Badge>
              )}
              <span className="ml-auto font-semibold tabular-nums">{formatDollars(amount)}</span>
            </Choice>
          ))}
      </div>
      <BalanceLine />
      <Button size="lg" icon={CreditCard} onClick={() => send({ type: 'purchase.checkout' })}>
        {t('shop.pay', { price: formatDollars(chosen.amount) })}
      </Button>
      <p className="text-center text-xs text-muted">{t('shop.newTab')}</p>
    </div>
  );
}
