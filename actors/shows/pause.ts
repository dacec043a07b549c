import type { Unsubscribe } from '#actors/shell/app.ts';
import { privateRoutes } from '#protocol/shows/routes.ts';
import type { ShowRoom } from './room.ts';

/** The dialogs that lead to a biller's page. */
const SHOPS = ['purchase', 'upgrade', 'postPayCard'];

/** On a phone the shop and the checkout hide the video, so nothing is billed while they are open. */
export function pauseWhileShopping({ app, params, record }: ShowRoom): Unsubscribe {
  let wasShopping = false;
  let calls: Promise<unknown> = Promise.resolve();
  const subscription = app.modals.subscribe(({ context }) => {
    const isShopping = SHOPS.includes(context.modal?.name ?? '');
    if (isShopping === wasShopping) return;
    wasShopping = isShopping;
    if (!record()?.standing.session?.meter || !matchMedia('(pointer: coarse)').matches) return;
    const route = isShopping ? privateRoutes.pause : privateRoutes.resume;
    // In turn, so that a resume cannot overtake its pause.
    calls = calls.then(() => app.api(route, { params })).catch(app.toastFailure);
  });
  return () => subscription.unsubscribe();
}
