import { demoRoutes } from '#protocol/demo/routes.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';

test("a mail's link can be followed from the tester's page", async ({ page, newMember }) => {
  await page.goto('/tester#mail');
  const member = await newMember();
  const letter = page
    .getByRole('listitem')
    .filter({ hasText: `To ${member.username}@example.com` });
  await expect(letter).toBeVisible();
  await expectAccessible(page);
  await letter.getByRole('link').click();
  await expect(page).toHaveURL('/email/approved');
  expect((await member.identity()).user.email_confirmed).toBe(1);
});

test('the controls reach the server, and a reset undoes them @full', async ({
  page,
  site,
  newMember,
}) => {
  const member = await newMember();
  const controls = () => member.call(demoRoutes.controls, {});
  await page.goto('/tester');

  await page.getByLabel('Country or state').fill('Narnia');
  await page.keyboard.press('Enter');
  await expect(page.getByText('expected a code such as DE or US-FL')).toBeVisible();
  await page.getByLabel('Country or state').fill('us-fl');
  await page.keyboard.press('Enter');
  await expect.poll(async () => (await member.identity()).user.geo.state).toBe('FL');
  await expect(page.getByLabel('Country or state')).toHaveValue('US-FL');

  await page.getByLabel('Answer of ccbill').selectOption('decline');
  await expect(page.getByLabel('Answer of ccbill')).toHaveValue('decline');
  await page.getByRole('button', { name: '+1 h' }).click();
  await expect.poll(async () => (await controls()).clockAheadSeconds).toBeGreaterThanOrEqual(3600);

  await page.getByRole('button', { name: 'Reset the demo' }).click();
  const readyLines = () => site.log().match(/is ready at/g).length;
  const before = readyLines();
  await Promise.all([
    page.waitForEvent('load', { timeout: 100_000 }),
    page.getByRole('button', { name: 'Erase and restart' }).click(),
  ]);
  await expect.poll(readyLines).toBe(before + 1);
  expect(await controls()).toMatchObject({ clockAheadSeconds: 0, location: null });
  await expect(site.client(member.username)).rejects.toThrow('Wrong username or password');
});
