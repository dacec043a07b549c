import { useEffect, useEffectEvent, type ReactElement, type ReactNode } from 'react';
import type { Bundle, MediaItem, Seller } from '#protocol/media/records.ts';
import { mediaPath, SELLER_CLOSED } from '#protocol/media/rules.ts';
import { useIdentity, useIsLoggedIn } from '#views/shell/useIdentity.ts';
import { Button } from '#views/ui/Button.tsx';
import { ConfirmDialog } from '#views/ui/ConfirmDialog.tsx';
import { TokenAmount } from '#views/ui/TokenAmount.tsx';
import { PriceLines } from './PriceLines.tsx';
import { t } from './texts.ts';
import { useMediaPurchase, type MediaPurchase } from './useMediaPurchase.ts';

interface ConfirmProps {
  purchase: MediaPurchase;
  title: string;
  description: string;
}

function Confirm({ purchase, ...words }: ConfirmProps): ReactNode {
  return (
    purchase.offer && (
      <ConfirmDialog
        {...words}
        size="sm"
        confirmLabel={t('buy.confirm')}
        busy={purchase.isBusy}
        onConfirm={purchase.confirm}
        onClose={purchase.cancel}
      >
        <PriceLines price={purchase.offer.price} />
      </ConfirmDialog>
    )
  );
}

/** Draws nothing for an item that is open. Opening a free one puts it in the member's library. */
export function BuyItem({ item, onChange }: { item: MediaItem; onChange: () => void }): ReactNode {
  const { user, media_ids } = useIdentity();
  const purchase = useMediaPurchase(mediaPath(item), onChange);
  const isTheirs = item.user_id === user.id || media_ids.includes(item.id);
  const request = (): void =>
    purchase.request({
      of: { id: item.id },
      price: item.your_price,
      isTheirs: isTheirs && item.access_type !== 'preview',
      isSellerClosed: item.user_status === SELLER_CLOSED,
    });

  const isNewlyOpened = useIsLoggedIn() && item.access_type === 'free' && !isTheirs;
  const noteOpening = useEffectEvent(request);
  useEffect(() => {
    if (isNewlyOpened) noteOpening();
  }, [isNewlyOpened]);

  if (item.access_type !== 'preview') return null;
  return (
    <div className="flex flex-col items-stretch gap-1 text-center max-sm:w-full">
      <Button size="lg" onClick={request}>
        {item.your_price === 0 ? (
          t('buy.logIn')
        ) : (
          <>
            {t('buy.button')} <TokenAmount amount={item.your_price} />
          </>
        )}
      </Button>
      {item.your_price < item.token_price && (
        <p className="text-xs text-muted">{t('card.was', { price: item.token_price })}</p>
      )}
      <Confirm
        purchase={purchase}
        title={t('buy.title', { name: item.name })}
        description={t('buy.keep')}
      />
    </div>
  );
}

interface BuyAllProps {
  model: Seller;
  bundle: Bundle;
  onChange: () => void;
}

export function BuyAll({ model, bundle, onChange }: BuyAllProps): ReactElement {
  const { username, displayName } = model;
  const { count, price, separately } = bundle;
  const purchase = useMediaPurchase(`/${username}/media`, onChange);
  const saving = separately > price ? ` ${t('buy.saving', { count: separately - price })}` : '';
  return (
    <>
      <Button
        onClick={() =>
          purchase.request({ of: { username }, price, isTheirs: false, isSellerClosed: false })
        }
      >
        {t('buy.all', { count })} <TokenAmount amount={price} />
      </Button>
      <Confirm
        purchase={purchase}
        title={t('buy.allTitle', { count })}
        description={t('buy.allText', { name: displayName }) + saving}
      />
    </>
  );
}
