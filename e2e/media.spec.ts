import type { Page } from '@playwright/test';
import { orderRoutes } from '#protocol/orders/routes.ts';
import { reviewRoutes } from '#protocol/media/upload-routes.ts';
import { clip, decide, jpeg, publish } from '#server/testing/media.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

const picture = async (name: string) => ({ name, mimeType: 'image/jpeg', buffer: await jpeg() });
const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).click();

async function approveAll(site, username: string) {
  const staff = await site.client('demo_mod');
  const { files } = await staff.call(reviewRoutes.queue, { query: { username } });
  await decide(staff, 'approve', ...files.map(({ id }) => id));
}

test('a model uploads through a dropped connection, staff approve, and a member buys', async ({
  openAs,
}) => {
  const model = await openAs('demo_model2');
  await model.route('**/api/v1/uploads/*', (route) => route.abort(), { times: 1 });
  await model.goto('/creator/media');
  await press(model, 'Upload media');
  const form = model.getByRole('dialog');
  await form
    .getByLabel(/Choose or drop/)
    .setInputFiles([
      await picture('Été.JPG'),
      await picture('second.jpg'),
      { name: 'notes.png', mimeType: 'image/png', buffer: Buffer.from('Dear diary') },
    ]);
  await expect(form.getByRole('alert')).toContainText('does not hold a picture');
  await press(model, 'Leave out notes.png');
  await form.getByLabel('Name', { exact: true }).fill('Two moons');
  await form.getByLabel('Price in tokens').fill('7');
  await form.getByLabel(/It shows nobody but me/).check();
  await expect(form.getByText('Ready')).toHaveCount(2);
  await expectAccessible(model);
  await press(model, 'Send for review');
  const row = model.getByRole('listitem').filter({ hasText: 'Two moons' });
  await expect(row).toContainText('In review');

  const staff = await openAs('demo_mod');
  await staff.goto('/admin/uploads?q=demo_model2');
  await press(staff, 'Approve these 2 pictures');
  await staff.getByRole('dialog').getByRole('button', { name: 'Approve' }).click();
  await expect(row).toContainText('Published');

  const member = await openAs('demo_member2', PHONE);
  await member.goto('/demo_model2/media');
  await expect(member.getByText('Uploaded today').first()).toBeVisible();
  await member.getByRole('link', { name: 'Two moons' }).click();
  const shown = member
    .getByRole('dialog')
    .getByRole('img', { name: /^Picture \d of 2/ })
    .first();
  await expect(shown).toHaveAttribute('src', /preview$/);
  await press(member, 'Buy for 7 tokens');
  await press(member, 'Confirm purchase');
  await expect(shown).toHaveAttribute('src', /full\?token=/);
  await press(member, 'Next picture');
  await expect(shown).toHaveAccessibleName('Picture 2 of 2');
  await expect(shown).toHaveJSProperty('naturalWidth', 400);
  await expectAccessible(member);

  await member.goto('/account/media?tab=pictures');
  await press(member, 'Options for Two moons');
  await member.getByRole('menuitem', { name: 'Add to a new playlist' }).click();
  await member.getByRole('dialog').getByLabel('Name').fill('Skies');
  await press(member, 'Save');
  await press(member, 'Options for Two moons');
  await member.getByRole('menuitem', { name: 'Hide' }).click();
  await expect(member.getByRole('tab', { name: /Hidden ?1/ })).toBeVisible();
  await member.getByRole('tab', { name: /Playlists ?1/ }).click();
  await expect(member.getByRole('region', { name: 'Skies' })).toContainText('Two moons');
});

test("the demo room's video is bought, plays and seeks", { tag: '@full' }, async ({ openAs }) => {
  const page = await openAs('demo_member2');
  await page.goto('/demo_live');
  await page.getByRole('link', { name: 'Encore: the midnight number' }).click();
  await press(page, 'Buy for 50 tokens');
  await press(page, 'Confirm purchase');
  const video = page.getByRole('dialog').locator('video[src*="/full"]');
  await expect.poll(() => video.evaluate((one) => one.duration)).toBeGreaterThan(10);
  await video.evaluate(
    (one) => new Promise((done) => Object.assign(one, { onseeked: done, currentTime: 8 })),
  );
  expect(await video.evaluate((one) => one.currentTime)).toBeGreaterThanOrEqual(8);
});

test(
  'a guest finds a free video, and is told what is missing',
  { tag: '@full' },
  async ({ site, openAs }) => {
    const [model, staff] = await Promise.all([site.client('demo_model2'), site.client('demo_mod')]);
    await publish(model, staff, {
      name: 'Test card',
      token_price: 0,
      is_free_no_auth: true,
      files: [await clip()],
    });
    const page = await openAs();
    await page.goto('/porn');
    await page.getByRole('link', { name: 'Test card' }).click();
    await expect(page).toHaveURL(/\/porn\/video\/test-card-\d+$/);
    await expect
      .poll(() => page.locator('video[src*="/full"]').evaluate((one) => one.readyState))
      .toBeGreaterThan(1);
    await expectAccessible(page);

    await page.goto('/media/pictures?page=99');
    await expect(page.getByText('Nothing here yet')).toBeVisible();
    await page.goto('/demo_live/videos/999999');
    await expect(page.getByText('This media is not available')).toBeVisible();
    await page.goto('/porn/model/nobody');
    await expect(page.getByText('404')).toBeVisible();
    await page.goto('/dickometrics/model/nobody');
    await expect(page.getByText('Error loading search results')).toBeVisible();
  },
);

test(
  'a custom order is placed, delivered and opened',
  { tag: '@full' },
  async ({ site, openAs }) => {
    const model = await openAs('demo_model2');
    await model.goto('/creator/orders?tab=offers');
    await model.getByRole('switch', { name: 'Custom media' }).check();
    await model.getByLabel('Price in tokens').first().fill('9');
    await press(model, 'Save');
    await expect(model.getByText('Saved')).toBeVisible();
    await model.getByRole('tab', { name: 'Queue' }).click();

    const buyer = await openAs('demo_member2');
    await buyer.goto('/demo_model2/media');
    await press(buyer, /Custom media/);
    await buyer.getByLabel('What would you like?').fill('Saturn, please');
    await press(buyer, 'Place order');
    await expect(model.getByText('Saturn, please')).toBeVisible();
    await expectAccessible(model);
    await press(model, 'Deliver');
    const form = model.getByRole('dialog');
    await form.getByLabel(/Choose or drop/).setInputFiles(await picture('saturn.jpg'));
    await form.getByLabel(/It shows nobody but me/).check();
    await form.getByRole('button', { name: 'Deliver' }).click();
    await expect(model.getByText('Delivery in review')).toBeVisible();
    await approveAll(site, 'demo_model2');

    await buyer.goto('/account/orders');
    await buyer.getByRole('link', { name: 'Open', exact: true }).click();
    await expect(buyer.getByRole('img', { name: 'Picture 1 of 1' })).toHaveAttribute('src', /full/);
    const { orders } = await (
      await site.client('demo_model2')
    ).call(orderRoutes.queue, { query: {} });
    expect(orders).toMatchObject([{ status: 'delivered', tokens: 9 }]);
  },
);

test(
  'an avatar and an emoticon appear once approved',
  { tag: '@full' },
  async ({ site, openAs }) => {
    const page = await openAs('demo_model2');
    await page.goto('/account/avatar');
    const input = page.locator('input[type=file]').first();
    await input.setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') });
    await expect(page.getByText('Only image files are supported.')).toBeVisible();
    await input.setInputFiles(await picture('me.jpg'));
    await expect(page.getByText('Your new picture is in review')).toBeVisible();

    await page.goto('/creator/media?tab=emoticons');
    await press(page, 'Add an emoticon');
    await page.getByLabel(/Choose or drop/).setInputFiles(await picture('orb.jpg'));
    await page.getByLabel('Code').fill('orb');
    await press(page, 'Send for review');
    await expect(page.getByText('In review')).toBeVisible();
    await approveAll(site, 'demo_model2');

    const member = await openAs('demo_member2');
    await member.goto('/demo_model2');
    await member.getByRole('button', { name: /emoji/i }).click();
    await press(member, ':orb:');
    await expect(member.locator('input:focus')).toHaveValue(':orb:');
    await member.keyboard.press('Enter');
    await expect(member.getByRole('log').getByRole('img', { name: ':orb:' })).toHaveJSProperty(
      'naturalWidth',
      400,
    );
  },
);
