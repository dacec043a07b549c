import { expect } from '@playwright/test';
import chart from '#machines/tips/tip.chart.ts';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { isTipAmount } from '#protocol/tips/rules.ts';
import { holdCalls, isRefusal } from './calls.ts';
import type { Driver } from './driver.ts';

const [MEMBER, MODEL, MODEL_NAME] = ['demo_member', 'demo_model', 'Ruby Hart'];
const REMEDIES = {
  postpay_card_fail: 'Your post-pay card',
  over_daily_limit: 'Post-pay limit and verification',
  user_daily_limit: 'Your daily limit is near',
};

export default {
  chart,
  excused: {
    'tip.closed/tip.open/0': 'Every page with a tip button knows whose room it is.',
    'tip.refused/always/0': 'No page asks for refusals to be toasted as well as shown.',
    'tip.buying/xstate.error.actor.buyTokens/0': 'Waiting for the shop to close cannot fail.',
  },
  startsWith: ({ recipient, toastsFailures }) => recipient && !toastsFailures,
  allows({ name, kind }, { shows, context, count }) {
    if (name === 'buyTokens') return kind === 'success';
    if (name === 'tip.open') return !shows('open') && count('askToSignUp') === 0;
    if (name === 'tip.confirm') return shows('open') && isTipAmount(context.amount);
    return shows('open');
  },

  async open({ site, openAs, timers, input: { isGuest } }) {
    const [member, model] = await Promise.all([site.client(MEMBER), site.client(MODEL)]);
    const books = async () => ({
      tokens: (await member.identity()).tokens,
      tips: (await member.call(billingRoutes.movements, {})).movements,
      received: (await model.call(tipRoutes.earnings, {})).tips,
    });
    const before = await books();
    const since = (rows, earlier) => rows.filter(({ id }) => !earlier.some((row) => row.id === id));
    /** The tips that the member meant to send, newest first. Trying again is no new tip. */
    const meant: { tokens: number; hasArrived: boolean }[] = [];

    const page = await openAs(isGuest ? undefined : MEMBER);
    const tips = await holdCalls(page, timers, tipRoutes.send, { recipient: MODEL });
    await page.goto(`/${MODEL}`);
    const dialog = page.getByRole('dialog', { name: `Tip ${MODEL_NAME}` });
    const shop = page.getByRole('dialog', { name: /tokens/i });
    const amount = dialog.getByLabel('Tokens', { exact: true });
    const button = dialog.locator('[type=submit]');

    return {
      take: {
        'tip.open': () => page.getByRole('button', { name: 'Send tip' }).click(),
        async 'tip.edit'({ event: { draft } }) {
          if ('comment' in draft) await dialog.getByLabel('Message').fill(draft.comment);
          if ('amount' in draft) await amount.fill(String(draft.amount).replace('NaN', ''));
        },
        async 'tip.confirm'() {
          if ((await button.textContent()) !== 'Try again')
            meant.unshift({ tokens: Number(await amount.inputValue()), hasArrived: false });
          await button.click();
        },
        'tip.close': () => page.keyboard.press('Escape'),
        async sendTip(step) {
          await tips.answer(step);
          const remedy = REMEDIES[step.event.error?.code];
          if (remedy)
            await page
              .getByRole('dialog', { name: remedy })
              .getByRole('button', { name: 'Close' })
              .click();
          if (!isRefusal(step)) meant[0].hasArrived = true;
        },
        buyTokens: () => shop.getByRole('button', { name: 'Close' }).click(),
      },

      async check({ shows, runs, did, all, count, context }) {
        await expect(dialog).toBeVisible({ visible: shows('open') });
        if (!isGuest) await expect(shop).toBeVisible({ visible: runs('buyTokens') });
        if (count('askToSignUp'))
          await expect(page.getByRole('button', { name: 'Create account' })).toBeVisible();
        if (shows('open')) {
          await expect(amount).toHaveValue(String(context.amount).replace('NaN', ''));
          await expect(button).toBeEnabled({
            enabled: !shows('busy') && isTipAmount(context.amount),
          });
          await expect(dialog.getByText('We could not confirm your tip')).toBeVisible({
            visible: shows('unsure'),
          });
          if (context.error && !shows('unsure'))
            await expect(dialog.getByRole('alert')).toHaveText(context.error.message);
        }
        if (did('toastSent'))
          await expect(
            page.getByText(`You tipped ${MODEL_NAME} ${context.amount} token`).first(),
          ).toBeVisible();

        const asked = all('sendTip');
        await expect
          .poll(() => tips.requests().map((request) => request.postDataJSON()))
          .toMatchObject(asked.map(({ amount, comment }) => ({ amount, comment })));

        // However often a tip was sent, the ledger has it once, and the model has been paid for it.
        const charged = meant.filter(({ hasArrived }) => hasArrived).map(({ tokens }) => tokens);
        await expect(async () => {
          const now = await books();
          expect(since(now.tips, before.tips).map((row) => -row.token_change)).toEqual(charged);
          expect(since(now.received, before.received).map((tip) => tip.tokens)).toEqual(charged);
          expect(now.tokens).toBe(charged.reduce((left, tokens) => left - tokens, before.tokens));
        }).toPass({ timeout: 30_000 });
      },
    };
  },
} satisfies Driver;
