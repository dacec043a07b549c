import { randomBytes } from 'node:crypto';
import { expect, type Locator } from '@playwright/test';
import { accountRoutes } from '#protocol/account/routes.ts';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { specimens } from '#server/demo/art/specimens.ts';
import type { DemoSite } from './site.ts';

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
