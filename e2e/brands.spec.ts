import { bannerRoutes } from '#protocol/brands/banners.ts';
import { brandRoutes } from '#protocol/brands/routes.ts';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { jpeg } from '#server/testing/media.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

const MARKUP = '<i>Nova</i>';
const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const at = (site, domain) => site.url.replace(new URL(site.url).hostname, domain);

test('an admin makes a white-label with a live preview, and its domain wears it', async ({
  site,
  openAs,
}) => {
  const admin = await openAs('demo_admin');
  await admin.goto('/admin/brands');
  await button(admin, 'Add a white-label').click();
  const preview = admin.frameLocator('iframe[title=Preview]');
  await admin.getByLabel('Site name').fill(MARKUP);
  await admin.getByLabel('Domain').fill('nova.localhost');
  await admin.getByLabel('Accent colour').fill('#0f766e');
  const icon = { name: 'icon.jpg', mimeType: 'image/jpeg', buffer: await jpeg() };
  await admin.locator('input[name=favicon]').setInputFiles(icon);
  await expect(preview.locator('header img').first()).toHaveAttribute('src', /site\/pictures/);
  const css = 'h1::after { content: "</style><b>" }\nh1 { letter-spacing: 3px }';
  await admin.getByLabel('Custom CSS').fill(`${css}\n@import "more.css";`);
  await button(admin, 'Save').click();
  await expect(admin.getByRole('alert')).toContainText('Line 3 loads a file');
  await admin.getByLabel('Custom CSS').fill(css);

  await expect(preview.locator('header')).toContainText(MARKUP);
  await expect(preview.locator('h1')).toHaveCSS('letter-spacing', '3px');
  await expect(preview.getByText('Buy tokens').locator('..')).toHaveCSS(
    'background-color',
    'rgb(15, 118, 110)',
  );
  await expect(admin.locator('h1')).not.toHaveCSS('letter-spacing', '3px');
  await admin.getByLabel('Always use the dark theme').check();
  await button(admin, 'Save').click();
  await expect(admin.getByRole('link', { name: 'nova.localhost' })).toBeVisible();

  const guest = await openAs();
  await guest.goto(at(site, 'nova.localhost'));
  await expect(guest).toHaveTitle(`Free live cams · ${MARKUP}`);
  await expect(guest.getByRole('banner')).toContainText(MARKUP);
  await expect(guest.locator('h1')).toHaveCSS('letter-spacing', '3px');
  await expect(button(guest, 'Sign up')).toHaveCSS('background-color', 'rgb(15, 118, 110)');
  await expect(guest.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(guest.locator('link[rel=icon]')).toHaveAttribute('href', /site\/pictures/);

  const client = await site.client('demo_admin');
  const { brands } = await client.call(brandRoutes.list, {});
  const params = brands.find(({ domain }) => domain === 'nova.localhost');
  await client.call(brandRoutes.remove, { params });
});

test(
  'on a white-label a guest’s free look ends, and they log in to watch and chat',
  { tag: '@full' },
  async ({ site, openAs }) => {
    const page = await openAs(undefined, PHONE);
    const origin = at(site, 'moonrise.localhost');
    const hosts = new Set();
    page.on('request', (request) => hosts.add(new URL(request.url()).origin));
    await page.goto(origin);
    await expect(page.getByRole('heading', { name: 'Up all night' })).toBeVisible();
    await expect(page.getByRole('complementary', { name: 'Advert' })).toContainText('Game night');
    await expectAccessible(page);

    const isPlaying = () =>
      page.evaluate(() =>
        [...document.querySelectorAll('video')].some((one) => one.currentTime > 0),
      );
    await page.goto(`${origin}/demo_live`);
    await expect.poll(isPlaying, { timeout: 60_000 }).toBe(true);
    // Another tab's link shortens the same visit, and the server stops this one's video.
    await page.evaluate(() => fetch('/api/v1/chat/react/demo_live?vidstop=now'));
    const stage = page.getByTestId('stage');
    await expect(stage).toContainText('Keep watching Vivian Vale', { timeout: 60_000 });
    await expectAccessible(page);

    await button(stage, 'Log in').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel(/^Username/).fill('demo_member2');
    await dialog.getByLabel('Password', { exact: true }).fill(DEMO_PASSWORD);
    await button(dialog, 'Log in').click();
    await expect.poll(isPlaying, { timeout: 60_000 }).toBe(true);
    await page.getByRole('textbox', { name: 'Chat message' }).fill('Good evening from Moonrise');
    await page.getByRole('textbox', { name: 'Chat message' }).press('Enter');
    const elsewhere = await openAs();
    await elsewhere.goto('/demo_live');
    await expect(elsewhere.getByRole('log')).toContainText('Good evening from Moonrise');
    expect([...hosts]).toEqual([origin]);
  },
);

test(
  'a banner that an admin adds shows on its pages',
  { tag: '@full' },
  async ({ site, openAs }) => {
    const admin = await openAs('demo_admin');
    await admin.goto('/admin/banners');
    await button(admin, 'Add a banner').click();
    await admin.getByLabel('Headline').fill(MARKUP);
    await admin.getByLabel('Link').fill('/faq');
    await admin.getByLabel('Lists of rooms').uncheck();
    await admin.getByLabel('Media pages').check();
    const picture = { name: 'a.jpg', mimeType: 'image/jpeg', buffer: await jpeg() };
    await admin.locator('input[name=banner]').setInputFiles(picture);
    await expect(button(admin, 'Remove: Picture')).toBeVisible();
    await expectAccessible(admin);
    await button(admin, 'Save').click();
    await expect(admin.getByRole('row', { name: MARKUP })).toContainText('Running');

    const guest = await openAs();
    await guest.goto('/media');
    await guest.getByRole('link', { name: MARKUP }).click();
    await expect(guest).toHaveURL('/faq');
    const client = await site.client('demo_admin');
    const [params] = (await client.call(bannerRoutes.list, {})).banners;
    await client.call(bannerRoutes.remove, { params });
  },
);
