import { expect } from '@playwright/test';
import chart from '#machines/media/purchase.chart.ts';
import { managerRoutes } from '#protocol/media/manager-routes.ts';
import { mediaRoutes } from '#protocol/media/routes.ts';
import { publish } from '#server/testing/media.ts';
import { holdCalls, isRefusal } from './calls.ts';
import type { Driver } from './driver.ts';

const [MEMBER, MODEL, NAME] = ['demo_member2', 'demo_model2', 'Rings of Saturn'];
const PRICE = 5;

export default {
  chart,
  excused: {
    'mediaPurchase.idle/media.request/1': 'What is already theirs is open, and has no button.',
  },
  allows({ name, event: { offer, funds } }, { is, shows, count, input }) {
    if (name !== 'media.request') return shows('asking');
    const isPlain = !offer.isTheirs && !offer.isSellerClosed && !funds.hasPostPay;
    const isUntouched = ['buy', 'noteOpening', 'offerTokens', 'sendToLogin'].every(
      (deed) => count(deed) === 0,
    );
    return is('idle') && isPlain && isUntouched && (input === 'member' || funds.tokens >= 50);
  },

  async open({ site, openAs, timers, input: { isGuest } }) {
    const [member, model, staff] = await Promise.all(
      [MEMBER, MODEL, 'demo_mod'].map((name) => site.client(name)),
    );
    const { id } = await publish(model, staff, { name: NAME, token_price: PRICE });
    const before = (await member.identity()).tokens;
    /** What the server has been allowed to charge, once it has heard of a purchase. */
    let charged: number | undefined;

    const page = await openAs(isGuest ? undefined : MEMBER);
    const purchases = await holdCalls(page, timers, mediaRoutes.buy, { id });
    const address = `/${MODEL}/pictures/${id}`;
    await page.goto(address);
    const picture = page.getByRole('img', { name: 'Picture 1 of 1' });
    const dialog = page.getByRole('dialog', { name: `Buy ${NAME}?` });
    const confirm = dialog.getByRole('button', { name: 'Confirm purchase' });

    return {
      take: {
        async 'media.request'({ event: { offer, funds } }) {
          const token_price = offer.price === 0 ? 0 : funds.tokens < offer.price ? 100_000 : PRICE;
          await model.call(managerRoutes.change, {
            params: { id },
            body: { name: NAME, token_price },
          });
          // The page fetches the item again when a picture's address has run out.
          await picture.dispatchEvent('error');
          if (token_price > 0)
            return page
              .getByRole('button', { name: `Buy for ${token_price.toLocaleString('en')} tokens` })
              .click();
          charged = 0;
          await (await purchases.next()).continue();
        },
        'media.confirm': () => confirm.dblclick({ force: true }),
        'media.cancel': () => dialog.getByRole('button', { name: 'Cancel' }).click(),
        async buy(step) {
          await purchases.answer(step);
          if (!isRefusal(step)) charged = PRICE;
        },
      },

      async check({ shows, did, all, count, event }) {
        await expect(dialog).toBeVisible({ visible: shows('asking') });
        if (shows('asking')) await expect(confirm).toBeEnabled({ enabled: !shows('busy') });
        if (did('sendToLogin'))
          await expect(page).toHaveURL(
            `/login?return=%2F${MODEL}%2Fmedia%2Frings-of-saturn-${id}%2F${id}`,
          );
        if (did('offerTokens')) {
          await expect(
            page.getByText('You have to buy more credits to buy this media').first(),
          ).toBeVisible();
          await expect(page.getByRole('dialog', { name: /tokens/i })).toBeVisible();
        }
        if (did('media.outdated'))
          await expect(page.getByText(event.error.message).first()).toBeVisible();
        if (did('media.opened')) await expect(picture).toHaveAttribute('src', /\/full\?token=/);
        if (charged === undefined && !isGuest)
          await expect(page.locator('img[src*="/full"]')).toHaveCount(0);

        await expect
          .poll(() => purchases.requests().length)
          .toBe(all('buy').length + count('noteOpening'));
        await expect(async () => {
          const { tokens, media_ids } = await member.identity();
          expect([tokens, media_ids.includes(id)]).toEqual([
            before - (charged ?? 0),
            charged !== undefined,
          ]);
        }).toPass({ timeout: 30_000 });
      },
    };
  },
} satisfies Driver;
