import { execFile } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import type { Page } from '@playwright/test';
import { charts } from '#machines/registry.ts';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';
import { startDemoSite } from './support/site.ts';

const STUDIO = '/statecharts/#';

const drawn = (page: Page, id: string) => page.locator(`.viewport [data-id="${id}"]`).first();
const expectLit = (page: Page, id: string, reason: string) =>
  expect(drawn(page, id)).toHaveAttribute('data-lit', new RegExp(reason));
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).first();
const placeOf = (page: Page, id: string) => drawn(page, id).boundingBox();

test('every chart opens, and can take a step @full', async ({ openAs }) => {
  const page = await openAs();
  await page.goto('/statecharts');
  for (const { title } of charts) {
    const list = page.getByRole('navigation', { name: 'Charts', exact: true });
    await list.getByText(title, { exact: true }).last().click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
    await page.getByRole('link', { name: 'Step through' }).click();
    await page.locator('[data-step]').first().click();
    await expect(button(page, 'Undo')).toBeEnabled();
  }
});

test('a search leads to a state, whose link opens it again', async ({ openAs }) => {
  const page = await openAs();
  await page.goto(`${STUDIO}/`);
  await page.getByRole('searchbox').fill('no such words');
  await expect(page.getByText('0 results')).toBeVisible();
  await page.getByRole('searchbox').fill('logging out');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Visitor › Logging out' })).toBeVisible();

  const colleague = await openAs();
  await colleague.goto(page.url());
  await expectLit(colleague, 'auth.visitor.loggingOut', 'selected');
  await expect(drawn(colleague, 'auth.visitor.loggingOut')).toBeInViewport({ ratio: 1 });
  await drawn(colleague, 'auth.visitor.gone').click();
  await expect(colleague).toHaveURL(/state=auth.visitor.gone/);

  await colleague.goto(`${STUDIO}/auth?state=renamed`);
  await expect(colleague.getByRole('alert')).toContainText('nothing called renamed');
  await colleague.goto(`${STUDIO}/nowhere`);
  await expect(colleague.getByText('There is no such chart')).toBeVisible();
});

test('the picture moves and zooms by keyboard and mouse', async ({ page }) => {
  await page.goto(`${STUDIO}/resource`);
  const idle = () => placeOf(page, 'resource.idle');
  const first = await idle();

  await page.getByRole('application').press('ArrowLeft');
  expect((await idle()).x).toBeGreaterThan(first.x);
  await page.keyboard.press('+');
  expect((await idle()).width).toBeGreaterThan(first.width);
  await page.keyboard.press('0');
  expect(await idle()).toEqual(first);

  await page.mouse.move(first.x + 20, first.y + 20);
  await page.mouse.down();
  await page.mouse.move(first.x + 20, first.y + 120, { steps: 3 });
  await page.mouse.up();
  expect((await idle()).y).toBeCloseTo(first.y + 100, 0);
  await expect(page, 'a drag selects nothing').toHaveURL(/resource$/);
  await page.mouse.wheel(0, 200);
  await expect.poll(async () => (await idle()).width).toBeLessThan(first.width);
});

test('a walk takes a time-out, is undone, and is shared as a link', async ({ openAs }) => {
  const page = await openAs(undefined, { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.goto(`${STUDIO}/resource?walk=`);
  await button(page, /The page asks for data second/).click();
  await button(page, /^Times out/).click();
  await expectLit(page, 'resource.failed', 'active');
  await expect(page.getByRole('table', { name: 'Context' })).toContainText('timeout');

  await button(page, 'Undo').click();
  await drawn(page, 'resource.loading/xstate.done.actor.load/0').click();
  await expectLit(page, 'resource.loaded', 'active');
  await button(page, 'Share').click();
  await expect(button(page, 'Copied')).toBeVisible();

  const colleague = await openAs();
  await colleague.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expectLit(colleague, 'resource.loaded', 'active');
  await expect(colleague.getByRole('table', { name: 'Context' })).toContainText('page: 2');

  await colleague.goto(`${STUDIO}/resource?walk=default,resource.load:first,gone`);
  await expect(colleague.getByRole('alert')).toContainText('Step 2, "gone", cannot be taken');
  await expectLit(colleague, 'resource.loading', 'active');
});

test('a scenario opens as a walk', async ({ page }) => {
  await page.goto(`${STUDIO}/resource`);
  await page.getByRole('link', { name: 'The page gets the answer or the reason' }).click();
  await expect(page).toHaveURL(/walk=default,resource.load:first,load.error/);
  await expectLit(page, 'resource.failed', 'active');
});

/** The live table shows the room that changed last, so no other test may share this site. */
const testAlone = test.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the dependencies from here.
    async ({}, use) => {
      const site = await startDemoSite({});
      await use(site);
      await site.stop();
    },
    { scope: 'worker', timeout: 180_000 },
  ],
});

testAlone('the states of another tab and of the server light up @full', async ({ openAs }) => {
  const site = await openAs();
  await site.goto('/login');
  await site.getByLabel('Username or e-mail').fill('demo_member');

  const studio = await site.context().newPage();
  await studio.goto(`${STUDIO}/live`);
  const running = studio.getByRole('table', { name: 'Running now' });
  await expect(running.getByRole('row', { name: /Logging in Tab 1/ })).toBeVisible();
  await expect(running.getByRole('row', { name: /video Server.*Online/ })).toBeVisible();
  await expectAccessible(studio);

  await running.getByRole('link', { name: 'Guest or member' }).click();
  await expectLit(studio, 'auth.visitor.guest', 'active');
  await site.getByLabel('Password', { exact: true }).fill(DEMO_PASSWORD);
  await site.keyboard.press('Enter');
  await expectLit(studio, 'auth.visitor.member.active', 'active');
  await expect(drawn(studio, 'auth.visitor.guest')).toHaveAttribute('data-lit', '');

  await site.goto('about:blank');
  await expect(studio.getByText('Nothing is running this chart now.')).toBeVisible();
});

test('the single file works offline', async ({ browser }, info) => {
  const file = info.outputPath('charts.html');
  const command = ['--import', 'tsx', 'scripts/charts/main.ts', '--out', file];
  await promisify(execFile)(process.execPath, command);

  const page = await browser.newPage({ offline: true });
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(`${pathToFileURL(file).href}#/lifecycles`);
  await page
    .getByRole('row', { name: /Data loaders/ })
    .getByRole('link', { name: 'Idle' })
    .click();
  await page.getByRole('link', { name: 'Walk here' }).click();
  await button(page, /The page asks for data/).click();
  await expectLit(page, 'resource.loading', 'active');
  await expect(page.getByRole('link', { name: /^Live/ })).toHaveCount(0);
  expect(requests.filter((url) => !url.startsWith('data:'))).toHaveLength(1);
  await page.close();
});

test('on a phone, the menu leads to a chart, which a pinch zooms @full', async ({ openAs }) => {
  const page = await openAs(undefined, PHONE);
  await page.goto(`${STUDIO}/`);
  await button(page, 'Menu').tap();
  await page.getByRole('link', { name: 'Loading a page', exact: true }).tap();
  await expect(drawn(page, 'resource.idle')).toBeInViewport();
  const before = await placeOf(page, 'resource.idle');

  const touch = await page.context().newCDPSession(page);
  for (const [type, spread] of [
    ['touchStart', 20],
    ['touchMove', 40],
    ['touchMove', 60],
  ]) {
    const touchPoints = [-spread, spread].map((offset, id) => ({ id, x: 180 + offset, y: 200 }));
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect
    .poll(async () => (await placeOf(page, 'resource.idle')).width)
    .toBeGreaterThan(before.width * 1.3);
  await expectAccessible(page);
});

for (const colorScheme of ['light', 'dark']) {
  test(`the pages are accessible in the ${colorScheme} theme @full`, async ({ openAs }) => {
    const page = await openAs(undefined, { colorScheme });
    for (const path of ['', 'lifecycles', 'tip?state=tip.sending', 'tip?to=tip.sending']) {
      await page.goto(`${STUDIO}/${path}`);
      await page.reload();
      await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
      await expectAccessible(page);
    }
  });
}
