import { fromPromise, waitFor } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { tipMachine, type TipRequest } from '#machines/tips/tip.machine.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';

export function bindTip(app: App, displayName: string): typeof tipMachine {
  return tipMachine.provide({
    actors: {
      // It takes no signal: a tip that was confirmed goes through even if the member leaves.
      sendTip: fromPromise<unknown, TipRequest>(async ({ input }) => {
        const { recipient = '', amount, comment, option, key } = input;
        const { balance } = await app.api(tipRoutes.send, {
          params: { recipient },
          body: { amount, comment, app_data: option?.value, expected_price: amount },
          idempotencyKey: key,
        });
        app.wallet.send({ type: 'wallet.reported', report: balance });
      }),
      buyTokens: fromPromise<void, { needTokens: number }>(async ({ input, signal }) => {
        // The refusal may have been news to the balance in view.
        app.wallet.send({ type: 'wallet.doubted' });
        app.openModal({ name: 'purchase', ...input });
        await waitFor(app.modals, ({ context }) => context.modal === undefined, { signal });
      }),
    },
    actions: {
      askToSignUp: () => app.openModal({ name: 'signUp', reason: 'tip' }),
      toastNoRecipient: () => app.toast({ appearance: 'error', text: { key: 'tips:noRecipient' } }),
      toastSent: (_, { amount }) =>
        app.toast({
          appearance: 'success',
          text: { key: 'tips:sent', values: { recipient: displayName, count: amount } },
        }),
      toastFailure: (_, { error }) => app.toastFailure(error),
    },
  });
}
