import { useState, type ReactElement, type ReactNode } from 'react';
import { loadOffers } from '#actors/orders/orders.ts';
import { offerFor, ORDER_KINDS, type OrderKind } from '#protocol/orders/rules.ts';
import { LazyPart } from '#views/shell/Crashes.tsx';
import { lazyView } from '#views/shell/lazy-view.ts';
import { useApp } from '#views/shell/useApp.ts';
import { useIdentity, useIsLoggedIn } from '#views/shell/useIdentity.ts';
import { useResource } from '#views/shell/useResource.ts';
import { TokenAmount } from '#views/ui/TokenAmount.tsx';
import { describeTerms, ORDER_ICONS } from './kinds.ts';
import { t } from './texts.ts';

const OrderDialog = lazyView(() => import('./OrderDialog.tsx'));

interface ModelOffersProps {
  model: { username: string; displayName: string };
  only?: OrderKind;
}

/** What can be ordered from a model. It draws nothing if that is nothing. */
export function ModelOffers({ model, only }: ModelOffersProps): ReactNode {
  const app = useApp();
  const isLoggedIn = useIsLoggedIn();
  const isOwn = useIdentity().user.username === model.username;
  const { data, reload } = useResource(loadOffers, { params: { username: model.username } });
  const [ordering, setOrdering] = useState<OrderKind>();
  const kinds = ORDER_KINDS.filter(
    (kind) => data && offerFor(kind, data).isEnabled && kind === (only ?? kind),
  );
  if (!data || kinds.length === 0) return null;

  const card = (kind: OrderKind): ReactElement => {
    const Icon = ORDER_ICONS[kind];
    const { priceInToken, terms } = offerFor(kind, data);
    return (
      <button
        key={kind}
        type="button"
        disabled={isOwn}
        onClick={() =>
          isLoggedIn ? setOrdering(kind) : app.openModal({ name: 'signUp', reason: 'purchase' })
        }
        className="flex items-center gap-3 rounded-card border border-line bg-surface p-3 text-left text-sm transition enabled:cursor-pointer enabled:hover:border-accent"
      >
        <span className="grid size-10 shrink-0 place-items-center rounded-full bg-accent-soft text-accent-ink">
          <Icon className="size-5" />
        </span>
        <span className="min-w-0 flex-1 *:block">
          <span className="font-semibold">{t(`kinds.${kind}`)}</span>
          <span className="text-muted">{describeTerms(kind, terms)}</span>
        </span>
        <TokenAmount amount={priceInToken} />
      </button>
    );
  };

  return (
    <section>
      <h2 className="mb-2 font-display text-lg font-bold">
        {t('offers.from', { name: model.displayName })}
      </h2>
      <div className="grid gap-3 sm:grid-cols-[repeat(auto-fill,minmax(16rem,1fr))]">
        {kinds.map(card)}
      </div>
      {ordering && (
        <LazyPart>
          <OrderDialog
            {...{ model, kind: ordering, holdDays: data.holdDays }}
            offer={offerFor(ordering, data)}
            onClose={() => {
              setOrdering(undefined);
              reload();
            }}
          />
        </LazyPart>
      )}
    </section>
  );
}
