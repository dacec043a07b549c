import type { Locator, Page } from '@playwright/test';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';

type Scope = Page | Locator;

export const button = (scope: Scope, name: string) =>
  scope.getByRole('button', { name, exact: true });
export const field = (scope: Scope, name: string) => scope.getByLabel(name, { exact: true });

export async function signUp(page: Page, username: string) {
  await button(page.getByRole('banner'), 'Sign up').click();
  await field(page, 'Username').fill(username);
  await field(page, 'E-mail').fill(`${username}@example.com`);
  await field(page, 'Password').fill(DEMO_PASSWORD);
  for (const [part, value] of [
    ['Year', '1995'],
    ['Month', '7'],
    ['Day', '14'],
  ])
    await field(page, part).selectOption({ value });
  await button(page, 'Create account').click();
}

/** Opens a button's dialog, fills it in by its labels, and confirms. */
export async function ask(page: Page, opener: Locator, { fields = {}, before = undefined } = {}) {
  await opener.click();
  const dialog = page.getByRole('dialog');
  for (const [label, value] of Object.entries(fields))
    await dialog.getByLabel(label, { exact: true }).fill(value);
  await before?.(dialog);
  await dialog.locator('[type=submit]').click();
  return dialog;
}
