import { fromCallback, fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { walletMachine, type WalletEvent } from '#machines/billing/wallet.machine.ts';
import type { Identity } from '#protocol/account/user.ts';
import { billingEvents, type Balance } from '#protocol/billing/events.ts';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { socketEvents } from '#protocol/realtime/events.ts';

const walletOf = ({ user, tokens }: Identity): WalletEvent =>
  user.type === 'guest'
    ? { type: 'wallet.closed' }
    : { type: 'wallet.opened', tokens, membership: user.membership };

export function bindWallet(app: App): typeof walletMachine {
  return walletMachine.provide({
    actors: {
      fetchBalance: fromPromise<Balance, void>(({ signal }) =>
        app.api(billingRoutes.balance, { signal }),
      ),
      listen: fromCallback(({ sendBack }) => {
        const send = (event: WalletEvent): void => sendBack(event);
        send(walletOf(app.identity()));
        const stops = [
          app.onIdentity((identity, previous) => {
            if (identity.user.id !== previous.user.id) send(walletOf(identity));
          }),
          // The balance may have changed before the socket joined.
          app.onLobbyEvent(socketEvents.authorized, ({ resumed }) => {
            if (!resumed) send({ type: 'wallet.doubted' });
          }),
          app.onLobbyEvent(billingEvents.tokens, (report) => {
            send({ type: 'wallet.reported', report });
            if (report.type === 'payout') {
              const values = { tokens: Math.abs(report.token_change) };
              app.toast({ appearance: 'info', text: { key: 'shell:payout', values } });
            }
            // A purchase also changes has_purchase and lastPayment.
            if (report.type === 'purchase') app.auth.send({ type: 'auth.reload' });
          }),
        ];
        return () => stops.forEach((stop) => stop());
      }),
    },
  });
}
