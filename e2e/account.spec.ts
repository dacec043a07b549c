import type { Page } from '@playwright/test';
import { accountRoutes } from '#protocol/account/routes.ts';
import { DEMO_PASSWORD, demoRoutes } from '#protocol/demo/routes.ts';
import { startTestSite, TEST_PASSWORD, type TestSite } from '#server/testing/site.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

const button = (scope, name: string) => scope.getByRole('button', { name, exact: true });
const field = (scope, name: string) => scope.getByLabel(name, { exact: true });
const accountMenu = (page: Page) => button(page, 'Account menu');

async function fillSignUp(scope, username: string, [year, month, day] = [2000, 3, 1]) {
  await field(scope, 'Username').fill(username);
  await field(scope, 'E-mail').fill(`${username}@example.com`);
  await field(scope, 'Password').fill(DEMO_PASSWORD);
  await field(scope, 'Year').selectOption({ value: `${year}` });
  await field(scope, 'Month').selectOption({ value: `${month}` });
  await field(scope, 'Day').selectOption({ value: `${day}` });
}

async function logIn(page: Page, username: string, password = DEMO_PASSWORD) {
  await field(page, 'Username or e-mail').fill(username);
  await field(page, 'Password').fill(password);
  await page.keyboard.press('Enter');
}

/** The newest link to `path` that was mailed to a user, once there are `count` of them. */
async function mailedLink(site, username: string, path: string, count = 1) {
  const client = await site.client();
  const links = async () =>
    (await client.call(demoRoutes.mail, {})).mails
      .filter(({ to }) => to.includes(`${username}@`))
      .flatMap(({ text }) => text.match(new RegExp(`${path}\\?token=\\S+`)) ?? []);
  await expect.poll(links).toHaveLength(count);
  return (await links())[0];
}

test('a guest signs up on a phone, has the mail sent again and confirms it', async ({
  openAs,
  site,
}) => {
  const page = await openAs(undefined, { ...PHONE, timezoneId: 'America/Los_Angeles' });
  await page.goto('/');
  await button(page.getByRole('banner'), 'Sign up').click();
  await fillSignUp(page, 'newcomer');
  await expectAccessible(page);
  await button(page, 'Create account').click();
  await expect(page.getByRole('link', { name: 'Balance 0 tokens' })).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await (await site.client('newcomer')).identity()).user.birth_date).toBe('2000-03-01');

  await button(page, 'Confirm it').click();
  await Promise.all([
    expect(page.getByText('Verification email resent.')).toBeVisible(),
    button(page, 'Resend e-mail').click(),
  ]);

  const link = await mailedLink(site, 'newcomer', '/email/confirm', 2);
  await page.goto(link);
  await expect(page).toHaveURL('/email/approved');
  await expect(button(page, 'Confirm it')).toBeHidden();
  await page.goto(link);
  await expect(page).toHaveURL('/email/failed');
  await expect(page.getByRole('heading', { name: 'That link did not work' })).toBeVisible();
});

test('each refusal of a sign-up shows beside its field @full', async ({ openAs }) => {
  const page = await openAs();
  await page.goto('/free-register/connect');
  await page.getByRole('link', { name: 'Continue with e-mail' }).click();
  await button(page, 'Create account').click();
  await expect(page.getByRole('alert')).toHaveCount(4);
  await expect(field(page, 'Username')).toBeFocused();
  await expectAccessible(page);

  for (const [name, text] of [
    ...['login', 'Couples', 'inbox', 'api'].map((reserved) => [reserved, /is reserved/]),
    ['DEMO_member', /is taken/],
  ]) {
    await fillSignUp(page, name);
    await expect(page.getByRole('alert')).toHaveCount(0);
    await button(page, 'Create account').click();
    await expect(field(page, 'Username')).toHaveAccessibleDescription(text);
  }
});

test('someone short of 18 is refused, whatever their browser takes the date to be', async ({
  openAs,
  site,
}) => {
  const { now } = await (await site.client()).call(demoRoutes.controls, {});
  const soon = new Date(Date.parse(now) + 2 * 24 * 60 * 60 * 1000);
  const page = await openAs(undefined, { timezoneId: 'Pacific/Auckland' });
  await page.clock.setSystemTime(Date.UTC(soon.getUTCFullYear() + 1, 5));
  await page.goto('/register/from-an-advert');
  // The 29th of February would not exist eighteen years earlier.
  const day = soon.getUTCMonth() === 1 ? Math.min(soon.getUTCDate(), 28) : soon.getUTCDate();
  await fillSignUp(page, 'too_young', [soon.getUTCFullYear() - 18, soon.getUTCMonth() + 1, day]);
  await button(page, 'Create account').click();
  await expect(field(page, 'Month')).toHaveAccessibleDescription(
    'You must be 18 or older to join.',
  );
  await expect(accountMenu(page)).toBeHidden();
});

test('the promotion dialog signs a guest up too @full', async ({ openAs }) => {
  const page = await openAs();
  await page.goto('/');
  await button(page, 'Get tokens').click();
  await fillSignUp(page.getByRole('dialog', { name: 'Join to get tokens' }), 'bargain_hunter');
  await expectAccessible(page);
  await button(page, 'Create account').click();
  await expect(button(page.getByRole('banner'), 'Buy tokens')).toBeVisible();
});

test('logging in returns to the page that asked for it', async ({ openAs }) => {
  const page = await openAs();
  await page.goto('/account/tokens');
  await logIn(page, 'demo_broke', 'not the password');
  await expect(page.getByRole('alert')).toHaveText('Wrong username or password.');
  await expectAccessible(page);
  await logIn(page, 'demo_broke');
  await expect(page).toHaveURL('/account/tokens');
});

test('a demo account logs in with one click, and never returns to another site', async ({
  openAs,
}) => {
  const page = await openAs();
  await page.goto('/pg-login?return=//elsewhere.invalid/');
  await page.getByRole('button', { name: /^demo_model2/ }).click();
  await expect(page.getByRole('banner').getByRole('link', { name: 'Broadcast' })).toBeVisible();
  await expect(page).toHaveURL('/');
});

test('a forgotten password is reset by mail, which logs other browsers out', async ({
  openAs,
  newMember,
  site,
}) => {
  const { username } = await newMember();
  const other = await openAs(username);
  await gotoAndJoin(other, '/');

  const page = await openAs();
  await page.goto('/login');
  await button(page, 'Forgot your password?').click();
  await field(page, 'E-mail').fill(`${username}@example.com`);
  await button(page, 'Send the link').click();
  await expect(page.getByText('Check your mail')).toBeVisible();

  const link = await mailedLink(site, username, '/reset-password');
  const reset = async () => {
    await page.goto(link);
    await field(page, 'New password').fill('a brand new password');
    await button(page, 'Save and log in').click();
  };
  await reset();
  await expect(accountMenu(page)).toBeVisible();
  await expect(button(other.getByRole('banner'), 'Log in')).toBeVisible();
  const client = await site.client();
  expect((await client.logIn(username, 'a brand new password')).user.username).toBe(username);

  await reset();
  await expect(page.getByRole('alert')).toContainText('expired or was already used');
});

test('logging out reloads the page as a guest @full', async ({ openAs }) => {
  const page = await openAs('demo_broke');
  await page.goto('/');
  await accountMenu(page).click();
  await expect(page.getByRole('menu')).toBeVisible();
  await expectAccessible(page);
  await Promise.all([
    page.waitForEvent('load'),
    page.getByRole('menuitem', { name: 'Log out' }).click(),
  ]);
  await expect(button(page.getByRole('banner'), 'Log in')).toBeVisible();
});

test('a member’s theme is saved, and follows a change made on another device @full', async ({
  openAs,
  newMember,
}) => {
  const member = await newMember();
  const page = await openAs(member);
  await gotoAndJoin(page, '/');
  await accountMenu(page).click();
  await page.getByRole('menuitemradio', { name: 'Dark' }).click();
  await expect.poll(async () => (await member.identity()).settings.dark_mode_enabled).toBe('1');
  await member.call(accountRoutes.saveSettings, { body: { dark_mode_enabled: '0' } });
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
});

/** Opens a page and waits for its lobby socket, before which the server cannot tell it anything. */
async function gotoAndJoin(page: Page, path: string) {
  const joined = new Promise((resolve) =>
    page.on('websocket', (socket) =>
      socket.on('framereceived', ({ payload }) => {
        if (payload.includes('v3.authorize.success')) resolve(undefined);
      }),
    ),
  );
  await page.goto(path);
  await joined;
}

test.describe('accounts that the demo does not have', () => {
  let plain: TestSite;
  test.beforeAll(async () => {
    plain = await startTestSite({ env: { FOOTLIGHT_PARTNER_DOMAINS: 'partner.invalid' } });
  });
  test.afterAll(() => plain.stop());

  async function arriveAs(page: Page, fields) {
    const { user } = await plain.member(fields);
    await page.goto(`${plain.url}/login`);
    await logIn(page, user.username, TEST_PASSWORD);
  }

  test('the username dialog opens by itself, until the name is changed @full', async ({ page }) => {
    await arriveAs(page, { settings: JSON.stringify({ can_change_username: '1' }) });
    await field(page, 'New username').fill('inbox');
    await button(page, 'Change username').click();
    await expect(field(page, 'New username')).toHaveAccessibleDescription(/is reserved/);
    await field(page, 'New username').fill('own_choice');
    await button(page, 'Change username').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await page.reload();
    await accountMenu(page).click();
    await expect(page.getByRole('menu')).toContainText('@own_choice');
    await expect(page.getByRole('dialog')).toBeHidden();
  });

  test('a suspended member is told until when, and can log out', async ({ page }) => {
    await arriveAs(page, { suspended_until: new Date('2099-06-15T12:00:00Z') });
    await expect(page.getByRole('heading')).toHaveText(
      /^Your account has been suspended until June 1[56], 2099 \d+:\d\d/,
    );
    await expect(button(page, 'Buy tokens')).toBeHidden();
    await button(page, 'Log out').click();
    await expect(field(page, 'Username or e-mail')).toBeVisible();
  });

  test('a co-registered member logs out to the partner’s site @full', async ({ page }) => {
    await page.route('https://partner.invalid/', (route) => route.fulfill({ body: 'Partner' }));
    await arriveAs(page, { email: 'ada@coregister-partner.invalid' });
    await accountMenu(page).click();
    await page.getByRole('menuitem', { name: 'Log out' }).click();
    await expect(page).toHaveURL('https://partner.invalid/');
  });
});
