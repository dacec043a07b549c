import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { buy } from '#server/testing/shop.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const field = (scope, name) => scope.getByLabel(name, { exact: true });

test('a member becomes an affiliate, and earns from someone who came by their link @full', async ({
  openAs,
  newMember,
  site,
}) => {
  test.slow();
  const partner = await openAs(await newMember());
  await partner.goto('/affiliates');
  await field(partner, 'Your code').fill('lantern');
  await field(partner, 'Where will your links be?').fill('On <b>my</b> review site.');
  await button(partner, 'Send application').click();
  await expect(partner.getByText('We have your application')).toBeVisible();

  const clerk = await openAs('demo_finance');
  await clerk.goto('/admin');
  await clerk.getByRole('link', { name: /Affiliate applications/ }).click();
  const row = clerk.getByRole('listitem').filter({ hasText: 'On <b>my</b> review site.' });
  await button(row, 'Approve').click();
  await button(clerk.getByRole('dialog'), 'Approve').click();
  await expect(row).toContainText('Active');

  await partner.reload();
  await field(partner, 'Leads to').selectOption('register');
  await field(partner, 'Campaign (optional)').fill('spring');
  const guest = await openAs();
  await guest.goto(await field(partner, 'Link').inputValue());
  await field(guest, 'Username').fill('by_lantern');
  await field(guest, 'E-mail').fill('by_lantern@example.com');
  await field(guest, 'Password').fill(DEMO_PASSWORD);
  for (const [part, value] of Object.entries({ Year: '1995', Month: '7', Day: '14' }))
    await field(guest, part).selectOption({ value });
  const claimed = guest.waitForResponse('**/affiliates/claim');
  await button(guest, 'Create account').click();
  await claimed;
  await buy(await site.client('by_lantern'));

  await expect(async () => {
    await partner.reload();
    await expect(partner.getByRole('row', { name: /spring/ }).getByRole('cell')).toHaveText(
      [/spring/, /1$/, /1$/, /1$/, /\$10\.99$/, /\$1\.64$/],
      { timeout: 10_000 },
    );
  }).toPass({ timeout: 60_000 });
  await expectAccessible(partner);
});

test("the console's overview finds a user", async ({ openAs }) => {
  const admin = await openAs('demo_admin');
  await admin.goto('/admin');
  await expect(admin.getByRole('slider', { name: 'Revenue by day' })).toBeVisible();
  await admin.getByRole('searchbox', { name: 'Find a user' }).fill('night_her');
  await admin.keyboard.press('Enter');
  await expect(admin.getByRole('link', { name: 'night_heron' })).toBeVisible();
});

test('Chromium finds nothing against installing the site @full', async ({ openAs }) => {
  const page = await openAs();
  await page.goto('/');
  const tools = await page.context().newCDPSession(page);
  const { errors, data } = await tools.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  const { name, display, icons } = JSON.parse(data);
  expect([name, display]).toEqual(['Footlight', 'standalone']);
  for (const { src, sizes } of icons) {
    const size = await page.evaluate(async (address) => {
      const { width, height } = await createImageBitmap(await (await fetch(address)).blob());
      return `${width}x${height}`;
    }, src);
    expect(size).toBe(sizes);
  }
  const { installabilityErrors } = await tools.send('Page.getInstallabilityErrors');
  // A test's browser context is always incognito.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
});
