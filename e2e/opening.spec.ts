import { readFile } from 'node:fs/promises';
import { test as base, type BrowserContextOptions, type Page } from '@playwright/test';
import { TOTP } from 'otpauth';
import { DEMO_PASSWORD as PASSWORD } from '#protocol/demo/routes.ts';
import { REQUIRED_LEGAL } from '#protocol/pages/articles.ts';
import { expect, expectAccessible, PHONE } from './support/fixtures.ts';
import { prepareNewSite } from './support/new-site.ts';
import { ask, button, field, signUp } from './support/steps.ts';
import { addPictures, applyAsModel, approve } from './support/verification.ts';
import { expectMovingPicture } from './support/video.ts';

const test = base.extend<{
  site: Awaited<ReturnType<typeof prepareNewSite>>;
  newBrowser: (options?: BrowserContextOptions) => Promise<Page>;
}>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the dependencies from here.
  async site({}, use) {
    const site = await prepareNewSite();
    await use(site);
    await site.stop();
  },
  async newBrowser({ browser, site }, use) {
    const pages: Page[] = [];
    await use(async (options) => {
      const context = await browser.newContext({ baseURL: site.url, ...options });
      pages.unshift(await context.newPage());
      return pages[0];
    });
    await Promise.all(pages.map((page) => page.context().close()));
  },
});

const LATER_SETTINGS = {
  FOOTLIGHT_CUSTODIAN_NAME: 'Test Custodian',
  FOOTLIGHT_CUSTODIAN_ADDRESS: '1 Example Street, Sampletown',
  // So that the first tip can be paid out on the same day.
  FOOTLIGHT_PAYOUT_HOLDING_DAYS: '0',
  FOOTLIGHT_PAYOUT_NEW_ACCOUNT_HOURS: '0',
  FOOTLIGHT_PAYOUT_MINIMUM_DOLLARS: '1',
};

async function turnOnTwoFactor(page: Page, opener: string, password = PASSWORD) {
  const dialog = await ask(page, button(page, opener), { fields: { 'Your password': password } });
  const secret = (await dialog.locator('code').innerText()).replaceAll(' ', '');
  await dialog.getByLabel('Two-factor code').fill(new TOTP({ secret }).generate());
  await button(dialog, 'Turn on').click();
  await button(dialog, 'I have saved them').click();
}

test('from an empty folder to an open site, a model, a member, a tip and a payout @full', async ({
  site,
  newBrowser,
}) => {
  test.setTimeout(900_000);
  const admin = await newBrowser();
  const step = (name: string) => admin.getByRole('region', { name, exact: true });
  const expectBlockers = (count: number) =>
    expect(admin.getByRole('heading', { name: `${count} step` })).toBeVisible();

  await test.step('the first admin follows the printed link, and sees what blocks opening', async () => {
    const printed = await site.serve();
    expect(printed.match(/(?<=^ {2}- )[\w ]+/gm)).toEqual([
      ...['Mail', 'Biller', 'Age rules', 'Legal texts', 'Custodian', 'Packs'],
    ]);
    await admin.goto(/\S+\/setup#\S+/.exec(printed)[0]);
    await field(admin, 'Username').fill('owner');
    await field(admin, 'E-mail').fill('owner@example.com');
    await field(admin, 'Password').fill(PASSWORD);
    await button(admin, 'Create the admin').click();
    await turnOnTwoFactor(admin, 'Turn on two-factor login');
    await expectBlockers(6);
    await expect(step('Mail')).toContainText('FOOTLIGHT_SMTP_URL');
    await expectAccessible(admin);
  });

  const member = await newBrowser({ ...PHONE, colorScheme: 'dark' });
  await test.step('nobody can sign up yet', async () => {
    await member.goto('/');
    await expect(member.getByText('This site has not opened yet.')).toBeVisible();
    await signUp(member, 'first_fan');
    await expect(member.getByText('Please come back soon.')).toBeVisible();
  });

  await test.step('the admin does each step, and opens the site', async () => {
    const printed = await site.serve({ ...site.providerSettings, ...LATER_SETTINGS });
    expect(printed).not.toContain('/setup#');
    await admin.reload();
    await expectBlockers(4);
    await expect(step('Biller')).toContainText('Set up: BTCPay Server');
    await button(admin, 'Send a test mail').click();
    await expectBlockers(3);
    expect(site.mails).toMatchObject([{ to: 'owner@example.com' }]);
    for (const name of ['Age rules', 'Token packs'])
      await button(step(name), 'Mark as reviewed').click();
    await expectBlockers(1);

    await admin.getByRole('link', { name: 'Write the texts' }).click();
    const missing = admin.getByRole('main').getByRole('status').getByRole('listitem');
    for (let left = REQUIRED_LEGAL.length; left > 0; left--) {
      await expect(missing).toHaveCount(left);
      await missing.first().getByRole('button').click();
      await admin.getByRole('textbox', { name: 'Text', exact: true }).fill('A text for a test.');
      await admin.getByRole('switch', { name: 'Published' }).check();
      await button(admin, 'Save').click();
    }
    await expect(admin.getByRole('link', { name: '/legal/imprint' })).toBeVisible();
    await admin.getByRole('link', { name: 'See what is left to do' }).click();
    await ask(admin, button(admin, 'Open the site'));
    await expect(admin.getByRole('heading', { name: 'Your site is open' })).toBeVisible();
    await expect(admin.getByText('This site has not opened yet.')).toBeHidden();
  });

  const model = await newBrowser();
  await test.step('a model is approved', async () => {
    await model.goto('/');
    await signUp(model, 'first_model');
    await expect(button(model, 'Account menu')).toBeVisible();
    await applyAsModel(model, { isScanOffered: false });
    await approve(admin, 'Waiting applications', 'first_model');
    await model.getByRole('link', { name: 'Open the console' }).click();
  });

  await test.step('a member confirms their address, is verified and buys tokens', async () => {
    await button(member, 'Create account').click();
    const mail = () => site.mails.find(({ to }) => to === 'first_fan@example.com');
    await expect.poll(mail).toBeDefined();
    await member.goto(/http\S+/.exec(mail().text)[0]);
    await expect(member.getByRole('heading', { name: /confirmed/ })).toBeVisible();

    await member.goto('/verify-age?flow=idverification');
    await button(member, 'Continue').click();
    await addPictures(member.getByRole('main'));
    await button(member, 'Send for review').click();
    await expect(member.getByText('We are verifying your information.')).toBeVisible();
    await approve(admin, 'Waiting age checks', 'first_fan');
    await expect(member.getByText('There is nothing more to do.')).toBeVisible();

    await button(member.getByRole('banner'), 'Buy tokens').click();
    await member.getByRole('radio', { name: /^100 tokens/ }).check();
    const opened = member.context().waitForEvent('page');
    await button(member, 'Pay $10.99 in crypto').click();
    const checkout = await opened;
    await button(checkout, 'Approve').click({ noWaitAfter: true });
    // On a phone, the tab closes itself when it is back from the biller.
    await expect.poll(() => checkout.isClosed()).toBe(true);
  });

  await test.step('the member watches the model, and tips', async () => {
    await field(model, 'Quality').selectOption('360p');
    await button(model, 'Go live').click();
    await expect(model.getByText('Your whole room can see you')).toBeVisible();
    await member.goto('/first_model');
    await expectMovingPicture(member, 'webrtc');
    await button(member, 'Send tip').click();
    await button(member, 'Send 25 tokens').click();
    await expect(model.getByRole('log', { name: 'Latest tips' })).toContainText('first_fan');
    await button(model, 'Stop broadcast').click();
    await member.close();
  });

  await test.step('the model asks for a payout, and two members of staff pay it', async () => {
    await model.goto('/account/security');
    await turnOnTwoFactor(model, 'Turn on');
    await model.goto('/creator/payouts');
    const name = 'Ada Example';
    await ask(model, button(model, 'Add account'), {
      fields: { 'Name on the account': name, IBAN: 'IE29AIBK93115212345678', BIC: 'AIBKIE2D' },
    });
    await ask(model, button(model, 'Fill in form'), {
      fields: {
        'Legal name': name,
        'Permanent address': '7 Sample Lane',
        'Type your name to sign': name,
      },
      async before(dialog) {
        await dialog.getByRole('combobox', { name: /^Country/ }).selectOption('IE');
        await dialog.getByRole('checkbox').check();
      },
    });
    await expect(await ask(model, button(model, 'Request payout'))).toBeHidden();
    await admin.goto('/admin/payouts');
    await expect(await ask(admin, button(admin, 'Prepare run'))).toBeHidden();

    const names = ['--username', 'second', '--email', 'second@example.com'];
    const [, password] = /password: (\S+)/.exec(
      (await site.command('admin', 'create', ...names)).output,
    );
    const second = await newBrowser();
    await second.goto('/login?return=/setup');
    await field(second, 'Username or e-mail').fill('second');
    await field(second, 'Password').fill(password);
    await second.keyboard.press('Enter');
    await turnOnTwoFactor(second, 'Turn on two-factor login', password);
    await second.goto('/admin/payouts');
    await ask(second, button(second, 'Approve'));
    const download = second.waitForEvent('download');
    await ask(second, button(second, 'Bank file'));
    // Half of 25 tokens, at 10 cents each.
    expect(await readFile(await (await download).path(), 'utf8')).toContain(
      `1.25,USD,iban,${name},IE29AIBK93115212345678`,
    );
    await expect(await ask(second, button(second, 'Mark as paid'))).toBeHidden();
    await model.reload();
    await expect(model.getByRole('row', { name: /5678/ })).toContainText('Paid');
    expect((await site.command('ledger', 'verify')).code).toBe(0);
  });
});
