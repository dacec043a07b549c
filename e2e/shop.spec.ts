import english from '#views/locales/en/billing.json' with { type: 'json' };
import { DECLINE_CODES } from '#protocol/billing/declines.ts';
import { shopRoutes } from '#protocol/billing/shop-routes.ts';
import { spendingRoutes } from '#protocol/billing/spending-routes.ts';
import { privateRoutes } from '#protocol/shows/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { buy, press, redirectOf } from '#server/testing/shop.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

const FULL = { tag: '@full' };
const NEXT_TICK = { timeout: 45_000 };
const button = (scope, name) => scope.getByRole('button', { name });
const dialogOf = (page) => page.getByRole('dialog').last();

/** Presses a button that opens the biller's page, answers there, and gives that tab. */
async function atBiller(page, opener, choice = 'Approve') {
  const [tab] = await Promise.all([page.context().waitForEvent('page'), opener.click()]);
  await button(tab, choice).click({ noWaitAfter: true });
  return tab;
}

async function goPrivate(page) {
  await button(page, 'Go private').click();
  await button(dialogOf(page), 'Request private').click();
}

/** A show can pause, and has a debt to show, only once its video is being paid for. */
const expectBilling = (page) =>
  expect(page.getByRole('region', { name: 'Your private', exact: true })).toContainText(
    /[1-9]\d* tokens so far/,
    NEXT_TICK,
  );

test('a member pays by card, again with one click, then joins and leaves a membership', async ({
  openAs,
  newMember,
}) => {
  const page = await openAs(await newMember());
  const dialog = dialogOf(page);
  const openShop = () => button(page.getByRole('banner'), 'Buy tokens').click();
  await page.goto('/account/payments');
  await openShop();
  await expect(button(dialog, 'Pay $20.99 by card')).toBeVisible();
  const tab = await atBiller(page, button(dialog, 'Pay $20.99 by card'));
  await expect(tab.getByText('200 tokens were added')).toBeVisible();
  await expect(tab).toHaveURL(/\/return$/);
  await tab.close();
  await button(dialog, 'Done').click();

  await openShop();
  await dialog.getByRole('radio', { name: /^50 tokens/ }).check();
  await button(dialog, 'Buy now for $5.99').click();
  await expect(dialog).toContainText('50 tokens were added');
  await button(dialog, 'Done').click();

  await button(page, 'See memberships').click();
  await dialog.getByRole('radio', { name: /^VIP/ }).check();
  await expect(button(dialog, 'Pay $14.99 by card')).toBeDisabled();
  await dialog.getByLabel(/every 30 days until I cancel/).check();
  await atBiller(page, button(dialog, 'Pay $14.99 by card'));
  await expect(dialog).toContainText('Your VIP membership is active.');
  await button(dialog, 'Done').click();
  await button(page, 'Cancel membership').click();
  await expect(page.getByText(/^Cancelled\. It runs until/)).toBeVisible();
  await expect(page.getByRole('region', { name: 'Receipts' }).getByRole('row')).toHaveText([
    /Date/,
    /VIP membership.*\$14\.99/,
    /50 tokens/,
    /200 tokens/,
  ]);
  await expect(page.getByText('Visa ending in 1111')).toBeVisible();
  await expectAccessible(page);
});

test(
  'a wallet, a cash code and crypto each complete a purchase',
  FULL,
  async ({ openAs, newMember }) => {
    const member = await newMember();
    const page = await openAs(member, { colorScheme: 'dark' });
    const dialog = dialogOf(page);
    await page.goto('/account/tokens');
    for (const [method, tokens] of [
      ['Wallet', 200],
      ['Cash code', 200],
      ['Crypto', 100],
    ]) {
      await button(page.getByRole('main'), 'Buy tokens').click();
      await dialog.getByRole('radio', { name: method }).check();
      await atBiller(page, button(dialog, /^Pay \$/));
      await expect(dialog).toContainText(`${tokens} tokens were added`);
      await button(dialog, 'Done').click();
    }
    expect((await member.identity()).tokens).toBe(500);
  },
);

test(
  'a phone that buys during a private pauses it, and comes back to its tip',
  FULL,
  async ({ openAs, newMember }) => {
    const member = await newMember();
    await buy(member, '1_100');
    const page = await openAs(member, { ...PHONE, colorScheme: 'dark' });
    const dialog = dialogOf(page);
    await page.goto('/demo_live');
    await goPrivate(page);
    await expect(page.getByText('Keep the show going')).toBeVisible();
    await expectBilling(page);

    await button(page, 'Send tip').click();
    await page.getByRole('spinbutton', { name: 'Tokens' }).fill('150');
    await page.getByLabel('Message (optional)').fill('Encore');
    await button(page, 'Send 150 tokens').click();
    await expect(page.getByText('Paused to buy tokens').first()).toBeVisible();
    await expect(dialog.getByRole('radio')).toHaveCount(3);
    await button(dialog, 'All packs').click();

    const declined = await atBiller(page, button(dialog, 'Use another card'), 'Decline');
    await expect(dialog).toContainText('Declined by the bank. Try a new card');
    await expect.poll(() => declined.isClosed()).toBe(true);
    const approved = await atBiller(page, button(dialog, 'Try with a different card'));
    await expect.poll(() => approved.isClosed()).toBe(true);
    await button(dialog, 'Continue').click();
    await expect(page.getByText('Paused to buy tokens')).toHaveCount(0);
    await expect(page.getByLabel('Message (optional)')).toHaveValue('Encore');
    await page.keyboard.press('Escape');

    await button(page, 'Set up auto re-up').click();
    await dialog.getByRole('radio', { name: /^100 tokens/ }).check();
    await dialog.getByLabel('When my tokens fall below').fill('1000');
    await dialog.getByRole('checkbox').check();
    await button(dialog, 'Switch on').click();
    await expect(
      page.getByText('Auto re-up successful! 100 tokens added to your balance').first(),
    ).toBeVisible(NEXT_TICK);
    await member.call(privateRoutes.end, { params: { username: 'demo_live' } });
  },
);

test(
  'post-pay carries a private, and warns when the limit is near',
  FULL,
  async ({ openAs, newMember }) => {
    const member = await newMember();
    await buy(member, '1_50');
    const page = await openAs(member);
    const dialog = dialogOf(page);
    await page.goto('/account/spending');
    await button(page, 'Switch on post-pay').click();
    await button(dialog, 'Verify').click();
    await dialog.getByLabel('Name on the card').fill('Ada Example');
    await dialog.getByLabel(/This card is mine/).check();
    await button(dialog, 'Sign').click();
    await expect(dialog.getByText('Verified', { exact: true })).toBeVisible();
    await dialog.getByLabel(/lend me up to \$50/).check();
    await button(dialog, 'Agree and switch on').click();
    await expect(button(page, 'Switch off post-pay')).toBeVisible();
    await page.getByLabel('Dollars a day').fill('9');
    await button(page, 'Save limit').click();
    await expect(page.getByText('Your limit is saved.')).toBeVisible();
    await expectAccessible(page);

    await member.call(tipRoutes.send, {
      params: { recipient: 'demo_model2' },
      body: { amount: 50 },
    });
    await page.goto('/demo_live');
    await goPrivate(page);
    await button(page.getByRole('dialog', { name: 'Your daily limit is near' }), 'OK').click();
    await expectBilling(page);
    await member.call(privateRoutes.end, { params: { username: 'demo_live' } });
    expect((await member.call(spendingRoutes.overview, {})).postpay.owed).toBeGreaterThan(0);

    // The question about a new card is asked once, so no page may be open as it is added.
    await page.goto('about:blank');
    const { purchase_link } = await member.call(shopRoutes.purchaseLink, {
      params: { id: 'card' },
    });
    await press(await redirectOf(purchase_link), 'approve', '4444');
    await page.goto('/account/tokens');
    await page
      .getByRole('dialog', { name: 'Verify your card for post-pay' })
      .getByRole('link', { name: 'No thanks' })
      .click();
    await expect(page).toHaveURL('/');
    await button(page.getByRole('banner'), 'Buy tokens').click();
    await expect(page.getByRole('dialog', { name: 'Your post-pay card' })).toContainText(
      'Mastercard ending in 4444',
    );
  },
);

test('each return code has its text, and the address is cleared', FULL, async ({ openAs }) => {
  const page = await openAs();
  await page.goto('/login');
  for (const code of [...DECLINE_CODES, 'NDECLINEDX']) {
    await page.evaluate((ans) => {
      history.pushState(
        {},
        '',
        `/login?ans=${ans}&email=a&epoch_digest=b&amount=1&pi_code=c&transaction_id=2`,
      );
      dispatchEvent(new PopStateEvent('popstate'));
    }, code);
    await expect(
      page.getByRole('dialog', { name: 'Payment Declined' }).getByRole('alert'),
    ).toHaveText(english.declines[code] ?? 'Declined');
    await expect(page).toHaveURL('/login');
  }
});

test('an offer, a code, the wheel and the vault', FULL, async ({ openAs, newMember }) => {
  const member = await newMember();
  const page = await openAs(member);
  const dialog = dialogOf(page);
  await page.goto('/account/tokens?id=welcome');
  await expect(dialog).toContainText('52% off');
  await button(dialog, 'Get the offer').click();
  await expect(button(dialog, 'Pay $9.99 by card')).toBeVisible();
  await button(dialog, 'Have a promo code?').click();
  await expect(dialog.getByLabel('Promo code')).toHaveValue('FREE_TOKENS');
  await button(dialog, 'Redeem').click();
  await button(dialog, 'Spin the wheel').click();
  await button(dialog, 'Spin').click();
  const won = Number(/\d+/.exec(await dialog.getByText(/^You won/).textContent())[0]);
  expect((await member.identity()).tokens).toBe(25 + won);
  await expectAccessible(page);

  await page.goto('/vault?id=welcome');
  await button(page, 'Free spin').click();
  await button(dialog, 'Spin').click();
  await button(dialog, 'Done').click();
  await expect(page.getByText(/Your next free spin comes/)).toBeVisible();

  for (const visit of [1, 2, 3]) {
    await page.goto('/account/tokens/form');
    await expect(page).toHaveURL('/account/tokens');
    await expect(page.getByRole('dialog', { name: 'Buy tokens' })).toBeVisible({
      visible: visit === 3,
    });
  }
});

test('finance staff add a pack and a code', FULL, async ({ openAs }) => {
  const page = await openAs('demo_finance');
  const dialog = dialogOf(page);
  await page.goto('/admin/shop');
  await button(page, 'Add a pack').click();
  await dialog.getByLabel('Id', { exact: true }).fill('spare');
  await dialog.getByLabel('On sale').uncheck();
  await button(dialog, 'Save').click();
  await expect(page.getByRole('row', { name: /spare/ })).toContainText('$10.99');
  await page.getByRole('tab', { name: 'Promotions' }).click();
  await button(page, 'Add a code').click();
  await dialog.getByLabel('Promo code').fill('spring');
  await button(dialog, 'Save').click();
  await expect(page.getByRole('row', { name: /SPRING/ })).toContainText('0 / 100');
  await expectAccessible(page);
});
