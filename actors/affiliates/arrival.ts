import type { App, Unsubscribe } from '#actors/shell/app.ts';
import { landing } from '#actors/shell/landing.ts';
import { affiliateRoutes, type Arrival } from '#protocol/affiliates/routes.ts';

const part = (name: string): string | undefined => landing.get(name)?.slice(0, 200);

/** The id in the address at which this tab arrived. It is read before any tracker adds to it. */
const linked = part('id') ? { id: part('id') ?? '', cmp: part('cmp') } : undefined;
let counted: Promise<Arrival | undefined> | undefined;

/** Counts this tab's arrival, once, and gives it if the link or the site is an affiliate's. */
export function countArrival(app: App): Promise<Arrival | undefined> {
  // The server knows whose white-label this is.
  const owners = app.config().site.owner_webmaster_username ? { id: '' } : undefined;
  const body = linked ?? owners;
  if (!body) return Promise.resolve(undefined);
  return (counted ??= app.api(affiliateRoutes.visit, { body }).then(
    ({ is_affiliate }) => (is_affiliate ? linked : owners),
    // The sign-up is worth more than the count, and the server checks the id again then.
    () => body,
  ));
}

/** Tells the server who sent whoever is logged in or signs up. It takes a new member's word once. */
export function claimFor(app: App, arrival: Arrival): Unsubscribe {
  function claim(): void {
    const { user, userTracking } = app.identity();
    if (user.type === 'guest' || userTracking) return;
    // A failure is of no concern to the member, and their next identity tries again.
    app.api(affiliateRoutes.claim, { body: arrival, keepalive: true }).catch(() => {});
  }
  claim();
  return app.onIdentity(claim);
}

/** Credits an affiliate for a sign-up in this tab. It stores nothing, so it needs no consent. */
export function followArrival(app: App): Unsubscribe {
  const following = countArrival(app).then((arrival) => arrival && claimFor(app, arrival));
  return () => void following.then((stop) => stop?.());
}
