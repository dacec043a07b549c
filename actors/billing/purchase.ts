import { fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { purchaseMachine, type PurchaseInput } from '#machines/billing/purchase.machine.ts';
import { billingRoutes, type Shop } from '#protocol/billing/routes.ts';
import { isEarner, TOKENS_PATH } from '#protocol/billing/rules.ts';
import { bindPayment } from './payment.ts';

export function purchaseFacts(app: App, needTokens = 0): PurchaseInput {
  const { user } = app.identity();
  return {
    hasPostPay: app.settings.getSnapshot().context.values.postpay === '1',
    needsAgeCheck: user.ageVerification.required,
    isGuest: user.type === 'guest',
    isEarner: isEarner(user),
    isMobile: matchMedia('(pointer: coarse)').matches,
    shortfall: Math.max(0, needTokens - app.wallet.getSnapshot().context.tokens),
  };
}

export function bindPurchase(app: App): typeof purchaseMachine {
  return purchaseMachine.provide({
    actors: {
      fetchShop: fromPromise<Shop, void>(({ signal }) =>
        app.api(billingRoutes.products, { body: {}, signal }),
      ),
      payment: bindPayment(app),
    },
    actions: {
      askToSignUp: () => app.openModal({ name: 'signUp', reason: 'purchase' }),
      goToTokensPage() {
        app.modals.send({ type: 'modal.close' });
        app.navigate(TOKENS_PATH);
      },
      // A blocked tab cannot be told from an open one, so the dialog always shows the link too.
      openCheckout: (_, { link }) => void window.open(link, '_blank', 'noopener'),
    },
  });
}
