import { demoRoutes } from '#protocol/demo/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { expect, expectAccessible, PHONE, testLeavingTraces as test } from './support/fixtures.ts';

const balanceIn = (page) => page.locator('header a[href="/account/tokens"]');
const tipDialogIn = (page) => page.getByRole('dialog', { name: /^Tip / });

async function openTipDialog(page, room) {
  await page.goto(`/${room}`);
  await page.getByRole('button', { name: 'Send tip' }).click();
}

/** Presses Pay in the open shop, and gives the tab that it opens. */
async function checkOut(page) {
  const opened = page.context().waitForEvent('page');
  await page.getByRole('button', { name: /^Pay \$/ }).click();
  return opened;
}

test('a member without tokens buys some in the middle of a tip, and the model sees it at once @full', async ({
  openAs,
  newMember,
  site,
}) => {
  const member = await newMember();
  const { total } = await (await site.client('demo_model2')).call(tipRoutes.earnings, {});
  const model = await openAs('demo_model2');
  await model.goto('/account/tokens');
  const page = await openAs(member);
  await openTipDialog(page, 'demo_model2');

  await page.getByRole('spinbutton', { name: 'Tokens' }).fill('75');
  await page.getByLabel('Message (optional)').fill('<b>Bravo</b> & encore');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Send 75 tokens' }).click();

  const shop = page.getByRole('dialog', { name: 'Buy tokens' });
  await expect(shop).toContainText('You need 75 more tokens.');
  await expect(shop.getByRole('radio', { name: /^100 tokens/ })).toBeChecked();
  await expectAccessible(page);
  const checkout = await checkOut(page);
  await expect(checkout.getByText('10.99')).toBeVisible();
  await checkout.getByRole('button', { name: 'Approve' }).click();
  await expect(checkout.getByText('100 tokens were added')).toBeVisible();
  await expectAccessible(checkout);
  await checkout.close();

  await expect(shop).toContainText('Payment successful');
  await shop.getByRole('button', { name: 'Continue' }).click();
  await expect(page.getByLabel('Message (optional)')).toHaveValue('<b>Bravo</b> & encore');
  await page.getByRole('button', { name: 'Send 75 tokens' }).click();
  await expect(tipDialogIn(page)).toBeHidden();
  await expect(balanceIn(page)).toContainText('25');
  await expect(page.getByRole('log')).toContainText('<b>Bravo</b> & encore');

  await expect(model.getByRole('log', { name: 'Latest tips' })).toContainText(
    '<b>Bravo</b> & encore',
  );
  await expect(model.getByRole('definition').last()).toContainText(`${total + 37.5}`);
  await expectAccessible(model);

  await balanceIn(page).click();
  await expect(
    page.getByRole('region', { name: 'Recent activity' }).getByRole('listitem'),
  ).toHaveText([/Tipped demo_model2.*-75/, /Bought tokens.*\+100/]);
  await expectAccessible(page);
});

test('turning a phone keeps the tip that is being written, and the chat draft', async ({
  openAs,
}) => {
  const page = await openAs('demo_broke', PHONE);
  await page.goto('/demo_live');
  await page.getByLabel('Chat message', { exact: true }).fill('Half a thought');
  await page.getByRole('button', { name: 'Send tip' }).click();
  await page.getByLabel('Message (optional)').fill('For the encore');

  await page.setViewportSize({ width: 844, height: 390 });
  await expect(page.getByLabel('Hide chat')).toBeAttached();
  await expect(page.getByRole('dialog', { name: 'Tip Vivian Vale' })).toContainText('@demo_live');
  await expect(page.getByLabel('Message (optional)')).toHaveValue('For the encore');
  await page.keyboard.press('Escape');
  await expect(page.getByLabel('Chat message', { exact: true })).toHaveValue('Half a thought');
});

test('a return address that claims success proves nothing', async ({ openAs, newMember }) => {
  const member = await newMember();
  const page = await openAs(member);
  const answerWith = (answer) =>
    member.call(demoRoutes.chooseAnswer, { body: { name: 'ccbill', answer } });
  await page.goto('/account/tokens/return?ans=Y&order_id=made-up&amount=1000');
  await expect(page.getByText('We found no such order')).toBeVisible();

  await answerWith('badly_signed');
  try {
    await page.getByRole('button', { name: 'Done' }).click();
    await page.getByRole('banner').getByRole('button', { name: 'Buy tokens' }).click();
    const checkout = await checkOut(page);
    const polled = checkout.waitForResponse(/billing\/orders\//);
    await checkout.getByRole('button', { name: 'Approve' }).click();
    await polled;
    await expect(checkout.getByText('Confirming your payment')).toBeVisible();
    expect((await member.identity()).tokens).toBe(0);
  } finally {
    await answerWith('ask');
  }
});

test('a tip whose answer is lost is paid once, and makes its sound', async ({ openAs, site }) => {
  const member = await site.client('demo_member2');
  const { tokens } = await member.identity();
  const page = await openAs('demo_member2');
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    window.notesPlayed = 0;
    OscillatorNode.prototype.start = function (when) {
      window.notesPlayed += 1;
      start.call(this, when);
    };
  });
  await page.route('**/api/v1/tip/*', (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await page.goto('/demo_model2');
  // A tip from before the room's socket has joined is history, and makes no sound.
  await page.getByRole('textbox', { name: 'Chat message' }).fill('Here it comes');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('log')).toContainText('Here it comes');
  await page.getByRole('button', { name: 'Send tip' }).click();

  await page.getByRole('button', { name: 'Send 25 tokens' }).click();
  await expect(tipDialogIn(page)).toContainText('We could not confirm your tip');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(tipDialogIn(page)).toBeHidden();
  expect((await member.identity()).tokens).toBe(tokens - 25);
  await expect.poll(() => page.evaluate(() => window.notesPlayed)).toBeGreaterThan(0);
});

test('a guest is asked to sign up, and an unverified member to verify', async ({ openAs }) => {
  const guest = await openAs();
  await openTipDialog(guest, 'demo_model2');
  await expect(guest.getByRole('button', { name: 'Create account' })).toBeVisible();

  const unverified = await openAs('demo_unverified');
  await unverified.goto('/');
  await unverified.getByRole('button', { name: 'Buy tokens' }).click();
  await expect(unverified.getByRole('dialog')).toContainText(/your age/i);
});
