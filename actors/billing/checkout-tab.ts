import type { App } from '#actors/shell/app.ts';
import { recall, remember } from '#actors/shell/storage.ts';
import { shopRoutes } from '#protocol/billing/shop-routes.ts';

const ORIGIN = 'checkout.origin';
const FRESH_MS = 60 * 60 * 1000;

export const isPhone = (): boolean => matchMedia('(pointer: coarse)').matches;

/** A blocked tab cannot be told from an open one, so dialogs always show the link too. */
export function openCheckout(app: App, link: string): void {
  remember(ORIGIN, { path: location.pathname, at: Date.now() });
  window.open(link, '_blank', 'noopener');
  app.api(shopRoutes.logPurchase, { body: { link } }).catch(() => {});
}

/** The page from which the latest checkout was opened, if that was lately. */
export function checkoutOrigin(): string | undefined {
  const { path, at = 0 } = (recall(ORIGIN) ?? {}) as { path?: string; at?: number };
  return Date.now() - at < FRESH_MS ? path : undefined;
}

/** Closes the checkout's tab, which uncovers the page behind it. If it cannot, it goes there itself. */
export function leaveCheckoutTab(app: App): void {
  const path = checkoutOrigin() ?? '/';
  remember(ORIGIN, null);
  window.close();
  if (!window.closed) app.navigate(path, { replace: true });
}
