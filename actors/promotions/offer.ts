import { fromPromise, waitFor } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { landing } from '#actors/shell/landing.ts';
import { offerMachine, type OfferInput } from '#machines/promotions/offer.machine.ts';

const REPEATED = { id: ['xv300wo', 'xv300fco'], promo: ['nwh', 'dgs', 'spl'] };

/** A cookie without an expiry lasts for the visit, and is shared with the checkout's tab. */
const shownMark = (app: App): string => `offer_shown=${app.identity().user.id}`;

export const offerFacts = (app: App): OfferInput => ({
  wasShownThisVisit: document.cookie.split('; ').includes(shownMark(app)),
  isRepeated: Object.entries(REPEATED).some(([name, values]) =>
    values.includes(landing.get(name) ?? ''),
  ),
});

export function bindOffer(app: App): typeof offerMachine {
  return offerMachine.provide({
    actors: {
      showOffer: fromPromise<void, void>(async ({ signal }) => {
        const noDialog = (): Promise<unknown> =>
          waitFor(app.modals, ({ context }) => !context.modal, { signal });
        await noDialog();
        const { promo } = app.root.getSnapshot().context.offers;
        if (!promo) return;
        document.cookie = `${shownMark(app)}; path=/; samesite=lax`;
        app.openModal({ name: 'promo', product: promo });
        await noDialog();
      }),
    },
  });
}
