import type { Locator } from '@playwright/test';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { expect, test } from './support/fixtures.ts';

const MAX_TABS = 120;
const button = (scope, name) => scope.getByRole('button', { name });

/** Presses Tab until the control has the focus, which must then be visible. */
async function tabTo(control: Locator) {
  await expect(control).toBeEnabled();
  const hasFocus = () => control.evaluate((element) => element === document.activeElement);
  for (let presses = 0; presses < MAX_TABS && !(await hasFocus()); presses++)
    await control.page().keyboard.press('Tab');
  await expect(control).toBeFocused();
  await expect(control).toBeInViewport();
}

async function activate(control: Locator) {
  await tabTo(control);
  await control.page().keyboard.press('Enter');
}

test('signing up, buying, tipping and a private need only the keyboard @full', async ({
  openAs,
}) => {
  test.slow();
  const page = await openAs();
  const [banner, dialog] = [page.getByRole('banner'), page.getByRole('dialog').last()];
  const balance = (tokens) => page.getByRole('link', { name: `Balance ${tokens} tokens` });
  await page.goto('/');

  await activate(button(banner, 'Sign up'));
  for (const [label, text] of Object.entries({
    ...{ Username: 'keys_only', 'E-mail': 'keys_only@example.com', Password: DEMO_PASSWORD },
    ...{ Month: 'Jul', Day: '14', Year: '1995' },
  })) {
    await tabTo(dialog.getByLabel(label, { exact: true }));
    await page.keyboard.type(text);
  }
  await activate(button(dialog, 'Create account'));
  await expect(dialog).toBeHidden();

  await activate(button(banner, 'Buy tokens'));
  await tabTo(dialog.getByRole('radio', { name: /^200 tokens/ }));
  await page.keyboard.press('ArrowUp');
  await expect(dialog.getByRole('radio', { name: /^100 tokens/ })).toBeChecked();
  await page.keyboard.press('ArrowDown');
  const opening = page.context().waitForEvent('page');
  await activate(button(dialog, /^Pay \$/));
  const checkout = await opening;
  await activate(button(checkout, 'Approve'));
  await expect(checkout.getByText('200 tokens were added')).toBeVisible();
  await checkout.close();
  await activate(button(dialog, 'Done'));

  await activate(page.getByRole('link', { name: /^Vivian Vale .* Live/i }).first());
  await activate(button(page, 'Send tip'));
  await activate(button(page, 'Send 25 tokens'));
  await expect(balance(175)).toBeVisible();

  await activate(button(page, 'Go private'));
  await activate(button(dialog, 'Request private'));
  await expect(page.getByRole('region', { name: 'Your private', exact: true })).toContainText(
    /[1-9]\d* tokens so far/,
    { timeout: 60_000 },
  );
  await activate(button(page, 'End private'));
  await expect(page.getByRole('dialog', { name: 'Your private has ended' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
});
