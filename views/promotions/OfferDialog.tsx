import type { ReactElement } from 'react';
import { TOKENS_PER_DOLLAR } from '#protocol/billing/rules.ts';
import { formatDollars } from '../billing/dollars.ts';
import type { ModalProps } from '../shell/Modals.tsx';
import { useApp } from '../shell/useApp.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';

export default function OfferDialog({ product, onClose }: ModalProps<'promo'>): ReactElement {
  const app = useApp();
  const { tokens, amount, discount, internal_id: productId } = product;
  const footer = (
    <>
      <Button variant="secondary" onClick={onClose}>
        {t('offer.later')}
      </Button>
      <Button onClick={() => app.openModal({ name: 'purchase', productId })}>
        {t('offer.take')}
      </Button>
    </>
  );
  return (
    <Dialog
      size="sm"
      title={t('offer.title')}
      description={t('offer.text')}
      {...{ footer, onClose }}
    >
      <div className="flex flex-col items-center gap-2 rounded-2xl bg-accent-soft p-6">
        <Badge tone="danger">{t('offer.discount', { discount })}</Badge>
        <TokenAmount amount={tokens} className="font-display text-5xl" />
        <p className="text-lg font-semibold">
          {formatDollars(amount)}{' '}
          <s className="text-sm font-normal text-muted">
            {formatDollars(tokens / TOKENS_PER_DOLLAR)}
          </s>
        </p>
      </div>
    </Dialog>
  );
}
