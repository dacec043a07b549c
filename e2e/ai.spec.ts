import { reviewRoutes } from '#protocol/media/upload-routes.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';

test('a persona is labelled, answers, and makes a picture that staff see first', async ({
  site,
  openAs,
}) => {
  const page = await openAs('demo_admin');
  await page.route('**/api/v1/ai/browse/**', (route) => route.abort(), { times: 1 });
  await page.goto('/ai');
  await expect(page.getByText('Error loading search results')).toBeVisible();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByRole('link', { name: 'Lyra' })).toContainText('AI');
  await page.getByRole('link', { name: 'Lyra' }).click();

  const log = page.getByRole('log');
  await page.getByRole('textbox', { name: 'Message' }).fill('Hello <b>Lyra</b>');
  await page.keyboard.press('Enter');
  await expect(log).toContainText(
    'stand-in, not a language model, so I can only repeat you: “Hello <b>Lyra</b>”',
  );
  await expect(log).toContainText('Lyra is an AI, not a human.');

  await page.getByRole('button', { name: 'Ask for a picture' }).click();
  const askFor = async (scene) => {
    await page.getByLabel('Describe the scene').fill(scene);
    await page.getByRole('button', { name: 'Ask', exact: true }).click();
  };
  await askFor('as my neighbour');
  await expect(
    page.getByRole('alert').filter({ hasText: 'Error loading image generation' }),
  ).toContainText('real person');
  await askFor('under the stars');
  await expect(log).toContainText('Staff look at each one first');
  const staff = await site.client('demo_mod');
  const { files } = await staff.call(reviewRoutes.queue, { query: { username: 'demo_admin' } });
  await staff.call(reviewRoutes.decide, {
    body: { ids: files.map(({ id }) => id), decision: 'approve' },
  });
  await expect(log.getByRole('img', { name: 'Made by AI' }).locator('img')).toHaveJSProperty(
    'naturalWidth',
    512,
  );
  await expectAccessible(page);
});
