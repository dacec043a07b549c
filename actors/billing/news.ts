import type { App, Unsubscribe } from '#actors/shell/app.ts';
import { recall, remember } from '#actors/shell/storage.ts';
import { chargeEvents } from '#protocol/billing/charge-events.ts';
import { billingEvents } from '#protocol/billing/events.ts';
import { RETURN_PATH, TOKENS_PATH } from '#protocol/billing/rules.ts';
import { checkoutOrigin, isPhone, leaveCheckoutTab } from './checkout-tab.ts';

/** Anyone can write these, so they only pick a dialog. */
const RETURN_PARAMS = [
  'ans',
  'email',
  'epoch_digest',
  'amount',
  'pi_code',
  'transaction_id',
  'order_id',
  'refused',
];

/** Acts on a biller's return or a promo code in the address, on whatever page it came. */
export function readAddress(
  app: App,
  { pathname, search }: { pathname: string; search: string },
): void {
  const query = new URLSearchParams(search);
  const [ans, orderId, refused, code] = ['ans', 'order_id', 'refused', 'promo_code'].map(
    (name) => query.get(name) ?? undefined,
  );
  const isReturn =
    /^[YN]/.test(ans ?? '') || (pathname === RETURN_PATH && Boolean(orderId ?? refused));
  if (isReturn && orderId && isPhone() && checkoutOrigin()) return leaveCheckoutTab(app);

  if (isReturn) app.openModal({ name: 'paymentReturn', ans, orderId, refused });
  else if (code !== undefined) app.openModal({ name: 'promoCode', code });
  else if (query.has('buy') && pathname === TOKENS_PATH) app.openModal({ name: 'purchase' });
  else return;
  for (const name of [...RETURN_PARAMS, 'promo_code', 'buy']) query.delete(name);
  app.navigate(`${pathname}?${query}`.replace(/\?$/, ''), { replace: true });
}

/** Tells a member of the payments that happen while they do something else. */
export function watchPayments(app: App): Unsubscribe {
  const stops = [
    app.onLobbyEvent(chargeEvents.reUp, ({ success, tokens, error }) => {
      if (error === 'verification_required' || error === 'contact_support') {
        app.openModal({ name: 'purchaseDeclined', reason: error });
      } else {
        const text = {
          key: success ? 'spending:reUp.done' : 'spending:reUp.failed',
          values: { tokens },
        };
        app.toast({ appearance: success ? 'success' : 'error', text });
      }
    }),
    app.onLobbyEvent(chargeEvents.oneClickError, () => {
      // An open shop follows its own order.
      if (app.modals.getSnapshot().context.modal?.name === 'purchase') return;
      app.openModal({ name: 'paymentReturn', ans: 'N' });
    }),
    // A payment may change the membership or the cards without moving a token.
    app.onLobbyEvent(billingEvents.payment, () => app.auth.send({ type: 'auth.reload' })),
  ];
  return () => stops.forEach((stop) => stop());
}

/** Asks a post-pay member to verify their card, once in this browser. */
export function askToVerifyOnce(app: App): void {
  const asked = `postpay.asked.${app.identity().user.id}`;
  if (recall(asked) || app.modals.getSnapshot().context.modal) return;
  remember(asked, true);
  app.openModal({ name: 'postPayNotice' });
}

/** Counts a visit to the token form, and says whether it is a third one. */
export function isThirdVisit(app: App): boolean {
  const name = `token-form.visits.${app.identity().user.id}`;
  const visits = (Number(recall(name)) || 0) + 1;
  remember(name, visits);
  return visits % 3 === 0;
}
