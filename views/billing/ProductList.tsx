import { Check } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Product } from '#protocol/billing/routes.ts';
import { isVip } from '#protocol/billing/rules.ts';
import { Badge } from '../ui/Badge.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { Choice } from './Choice.tsx';
import { formatDollars } from './dollars.ts';
import { t } from './texts.ts';

interface ProductListProps {
  products: Product[];
  chosen: Product | undefined;
  highlighted?: Product;
  onChoose: (id: string) => void;
}

function Perks({ membership, tokens, perks }: Product): ReactElement {
  const all = [
    t('membership.noBanners'),
    ...(isVip(membership) ? [t('membership.badge')] : []),
    ...(tokens > 0 ? [t('membership.tokens', { count: tokens })] : []),
    ...perks,
  ];
  return (
    <span className="flex w-full flex-wrap gap-x-3 gap-y-0.5 text-sm text-muted">
      {all.map((perk) => (
        <span key={perk} className="flex items-center gap-1">
          <Check className="size-3.5 shrink-0 text-success" />
          {perk}
        </span>
      ))}
    </span>
  );
}

export function ProductList({
  products,
  chosen,
  highlighted,
  onChoose,
}: ProductListProps): ReactElement {
  return (
    <div role="radiogroup" aria-label={t('shop.packs')} className="flex flex-col gap-2">
      {products.map((product) => {
        const { internal_id: id, tokens, amount, discount, membership } = product;
        const price = formatDollars(amount);
        return (
          <Choice
            key={id}
            name="pack"
            checked={product === chosen}
            onChoose={() => onChoose(id)}
            className="flex-wrap py-2"
          >
            {membership ? (
              <span className="font-display text-lg font-semibold">
                {t(`membership.${membership}`)}
              </span>
            ) : (
              <TokenAmount amount={tokens} className="text-lg" />
            )}
            {discount > 0 && !membership && (
              <Badge tone="danger">{t('shop.discount', { discount })}</Badge>
            )}
            {product === highlighted && <Badge tone="success">{t('shop.promoted')}</Badge>}
            <span className="ml-auto font-semibold tabular-nums">
              {membership ? t('membership.price', { price }) : price}
            </span>
            {membership && <Perks {...product} />}
          </Choice>
        );
      })}
    </div>
  );
}
