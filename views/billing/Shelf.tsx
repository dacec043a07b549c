import { Banknote, Bitcoin, CreditCard, PackageOpen, Wallet, Zap } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { chosenOf, shelfOf, type Choices } from '#machines/billing/choices.ts';
import type { PurchaseContext, PurchaseEvent } from '#machines/billing/purchase.machine.ts';
import { paymentMethod, type Product } from '#protocol/billing/routes.ts';
import { isQuickOneClick, suitsLowBalance } from '#protocol/billing/rules.ts';
import { Button } from '../ui/Button.tsx';
import { SelectField } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { BalanceLine } from './BalanceLine.tsx';
import { Choice } from './Choice.tsx';
import { formatDollars } from './dollars.ts';
import { nameOfCard } from './names.ts';
import { ProductList } from './ProductList.tsx';
import { SmallPrint } from './SmallPrint.tsx';
import { t } from './texts.ts';

const ICONS = { credit: CreditCard, paypal: Wallet, cashtocode: Banknote, crypto: Bitcoin };

interface ShelfProps {
  context: PurchaseContext;
  isQuick: boolean;
  isCharging: boolean;
  send: (event: PurchaseEvent) => void;
}

type Choose = (choices: Partial<Choices>) => void;

function Methods({
  context: { shop, choices },
  choose,
}: {
  context: PurchaseContext;
  choose: Choose;
}): ReactNode {
  const methods = paymentMethod.options.filter((method) => shop?.products[method].length);
  if (methods.every((method) => method === 'credit')) return null;
  return (
    <div
      role="radiogroup"
      aria-label={t('shop.methods')}
      className="grid auto-cols-fr grid-flow-col gap-2"
    >
      {methods.map((method) => {
        const Icon = ICONS[method];
        return (
          <Choice
            key={method}
            name="method"
            checked={method === choices.method}
            onChoose={() => choose({ method })}
            className="flex-col justify-center gap-1! px-1! py-2 text-xs font-semibold"
          >
            <Icon className="size-5" />
            {t(`methods.${method}`)}
          </Choice>
        );
      })}
    </div>
  );
}

function Payment({
  context,
  chosen,
  isCharging,
  send,
  choose,
}: ShelfProps & { chosen: Product; choose: Choose }): ReactElement {
  const { method, cardId, keepsCard, isAgreed } = context.choices;
  const price = formatDollars(chosen.amount);
  const checkOut = (): void => send({ type: 'purchase.checkout' });
  const [card, ...others] = chosen.cards;

  if (card && chosen.is_oneclick) {
    return (
      <>
        {others.length > 0 && (
          <SelectField
            label={t('cards.any')}
            hideLabel
            value={cardId ?? card.id}
            onChange={(event) => choose({ cardId: event.target.value })}
          >
            {chosen.cards.map((one) => (
              <option key={one.id} value={one.id}>
                {nameOfCard(one)}
              </option>
            ))}
          </SelectField>
        )}
        <Button
          size="lg"
          icon={Zap}
          busy={isCharging}
          onClick={() => send({ type: 'purchase.oneClick' })}
        >
          {t('shop.oneClick', { price })}
        </Button>
        <p className="-mt-2 text-center text-sm text-muted">
          {others.length === 0 && `${nameOfCard(card)} · `}
          <button type="button" className="link cursor-pointer" onClick={checkOut}>
            {t('shop.otherCard')}
          </button>
        </p>
      </>
    );
  }
  return (
    <>
      {chosen.membership && (
        <Checkbox
          label={t('membership.consent', { price })}
          checked={isAgreed}
          onChange={(event) => choose({ isAgreed: event.target.checked })}
        />
      )}
      {chosen.can_keep_card && !chosen.membership && (
        <Checkbox
          label={t('shop.keepCard')}
          checked={keepsCard}
          onChange={(event) => choose({ keepsCard: event.target.checked })}
        />
      )}
      <Button
        size="lg"
        icon={ICONS[method]}
        disabled={chosen.membership !== null && !isAgreed}
        onClick={checkOut}
      >
        {t(`shop.pay.${method}`, { price })}
      </Button>
      <p className="-mt-1 text-center text-xs text-muted">{t('shop.newTab')}</p>
    </>
  );
}

/** The products, and the ways to pay for the chosen one. */
export function Shelf(props: ShelfProps): ReactElement {
  const { context, isQuick, isCharging, send } = props;
  const { shop, shortfall, sellsMemberships } = context;
  const choose: Choose = (choices) => send({ type: 'purchase.choose', choices });
  const products = shelfOf(context).filter((product) => !isQuick || isQuickOneClick(product));
  const chosen = chosenOf(context);
  const promotedId = shop?.promo_products.default?.internal_id;
  const remaining = shop?.daily_purchase_remaining ?? Infinity;

  return (
    <div className="flex flex-col gap-4" aria-busy={isCharging}>
      {!isQuick && !sellsMemberships && <Methods context={context} choose={choose} />}
      {chosen ? (
        <>
          <ProductList
            {...{ products, chosen }}
            highlighted={products.find(
              shortfall > 0 ? suitsLowBalance : ({ internal_id }) => internal_id === promotedId,
            )}
            onChoose={(id) => choose({ id })}
          />
          {!sellsMemberships && <BalanceLine />}
          {chosen.amount > remaining ? (
            <Notice tone="warning">
              {t('shop.remaining', { price: formatDollars(remaining) })}
            </Notice>
          ) : (
            <Payment {...props} {...{ chosen, choose }} />
          )}
        </>
      ) : (
        <EmptyState icon={PackageOpen} title={t('shop.empty')} />
      )}
      {isQuick ? (
        <Button variant="secondary" onClick={() => send({ type: 'purchase.showAll' })}>
          {t('shop.showAll')}
        </Button>
      ) : (
        <SmallPrint
          offersUpgrade={
            !sellsMemberships && Boolean(shop?.products.credit.some(({ membership }) => membership))
          }
        />
      )}
    </div>
  );
}
