import { expect, type Page } from '@playwright/test';
import chart from '#machines/billing/purchase.chart.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { shopRoutes } from '#protocol/billing/shop-routes.ts';
import { spendingRoutes } from '#protocol/billing/spending-routes.ts';
import { DEMO_PASSWORD, demoRoutes } from '#protocol/demo/routes.ts';
import { buy } from '#server/testing/shop.ts';
import { holdCalls } from './calls.ts';
import type { Driver } from './driver.ts';

let buyersMade = 0;

/** Whom a sample input stands for: the first diversion that it matches decides. */
function visitorOf({ hasPostPay, needsAgeCheck, isGuest, isEarner }, buyer: string) {
  if (hasPostPay) return buyer;
  if (needsAgeCheck) return 'demo_unverified';
  if (isGuest) return undefined;
  return isEarner ? 'demo_model2' : buyer;
}

async function openShop(page: Page, { isMobile, shortfall, sellsMemberships }) {
  const press = (name: string) => page.getByRole('button', { name }).click();
  if (isMobile) {
    await page.setViewportSize({ width: 390, height: 844 });
    await page.addInitScript(() => {
      const { matchMedia } = window;
      window.matchMedia = (query) => matchMedia(query === '(pointer: coarse)' ? 'all' : query);
    });
    await page.goto('/demo_model2');
    await press('Send tip');
    await page.getByRole('spinbutton', { name: 'Tokens' }).fill(String(shortfall));
    await press(`Send ${shortfall} tokens`);
  } else if (sellsMemberships) {
    await page.goto('/account/payments');
    await press('See memberships');
  } else {
    // The one way into the shop that every kind of visitor is offered.
    await page.goto('/?ans=NDECLINED');
    await press('Adjust the purchase amount');
  }
}

export default {
  chart,
  excused: {
    'purchase.attempting.paying/xstate.error.actor.payment/0': 'Following an order cannot fail.',
  },
  allows({ name, id, kind }, { context, is, count, all }) {
    // What follows a lost answer is up to the biller.
    if (is('attempting.paying.confirming') || count('toastFailure') > 0) return false;
    if (name === 'payment') return kind === 'success';
    if (id === 'fetchShop.done:oneClick') return !all('fetchShop').at(-1).biller;
    if (id === 'purchase.choose:small') return !context.sellsMemberships;
    if (id === 'purchase.choose:consent') return context.sellsMemberships;
    if (name === 'purchase.switchBiller') return !context.biller;
    return id !== 'fetchShop.done:empty' && id !== 'fetchShop.done:oneBiller';
  },

  async open({ site, openAs, timers, input }) {
    const member = await site.client();
    const username = `buyer${++buyersMade}_${process.pid.toString(36)}`;
    await member.call(accountRoutes.register, {
      body: {
        username,
        email: `${username}@example.com`,
        password: DEMO_PASSWORD,
        birth_date: '1990-01-01',
      },
    });
    const cards = async () => (await member.call(shopRoutes.cards, {})).cards;
    const payments = async () => (await member.call(shopRoutes.receipts, { query: {} })).total;
    const bankAnswers = (answer) =>
      member.call(demoRoutes.chooseAnswer, { body: { name: 'ccbill', answer } });
    /** The payments that the buyer has really made. */
    let paid = 0;
    async function setCard(isSaved: boolean) {
      const [card] = await cards();
      if (card && !isSaved) await member.call(shopRoutes.removeCard, { params: card });
      if (!card && isSaved) await buy(member, '1_50').then(() => paid++);
    }
    if (input.hasPostPay) {
      await setCard(true);
      await member.call(shopRoutes.signAffidavit, {
        params: (await cards())[0],
        body: { name: 'Ada Example', consent: true },
      });
      await member.call(spendingRoutes.startPostPay, { body: { consent: true } });
    }

    const page = await openAs(visitorOf(input, username));
    const shops = await holdCalls(page, timers, billingRoutes.products);
    const charges = await holdCalls(page, timers, shopRoutes.oneClick, { ticket: '*' });
    const tabs: Page[] = [];
    page.context().on('page', (tab) => tabs.push(tab));
    await openShop(page, input);

    const dialog = page.getByRole('dialog').last();
    const button = (name: string | RegExp) => dialog.getByRole('button', { name });
    const atBiller = (name: string) =>
      tabs.at(-1).getByRole('button', { name }).click({ noWaitAfter: true });
    async function afterDecline(name: string) {
      if (await button('Back to the packs').isVisible()) await atBiller('Decline');
      await button(name).click();
    }

    return {
      take: {
        'purchase.choose': ({ event: { choices } }) =>
          choices.id
            ? dialog
                .getByRole('radio', { name: /^100 tokens/ })
                .check()
                .then(() => dialog.getByRole('radio', { name: /^50 tokens/ }).check())
            : dialog
                .getByRole('checkbox')
                .uncheck()
                .then(() => dialog.getByRole('checkbox').check()),
        'purchase.showAll': () => button('All packs').click(),
        'purchase.oneClick': () => button(/^Buy now for \$/).click(),
        'purchase.switchBiller': () => afterDecline('Try an alternate biller'),
        'purchase.restart': () => button(/Try again|Back to the packs|Adjust the purchase/).click(),
        async 'purchase.checkout'() {
          const pay = button(/^Pay \$|Use another card/);
          await ((await pay.isVisible()) ? pay.click() : afterDecline('Try with a different card'));
        },
        payment: () => atBiller('Approve').then(() => paid++),
        async fetchShop(step) {
          if (step.id.endsWith(':barred'))
            await member.call(spendingRoutes.exclude, { body: { days: 1 } });
          else await setCard(step.id.endsWith(':oneClick'));
          await shops.answer(step);
        },
        async chargeCard(step) {
          const outcome = step.id.split(':').at(-1);
          const answer = { declined: 'decline', unanswered: 'silent' }[outcome];
          if (outcome === 'link') await setCard(false);
          if (outcome === 'paid' || outcome === 'timeout') paid++;
          if (!answer) return charges.answer(step);
          const held = await charges.next();
          await bankAnswers(answer);
          const response = await held.fetch().finally(() => bankAnswers('ask'));
          await held.fulfill({ response });
        },
      },

      async check({ is, shows, did, count }) {
        const sees = (text: string | RegExp, visible: boolean) =>
          expect(page.getByText(text).first()).toBeVisible({ visible });
        await sees('Your post-pay card', is('onPostPay'));
        await sees('The shop could not open', shows('failed'));
        await sees('You are taking a break', shows('barred'));
        await sees('Payment Declined', shows('declined'));
        await sees('Finish paying in the checkout tab', is('attempting.paying.inOtherTab'));
        await sees('Waiting for the bank', is('attempting.paying.confirming'));
        await sees('Payment successful', shows('paid'));
        if (is('unverified')) await expect(dialog).toContainText(/your age/i);
        if (is('sentToSignUp')) await expect(button('Create account')).toBeVisible();
        if (is('sentToTokensPage')) await expect(page).toHaveURL(/\/account\/tokens$/);
        if (shows('choosing'))
          await expect(dialog.getByRole('radiogroup', { name: 'Token packs' })).toBeVisible();
        if (shows('quick')) await expect(dialog.getByRole('radio')).toHaveCount(3);
        if (did('toastFailure'))
          await sees(
            /Error purchasing product, if this persists|This offer is not available/,
            true,
          );

        await expect.poll(() => tabs.length, 'checkouts opened').toBe(count('openCheckout'));
        await expect
          .poll(() => charges.requests().length, 'charges sent')
          .toBe(count('chargeCard'));
        await expect.poll(payments, 'payments that the server has').toBe(paid);
      },
    };
  },
} satisfies Driver;
