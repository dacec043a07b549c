import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { startObs } from '#server/testing/obs.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

/** Those of the list itself, without the rooms that are offered in its place. */
const cards = (page) => page.locator('main ul:not(.snap-x) > li > a');
const card = (page, username) => cards(page).and(page.locator(`[href="/${username}"]`));
const offline = (page) => page.getByRole('region', { name: 'Offline' });

/** The address of the camera picture that a card has loaded. */
const thumbnailOf = (link) =>
  link
    .locator('img[src*=thumbnails]')
    .evaluateAll((images) => images.find((image) => image.naturalWidth)?.src ?? '');

test('live rooms come first, with thumbnails that refresh and play on hover, and a card opens its room', async ({
  openAs,
}) => {
  const page = await openAs();
  await page.goto('/');
  const first = cards(page).first();
  await expect(first).toHaveAccessibleName(
    /^Vivian Vale The curtain .* #cabaret .* Live \d+ viewers? Private 30 tokens ?\/min$/i,
  );
  await expect(offline(page).getByRole('link', { name: 'Luna Marlowe' })).toBeVisible();
  await expectAccessible(page);

  await expect.poll(() => thumbnailOf(first)).not.toBe('');
  const earlier = await thumbnailOf(first);
  await expect
    .poll(async () => ['', earlier].includes(await thumbnailOf(first)), { timeout: 60_000 })
    .toBe(false);

  await first.locator('img[src*=thumbnails]').last().hover({ force: true });
  await expect
    .poll(() =>
      first.locator('video').evaluateAll((all) => all.some((video) => video.currentTime > 0)),
    )
    .toBe(true);

  await first.click();
  await expect(page.getByRole('heading', { name: 'Vivian Vale', level: 1 })).toBeVisible();
});

test('a room that goes live joins the end of the live cards, and no card moves when it stops @full', async ({
  openAs,
  site,
}) => {
  const page = await openAs('demo_member', { colorScheme: 'dark' });
  await page.goto('/');
  await expect(offline(page).getByRole('link', { name: 'Theo Banks' })).toBeVisible();
  await expectAccessible(page);
  const places = () => cards(page).evaluateAll((links) => links.map((link) => link.pathname));

  const model = await site.client('demo_model2');
  const encoder = startObs((await model.call(broadcastRoutes.settings, {})).obs);
  try {
    await expect(card(page, 'demo_model2')).toContainText('viewers', { timeout: 60_000 });
    const before = await places();
    expect(before.slice(0, 2)).toEqual(['/demo_live', '/demo_model2']);
    await encoder.stop();
    await model.call(broadcastRoutes.stop, { body: {} });
    await expect(card(page, 'demo_model2')).toContainText('Offline');
    expect(await places()).toEqual(before);
  } finally {
    await encoder.stop();
  }
});

test('gender chips filter the grid, are remembered, and say when nobody is live', async ({
  openAs,
}) => {
  const page = await openAs();
  await page.goto('/');
  await page.getByRole('link', { name: 'Trans', exact: true }).click();
  await expect(page.getByText('Nobody is live right now')).toBeVisible();
  await expect(card(page, 'nova_sinclair')).toBeVisible();
  await expect(card(page, 'luna_marlowe')).toBeHidden();

  await page.goto('/');
  await expect(page).toHaveURL('/trans');

  await page.getByRole('link', { name: 'Women' }).click();
  await expect(card(page, 'mika_and_jo')).toBeVisible();
  await expect(card(page, 'nova_sinclair')).toBeHidden();
});

test('a phone pages on scroll, and Back returns to the same place @full', async ({ openAs }) => {
  const page = await openAs(undefined, PHONE);
  const { totalCount } = await (await page.request.get('/api/v1/browse/react')).json();
  await page.goto('/');
  await expect(cards(page)).toHaveCount(20);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await cards(page).last().scrollIntoViewIfNeeded();
  await expect(cards(page)).toHaveCount(Math.min(totalCount, 40));

  await card(page, 'ana_and_luca').tap();
  await expect(page.getByText('Ana & Luca is offline')).toBeVisible();
  await page.goBack();
  await expect(card(page, 'ana_and_luca')).toBeInViewport();
});

test('a failed listing can be tried again, and an unverified member sees no pictures', async ({
  openAs,
}) => {
  const page = await openAs('demo_unverified');
  await page.route('**/browse/react*', (route) => route.abort(), { times: 1 });
  await page.goto('/');
  await expect(page.getByText('Error during loading search results')).toBeVisible();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(card(page, 'demo_live')).toBeVisible();
  await expect(page.getByText('hidden until your age is verified')).toBeVisible();
  await expect(cards(page).locator('img:not([src*=avatar])')).toHaveCount(0);
});
