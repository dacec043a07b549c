import type { Page } from '@playwright/test';
import { demoRoutes } from '#protocol/demo/routes.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

const button = (scope, name: string) => scope.getByRole('button', { name, exact: true });
const scrolled = (page: Page) => page.evaluate(() => Math.round(scrollY));
const ground = (page: Page) => page.locator('body');
const LIGHT = 'rgb(250, 247, 242)';
const DARK = 'rgb(14, 13, 20)';

/** Changes fields of the real answer to a call. */
async function amend(page: Page, url: string, change: (text: string) => string) {
  await page.route(url, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: change(await response.text()) });
  });
}

test('start-up makes each call once, opens the lobby socket and breaks no policy', async ({
  openAs,
}) => {
  const page = await openAs();
  const calls = [];
  const complaints = [];
  page.on('request', (request) => calls.push(...(request.url().match(/(?<=\/api\/v1).*/) ?? [])));
  page.on('websocket', (socket) => calls.push(new URL(socket.url()).pathname));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await page.goto('/login?id=advert7');
  await expect(page).toHaveTitle('Log in · Footlight');
  await expect
    .poll(() => calls.toSorted())
    .toEqual([
      '/billing/promos?advert_id=advert7',
      '/site_config?id=advert7',
      '/tokens/pending',
      '/user/current',
      '/ws',
    ]);
  expect(complaints).toEqual([]);
  await expect(page.locator('meta[name=rating]')).toHaveAttribute('content', /^RTA-/);
});

test('a failed start says why, and can be tried again', async ({ openAs }) => {
  const page = await openAs();
  await page.route('**/user/current', (route) => route.abort(), { times: 1 });
  await page.goto('/login');
  await expect(page.getByRole('alert')).toContainText('Network Error');
  await button(page, 'Try again').click();
  await expect(page.getByRole('heading', { name: 'Log in' })).toBeVisible();
});

test('the theme follows the device until it is chosen, and never flashes @full', async ({
  openAs,
}) => {
  const page = await openAs(undefined, { colorScheme: 'dark' });
  await page.goto('/login');
  await expect(ground(page)).toHaveCSS('background-color', DARK);
  await expect(page.getByRole('heading', { name: 'Log in' })).toBeVisible();
  await expectAccessible(page);

  await button(page, 'Theme').click();
  await page.getByRole('menuitemradio', { name: 'Light' }).click();
  await expect(ground(page)).toHaveCSS('background-color', LIGHT);
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Log in' })).toBeVisible();
  await expect(ground(page)).toHaveCSS('background-color', LIGHT);

  // Without the application, what is left is the first paint.
  await page.route('**/assets/*.js', (route) => route.abort());
  await page.reload();
  await expect(ground(page)).toHaveCSS('background-color', LIGHT);
});

test('the keyboard can skip the header, and a dialog gives the focus back @full', async ({
  openAs,
}) => {
  const page = await openAs();
  await page.goto('/no/such/page');
  await expect(page.getByRole('main')).toContainText('404Page not found');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('link', { name: 'Skip to content' })).toBeInViewport();
  await page.keyboard.press('Enter');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('link', { name: 'Go to the homepage' })).toBeFocused();

  await button(page, 'Log in').press('Enter');
  await expect(page.getByLabel('Username or e-mail')).toBeFocused();
  await expectAccessible(page);
  await button(page, 'Create an account').press('Enter');
  await expect(page.getByLabel('Username', { exact: true })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Log in')).toBeFocused();

  await button(page, 'Theme').press('Enter');
  await expect(page.getByRole('menu')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Theme')).toBeFocused();
});

test('a new page starts at the top, and Back returns to the old place', async ({ openAs }) => {
  const page = await openAs(undefined, { viewport: { width: 390, height: 400 } });
  await page.goto('/login');
  const link = page.getByRole('link', { name: 'Create an account' });
  await link.scrollIntoViewIfNeeded();
  const before = await scrolled(page);
  expect(before).toBeGreaterThan(0);
  await link.click();
  await expect(page).toHaveTitle(/^Create your free account/);
  await expect.poll(() => scrolled(page)).toBe(0);
  await page.goBack();
  await expect.poll(() => scrolled(page)).toBe(before);
});

test('a crash is reported, and shows its code or that there is none', async ({ openAs, site }) => {
  const page = await openAs();
  await page.route('**/assets/LoginPage-*.js', (route) =>
    route.fulfill({
      contentType: 'text/javascript',
      body: 'export default () => { throw new Error("Planted crash") }',
    }),
  );
  const reported = page.waitForResponse('**/log/react-error');
  await page.goto('/login?token=secret');
  const answer = await reported;
  const { code } = await answer.json();
  expect(answer.request().postDataJSON()).toEqual({
    clientVersion: expect.stringMatching(/^[\d.]+\+\w{10}$/),
    errorMessage: 'Planted crash',
    stack: expect.stringMatching(/Planted crash.*"hasWebRtc":true,"hasWebp":true/s),
    time: expect.any(String),
    url: `${site.url}/login`,
  });
  await expect(page.getByRole('main')).toContainText('Oops...');
  await expect(page.getByText(`Error code: ${code}`)).toBeVisible();
  await expect.poll(site.log).toContain(code);

  await page.route('**/log/react-error', (route) => route.abort());
  await page.reload();
  await expect(page.getByText('Error code not available.')).toBeVisible();
  await page.getByRole('link', { name: 'Go to the homepage' }).click();
  await expect(page.getByRole('main')).not.toContainText('Oops...');
});

test('a dialog that cannot be loaded leaves the page standing', async ({ openAs }) => {
  const page = await openAs();
  await page.route('**/assets/ForgotPasswordDialog-*.js', (route) => route.abort());
  await page.goto('/login');
  await page.getByLabel('Username or e-mail').fill('half typed');
  await button(page, 'Forgot your password?').click();
  await expect(page.getByText('Part of the page did not load.')).toBeVisible();
  await expect(page.getByLabel('Username or e-mail')).toHaveValue('half typed');
});

test('an old build is offered a reload, which waits for the visitor', async ({ openAs }) => {
  const page = await openAs();
  await page.addInitScript(() =>
    document.addEventListener('readystatechange', () => {
      document.querySelector<HTMLMetaElement>('meta[name=version]').content = '0.0.1+old';
    }),
  );
  await page.goto('/login');
  const toasts = page.getByRole('region', { name: 'Notifications' });
  await expect(toasts).toContainText('A new version of the site is ready.');
  await expectAccessible(page);
  await Promise.all([page.waitForEvent('load'), button(toasts, 'Reload').click()]);
});

test('a lost connection shows until it is back @full', async ({ openAs, site }) => {
  const page = await openAs();
  const tester = await site.client();
  await page.goto('/login');
  await tester.call(demoRoutes.dropSockets, { body: { seconds: 600 } });
  try {
    await expect(page.getByText('Connection lost')).toBeVisible();
  } finally {
    await tester.call(demoRoutes.dropSockets, { body: { seconds: 0 } });
  }
  await expect(page.getByText('Connection lost')).toBeHidden();
});

test('the operator’s announcement and missing parts show as plain text', async ({ openAs }) => {
  const page = await openAs();
  const bbPost = '<b>Closed</b> on Monday';
  const missingParts = [{ part: 'ffmpeg', effect: 'OBS is off.', remedy: 'Install ffmpeg.' }];
  await amend(page, '**/site_config', (text) =>
    JSON.stringify({ ...JSON.parse(text), bbPost, missingParts, demo: null }),
  );
  await page.goto('/tester');
  const notices = page.getByRole('complementary', { name: 'Site notices' });
  await expect(notices).toContainText(bbPost);
  await expect(notices).toContainText('OBS is off. Install ffmpeg.');
  await expect(notices).not.toContainText('Demo');
  await expect(page.getByRole('heading')).toHaveText('Page not found');
  await button(notices, 'Dismiss').last().click();
  await expect(notices).not.toContainText(bbPost);
});

test('on a small phone the balance stays in view and nothing spills sideways', async ({
  openAs,
}) => {
  const page = await openAs('demo_member', { ...PHONE, viewport: { width: 320, height: 568 } });
  await page.goto('/tester');
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await page.evaluate(() => scrollTo(0, 400));
  await expect(page.getByRole('link', { name: /^Balance [\d,]+ tokens/ })).toBeInViewport({
    ratio: 1,
  });
  await expect(button(page, 'Account menu')).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});
