import { fromCallback, fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { paymentMachine, type PaymentEvent } from '#machines/billing/payment.machine.ts';
import { billingEvents } from '#protocol/billing/events.ts';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { LATEST_ORDER } from '#protocol/billing/rules.ts';

export function bindPayment(app: App): typeof paymentMachine {
  return paymentMachine.provide({
    actors: {
      fetchOrder: fromPromise(async ({ input, signal }) => {
        const params = { id: input.orderId };
        return (await app.api(billingRoutes.order, { params, signal })).order;
      }),
      listen: fromCallback(({ input, sendBack }) =>
        app.onLobbyEvent(billingEvents.payment, ({ order_id }) => {
          const isOurs = input.orderId === order_id || input.orderId === LATEST_ORDER;
          if (isOurs) sendBack({ type: 'payment.check' } satisfies PaymentEvent);
        }),
      ),
    },
    actions: { refreshBalance: () => app.wallet.send({ type: 'wallet.doubted' }) },
  });
}
