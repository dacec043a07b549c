import { claimFor } from '#actors/affiliates/arrival.ts';
import type { App, Unsubscribe } from '#actors/shell/app.ts';
import { landing } from '#actors/shell/landing.ts';
import { drawAdvert, KEPT_PARAMETERS, pixelAddress } from '#protocol/tracking/adverts.ts';
import type { TrackingConfig } from '#protocol/tracking/config.ts';
import { popUnderAt } from '#protocol/tracking/rules.ts';
import { keptLink, keptPopUnder } from './kept.ts';

const HOUR_MS = 60 * 60 * 1000;

const arrivedAt = location.pathname;
const referrerHost = document.referrer && new URL(document.referrer).hostname;
const arrivedBy: Record<string, string> = Object.fromEntries(
  [...landing]
    .filter(([name]) => KEPT_PARAMETERS.includes(name))
    .map(([name, value]) => [name, value.slice(0, 200)]),
);
let hasArrived = false;

/** A link with an id replaces what was kept. Otherwise the hour's first visit draws one. */
function noteArrival({ adverts, pixelUrl }: TrackingConfig): void {
  if (arrivedBy.id && pixelUrl) {
    const hosts = { referrerHost, siteHost: location.hostname };
    const src = pixelAddress(pixelUrl, new URLSearchParams(arrivedBy), hosts);
    Object.assign(new Image(), { referrerPolicy: 'no-referrer', src });
  }
  if (!arrivedBy.id && keptLink.read()) return;
  const visit = { path: arrivedAt, referrerHost, screenWidth: screen.width };
  const id = arrivedBy.id || (adverts && drawAdvert(visit, adverts.tagPath, Math.random));
  keptLink.write({ ...arrivedBy, ...(id && { id }) }, HOUR_MS);
}

/** Lets the shop and the offers see the kept link, as if this tab had come by it. */
function applyLink(app: App, signal: AbortSignal): void {
  const link = keptLink.read() ?? {};
  for (const [name, value] of Object.entries(link)) {
    if (landing.has(name)) continue;
    landing.set(name, value);
    signal.addEventListener('abort', () => landing.delete(name));
  }
  if (link.id && !arrivedBy.id)
    signal.addEventListener('abort', claimFor(app, { id: link.id, cmp: link.cmp }));
}

/** Browsers open a window only on a click. It is never one in a dialog, where money is spent. */
function armPopUnder(url: string, signal: AbortSignal): void {
  function pop({ target }: MouseEvent): void {
    if (!(target instanceof Element && target.closest('main a')) || keptPopUnder.read()) return;
    keptPopUnder.write(true, 24 * HOUR_MS);
    // Without storage it would open on every click.
    if (!keptPopUnder.read()) return;
    open(url, '_blank', 'noopener,noreferrer');
    focus();
  }
  document.addEventListener('click', pop, { capture: true, signal });
}

export function trackAdvertising(app: App, config: TrackingConfig): Unsubscribe {
  const stopping = new AbortController();
  if (!hasArrived) noteArrival(config);
  hasArrived = true;
  applyLink(app, stopping.signal);
  const popUnder = popUnderAt(config, location.hostname);
  if (popUnder) armPopUnder(popUnder, stopping.signal);
  return () => stopping.abort();
}
