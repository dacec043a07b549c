import type { ReactElement, ReactNode } from 'react';
import { loadAgeOffer } from '#actors/verification/calls.ts';
import { Choice } from '../../billing/Choice.tsx';
import { formatNumber } from '../../locales/format.ts';
import { useResource } from '../../shell/useResource.ts';
import { Badge } from '../../ui/Badge.tsx';
import { buttonClass } from '../../ui/Button.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { t } from '../texts.ts';

const termsOf = ({ amount, tokens }: { amount: number; tokens: number }): string =>
  t('card.offer', { tokens, price: formatNumber(amount, { style: 'currency', currency: 'USD' }) });

/** Without an offer, the check is simply free. */
export function OfferChoice({
  isBuying,
  onChange,
}: {
  isBuying: boolean;
  onChange: (isBuying: boolean) => void;
}): ReactNode {
  const { data: offer } = useResource(loadAgeOffer, {});
  if (!offer) return null;
  return (
    <div
      role="radiogroup"
      aria-label={t('card.payment')}
      className="grid gap-2 text-sm font-medium"
    >
      <Choice name="do_purchase" checked={!isBuying} onChoose={() => onChange(false)}>
        {t('card.free')}
      </Choice>
      <Choice name="do_purchase" checked={isBuying} onChoose={() => onChange(true)}>
        <span className="flex-1 py-2">{termsOf(offer)}</span>
        {offer.discount > 0 && (
          <Badge tone="success">{t('card.discount', { percent: offer.discount })}</Badge>
        )}
      </Choice>
    </div>
  );
}

/** For a site without the biller's widget, where the card is checked by paying on the biller's page. */
export function HostedCard(): ReactElement {
  return (
    <Loaded resource={useResource(loadAgeOffer, {})}>
      {(offer) => (
        <div className="flex flex-col gap-4">
          <p className="text-sm text-muted">{t('card.hosted')}</p>
          <a href={offer.biller_link} className={buttonClass({ size: 'lg' })}>
            {termsOf(offer)}
          </a>
        </div>
      )}
    </Loaded>
  );
}
