import { fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { landing } from '#actors/shell/landing.ts';
import { keptDevice } from '#actors/tracking/kept.ts';
import { purchaseMachine, type PurchaseInput } from '#machines/billing/purchase.machine.ts';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { isEarner, TOKENS_PATH } from '#protocol/billing/rules.ts';
import { shopRoutes } from '#protocol/billing/shop-routes.ts';
import { Refusal } from '#protocol/refusal.ts';
import { isPhone, openCheckout } from './checkout-tab.ts';
import { bindPayment } from './payment.ts';

export interface PurchaseRequest {
  /** The whole price of whatever the member was about to do. */
  needTokens?: number;
  productId?: string;
  sellsMemberships?: boolean;
  /** A post-pay member has asked for a pack all the same. */
  despitePostPay?: boolean;
}

export function purchaseFacts(app: App, request: PurchaseRequest): PurchaseInput {
  const { needTokens = 0, productId, sellsMemberships = false, despitePostPay } = request;
  const { user } = app.identity();
  const isOnPostPay = app.settings.getSnapshot().context.values.postpay === '1';
  return {
    ...{ productId, sellsMemberships },
    hasPostPay: isOnPostPay && !despitePostPay && !sellsMemberships,
    needsAgeCheck: user.ageVerification.required,
    isGuest: user.type === 'guest',
    isEarner: isEarner(user),
    isMobile: isPhone(),
    shortfall: Math.max(0, needTokens - app.wallet.getSnapshot().context.tokens),
  };
}

export function bindPurchase(app: App, needTokens?: number): typeof purchaseMachine {
  return purchaseMachine.provide({
    actors: {
      fetchShop: fromPromise(({ input, signal }) => {
        const hints = {
          fp: app.config().tracking?.fingerprint ? keptDevice.read() : undefined,
          advert_id: landing.get('id'),
          custom_promo_test: landing.get('custom_promo_test'),
        };
        return app.api(billingRoutes.products, {
          body: { ...hints, biller_pref: input.biller },
          signal,
        });
      }),
      // It takes no signal: a purchase that was confirmed goes through even if the member leaves.
      chargeCard: fromPromise(async ({ input: { product, cardId } }) => {
        const params = { ticket: product?.biller_link.split('/').at(-1) ?? '' };
        const body = { cardId, expected_price: product?.amount };
        const { link } = await app.api(shopRoutes.oneClick, { params, body });
        app.wallet.send({ type: 'wallet.doubted' });
        return { link };
      }),
      payment: bindPayment(app),
    },
    actions: {
      openPostPayCard: () => app.openModal({ name: 'postPayCard', needTokens }),
      openAgeCheck: () => app.openModal({ name: 'ageVerification' }),
      askToSignUp: () => app.openModal({ name: 'signUp', reason: 'purchase' }),
      goToTokensPage() {
        app.modals.send({ type: 'modal.close' });
        app.navigate(TOKENS_PATH);
      },
      openCheckout: (_, { link }) => openCheckout(app, link),
      toastFailure(_, { error }) {
        if (error instanceof Refusal && error.code !== 'server_error') app.toastFailure(error);
        else app.toast({ appearance: 'error', text: { key: 'billing:shop.error' } });
      },
    },
  });
}
