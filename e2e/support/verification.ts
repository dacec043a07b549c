import { randomBytes } from 'node:crypto';
import { expect, type Locator, type Page } from '@playwright/test';
import { accountRoutes } from '#protocol/account/routes.ts';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { specimens } from '#server/demo/art/specimens.ts';
import { expectAccessible } from './fixtures.ts';
import type { DemoSite } from './site.ts';
import { button } from './steps.ts';

const press = (scope: Page | Locator, name: string) => button(scope, name).click();

/** A member of the driver's own, as a path leaves its checks and signatures behind. */
export async function signUp(site: DemoSite) {
  const client = await site.client();
  const username = `walker${randomBytes(4).toString('hex')}`;
  const body = {
    username,
    email: `${username}@example.com`,
    password: DEMO_PASSWORD,
    birth_date: '1990-01-01',
  };
  await client.call(accountRoutes.register, { body });
  return { ...client, username };
}

export async function fillCardForm(form: Locator, cardNumber = '4111 1111 1111 1111') {
  const typed = {
    ...{ 'Card number': cardNumber, 'Expiry month': '12', 'Expiry year': '60', CVC: '737' },
    ...{ 'First name': 'Ada', 'Last name': 'Example', Address: '7 Sample Lane' },
    ...{ City: 'Sampletown', 'Postal code': 'K1A 0B1' },
  };
  const chosen = { Country: 'Canada', Province: 'Ontario', Month: 'March', Day: '1', Year: '1990' };
  for (const [label, text] of Object.entries(typed))
    await form.getByLabel(label, { exact: true }).fill(text);
  for (const [label, option] of Object.entries(chosen))
    await form.getByLabel(label, { exact: true }).selectOption({ label: option });
}

export async function addPictures(form: Locator) {
  const { id_front, selfie } = await specimens();
  for (const [label, buffer] of [
    ['Front of ID', id_front],
    ['Selfie with ID', selfie],
  ] as const) {
    await form
      .getByLabel(label)
      .setInputFiles({ name: 'photo.jpg', mimeType: 'image/jpeg', buffer });
  }
  await expect(form.locator('form img')).toHaveCount(2);
}

export async function approve(staff: Page, list: string, username: string) {
  await staff.goto('/admin/identity');
  await press(
    staff.getByRole('region', { name: list }).getByRole('row', { name: username }),
    'Review',
  );
  const dialog = staff.getByRole('dialog');
  await expect
    .poll(() => dialog.getByAltText('Front of ID').evaluate((image) => image.naturalWidth))
    .toBe(640);
  for (const box of await dialog.getByRole('checkbox').all()) await box.check();
  await press(dialog, 'Approve');
  await expect(dialog).toBeHidden();
}

export async function sign(page: Page, name: string) {
  await press(page, 'Read and sign');
  await page.getByLabel('Your full legal name').fill(name);
  await press(page, 'Sign');
  await page.getByRole('link', { name: 'Continue' }).click();
}

export async function applyAsModel(page: Page, { isScanOffered = true } = {}) {
  await page.goto('/models/signup');
  const typed = {
    'Legal name': 'Ada Example',
    'Home address': '7 Sample Lane',
    'ID number': 'X1',
    'ID valid until': '2060-01-01',
  };
  for (const [label, text] of Object.entries(typed)) await page.getByLabel(label).fill(text);
  await page.getByLabel('Issued in').selectOption('Canada');
  await page.getByLabel('Category of your room').selectOption('Women');
  await press(page, 'Save and continue');
  if (isScanOffered) await press(page, 'Upload pictures instead');
  await addPictures(page.getByRole('main'));
  await expectAccessible(page);
  await press(page, 'Save pictures');
  await sign(page, 'Ada Example');
  await press(page, 'Send for review');
  await expect(page.getByText('Your application is being reviewed')).toBeVisible();
}
