import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { startObs } from '#server/testing/obs.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

const main = (page) => page.getByRole('main');
const heading = (page, name) => page.getByRole('heading', { name, level: 1 });

test('a member finds a model by a misspelt name, follows them, and builds a home page', async ({
  openAs,
  newMember,
}) => {
  const page = await openAs(await newMember());
  await page.goto('/girls/tag/dance');
  await expect(heading(page, 'Women tagged #dance')).toBeVisible();

  const search = page.getByRole('combobox', { name: 'Search models and tags' });
  await search.fill('marlwoe');
  await expect(page.getByRole('option', { name: 'Luna Marlowe' })).toBeVisible();
  await search.press('ArrowDown');
  await search.press('Enter');
  await page.getByRole('button', { name: 'Follow', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Following' })).toBeVisible();
  await page.getByRole('link', { name: 'Full profile and schedule' }).click();
  await expect(page.getByRole('region', { name: 'Schedule' }).getByRole('term')).toHaveCount(3);
  await page.getByRole('button', { name: 'Like', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Liked today' })).toBeDisabled();

  await search.fill('100% zeppelin?');
  await search.press('Enter');
  await expect(page.getByText('Nothing matches “100 zeppelin?”')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Live right now' })).toContainText('Vivian Vale');

  await page.goto('/search/100%');
  await expect(heading(page, 'Results for “100%”')).toBeVisible();

  await page.getByRole('link', { name: 'Live', exact: true }).click();
  await page.getByRole('button', { name: 'Customise home' }).click();
  await page.getByRole('button', { name: 'Next' }).click();
  await page.getByRole('button', { name: 'Move Following up' }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Preference updated.')).toBeVisible();
  await expect(main(page).getByRole('region').first()).toContainText(/^Following.*Luna Marlowe/);
});

test('the server sends each page with its own status, title and preview', async ({
  request,
  site,
}) => {
  const get = (path, headers = {}) => request.get(path, { maxRedirects: 0, headers });
  const html = async (path) => (await get(path)).text();
  expect(await html('/')).toContain('<title>Free live cams · Footlight</title>');
  expect(await html('/')).toContain('<a href="/demo_live">Vivian Vale</a>');
  expect(await html('/trans/tag/canadian-cams?x=1')).toContain(
    `<link rel="canonical" href="${site.url}/trans/tag/canadian" />`,
  );
  const room = await html('/MIKA_and_jo');
  expect(room).toContain('<title>Mika &amp; Jo’s live cam · Footlight</title>');
  expect(room).toContain('We still argue about the map.</p>');
  expect(await html('/mika_and_jo/bio')).toContain(
    `"position":2,"name":"Mika & Jo","item":"${site.url}/mika_and_jo"`,
  );
  for (const page of [room, await html('/tags')])
    expect(
      (await get(/og:image" content="(.*?)"/.exec(page)[1])).headers()['content-type'],
    ).toMatch(/^image/);
  const search = await html(`/search/${encodeURIComponent('<i>$& a.b')}`);
  expect(search).toContain('<title>Results for “&lt;i&gt;$&amp; a.b” · Footlight</title>');
  expect(search).toContain('noindex');

  for (const path of [
    '/girls/language/klingon',
    '/nobody_here',
    '/demo_applicant/bio',
    '/demo_live/nothing',
  ])
    expect((await get(path)).status(), path).toBe(404);
  expect((await get('/search/men')).status()).toBe(301);
  expect((await get('/', { cookie: 'gender=t' })).headers().location).toBe('/trans');
  expect((await get('/?gender=c', { cookie: 'gender=t' })).headers().location).toBe('/couples');

  await get('/wren_atelier', { 'sec-fetch-site': 'cross-site' });
  const top = await (await site.client('demo_admin')).fetch('/api/v1/browse/react/top?perPage=99');
  expect((await top.json()).userList).toContainEqual(
    expect.objectContaining({ username: 'wren_atelier', referrerCount: 1 }),
  );
});

test(
  'the multi-filter counts its choices, and its address can be shared',
  { tag: '@full' },
  async ({ openAs }) => {
    const page = await openAs();
    const firstCall = page.waitForRequest(/browse\/react\/multi-filter/);
    await page.goto('/multi-filter');
    expect((await firstCall).url()).toContain('perPage=60');
    await page.getByRole('button', { name: 'Spanish 4', exact: true }).click();
    await page.getByRole('button', { name: 'Men 1', exact: true }).click();
    await expect(main(page).getByRole('listitem')).toHaveText([/^Dante Ríos/]);
    await expectAccessible(page);

    const friend = await openAs(undefined, PHONE);
    await friend.goto(page.url());
    await expect(main(friend).getByRole('listitem')).toHaveText([/^Dante Ríos/]);
    await friend.goto('/multi-filter?lang=klingon');
    await expect(friend.getByText('Page not found')).toBeVisible();
  },
);

test(
  'a model adds a tag, and staff give it a page and a collection',
  { tag: '@full' },
  async ({ openAs }) => {
    const model = await openAs('demo_model2');
    await model.goto('/creator/profile');
    const tags = model.getByRole('textbox', { name: 'Tags' });
    await tags.fill(`${await tags.inputValue()}, Ring Systems`);
    await model.getByRole('textbox', { name: 'Bluesky' }).fill('@theo.example');
    await model.getByRole('button', { name: 'Save profile' }).click();
    await expect(model.getByText('Your profile is saved.')).toBeVisible();
    await expectAccessible(model);
    await model.getByRole('link', { name: 'View your page' }).click();
    await expect(model.getByRole('link', { name: 'Bluesky' })).toHaveAttribute(
      'href',
      'https://bsky.app/profile/theo.example',
    );

    const admin = await openAs('demo_admin');
    await admin.goto('/admin/tags');
    const row = admin.getByRole('row', { name: '#ring-systems' });
    await row.getByRole('button', { name: 'Approve' }).click();
    await expect(row).toContainText('Approved');
    await model.goto('/men/tag/ring-systems');
    await expect(
      main(model)
        .getByRole('link', { name: /^Theo Banks/ })
        .first(),
    ).toBeVisible();

    await admin.getByRole('link', { name: 'Collections' }).click();
    await admin.getByRole('button', { name: 'New collection' }).click();
    await admin.getByLabel('Title').fill('Stargazers');
    await admin.getByLabel('Address').fill('Night sky');
    await admin.getByLabel('Rooms', { exact: true }).fill('demo_model2, celeste_moon');
    await admin.getByRole('button', { name: 'Save' }).click();
    await admin.getByRole('link', { name: '/collection/night-sky' }).click();
    await expect(admin.getByRole('region', { name: 'Offline' }).getByRole('listitem')).toHaveCount(
      2,
    );
  },
);

test(
  'the swipe feed plays, chats, tips, saves and hides, with at most three players',
  { tag: '@full' },
  async ({ openAs, site }) => {
    const model = await site.client('demo_model2');
    const encoder = startObs((await model.call(broadcastRoutes.settings, {})).obs);
    const { tokens } = await (await site.client('demo_member2')).identity();
    const page = await openAs('demo_member2', PHONE);
    try {
      const touch = await page.context().newCDPSession(page);
      const current = page.locator('[data-room]:not([inert])');
      await page.goto('/swipe');
      await expect(page.locator('[data-room][data-playing=true]')).toHaveCount(2);
      const first = await current.getAttribute('data-room');

      for (const [type, y] of [
        ['touchStart', 400],
        ['touchMove', 330],
        ['touchMove', 220],
        ['touchEnd'],
      ])
        await touch.send('Input.dispatchTouchEvent', {
          type,
          touchPoints: y ? [{ x: 150, y }] : [],
        });
      await expect(current).not.toHaveAttribute('data-room', first);
      await expect(current).toHaveAttribute('data-playing', 'true');
      await expect(page.locator('[data-room]')).toHaveCount(3);
      await expect(current.locator('video').first()).toHaveCSS('object-fit', 'cover');
      const second = await current.getAttribute('data-room');

      await main(page).getByRole('textbox').fill('Hello from the feed');
      await page.keyboard.press('Enter');
      await expect(page.getByRole('log')).toContainText('Hello from the feed');
      await page.getByRole('button', { name: 'Send tip', exact: true }).click();
      // Beside the dialog, a wheel must not change who gets the tip.
      await expect(page.getByRole('dialog')).toBeVisible();
      await page.mouse.move(195, 10);
      await page.mouse.wheel(0, 300);
      await page.getByRole('button', { name: 'Send 25 tokens' }).click();
      await expect(page.getByRole('banner')).toContainText((tokens - 25).toLocaleString('en-US'));
      await page.getByRole('button', { name: 'Like', exact: true }).click();
      await page.getByRole('button', { name: 'Save' }).click();
      await page.getByLabel('New collection').fill('Late nights');
      await page.keyboard.press('Enter');
      await expect(page.getByRole('checkbox', { name: 'Late nights' })).toBeChecked();
      await page.keyboard.press('Escape');
      await expectAccessible(page);

      const saved = page.waitForResponse(
        (response) => response.request().postData()?.includes('"hide"') ?? false,
      );
      await page.getByRole('button', { name: 'Hide' }).click();
      await expect(page.locator(`[data-room=${second}]`)).toHaveCount(0);
      await saved;
      for (const section of ['hides', 'likes', 'history', 'collection']) {
        await page.goto(`/swipe/${section}`);
        await expect(main(page).locator(`a[href="/${second}"]`), section).toBeVisible();
      }
    } finally {
      await encoder.stop();
      await model.call(broadcastRoutes.stop, { body: {} });
    }
  },
);
