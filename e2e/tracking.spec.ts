import { once } from 'node:events';
import { createServer } from 'node:http';
import { diagnosticRoutes } from '#protocol/diagnostics/routes.ts';
import { trackingRoutes } from '#protocol/tracking/routes.ts';
import { expect, expectAccessible, PHONE, test as base } from './support/fixtures.ts';
import { startDemoSite } from './support/site.ts';

const AGENT = `export const start = ({ endpoints }) => ({
  async get() {
    const answer = await (await fetch(endpoints + '/identify')).json();
    if (answer.code) throw answer;
    return answer;
  },
});`;

/** Stands in for the affiliate tracker, the advertiser and Fingerprint. */
const outside = { requests: [] as string[], answer: {} as object | undefined };
const asked = (path) => outside.requests.filter((url) => url.startsWith(path));

const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the dependencies from here.
    async ({}, use) => {
      const server = createServer(({ url }, response) => {
        outside.requests.push(url);
        response.setHeader('access-control-allow-origin', '*');
        if (url === '/v4/key') response.setHeader('content-type', 'text/javascript').end(AGENT);
        else if (outside.answer) response.end(JSON.stringify(outside.answer));
      }).listen(0, '127.0.0.1');
      await once(server, 'listening');
      const url = `http://127.0.0.1:${server.address().port}`;
      const site = await startDemoSite({
        FOOTLIGHT_ANALYTICS: 'true',
        FOOTLIGHT_ADVERT_IDS: 'true',
        FOOTLIGHT_PIXEL_URL: `${url}/pixel`,
        FOOTLIGHT_POPUNDER_URL: `${url}/advert`,
        FOOTLIGHT_POPUNDER_DOMAINS: 'localhost 127.0.0.1',
        FOOTLIGHT_FINGERPRINT_KEY: 'key',
        FOOTLIGHT_FINGERPRINT_SCRIPT_URL: `${url}/v4`,
        FOOTLIGHT_FINGERPRINT_API_URL: url,
      });
      await use(site);
      await site.stop();
      server.close().closeAllConnections();
    },
    { scope: 'worker', timeout: 180_000 },
  ],
});

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const question = (page) => page.getByRole('region', { name: 'Your privacy choices' });
const reportOf = async (site) =>
  (await site.client('demo_admin')).call(trackingRoutes.report, { query: { days: 2 } });
const stored = (page) =>
  page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([name, value]) => name.includes('tracking') && value !== 'null')
      .map(([name]) => name.split('.').at(-1))
      .sort(),
  );

async function openShop(page) {
  const asking = page.waitForRequest('**/billing/products');
  await button(page.getByRole('banner'), 'Buy tokens').click();
  await expect(page.getByRole('button', { name: /^Pay \$/ })).toBeEnabled();
  await page.keyboard.press('Escape');
  return (await asking).postDataJSON();
}

test.describe('with every tracker on', { tag: '@full' }, () => {
  test.beforeEach(() => Object.assign(outside, { requests: [], answer: { visitor_id: 'abc' } }));

  test('nothing runs before an answer, or after a refusal', async ({ openAs, site }) => {
    const page = await openAs('demo_broke', PHONE);
    await page.goto('/?id=stagedoor');
    await expect(question(page)).toBeVisible();
    await expectAccessible(page);
    await button(page, 'Refuse all').click();
    await page.reload();
    await page.locator('main a:has([data-thumb])').first().click();
    await expect(page.getByRole('log').first()).toBeVisible();
    await expect(question(page)).toBeHidden();
    expect([outside.requests, await stored(page)]).toEqual([[], []]);
    expect(await reportOf(site)).toEqual({ status: 1, totals: {}, clicks: [] });
  });

  test('each runs after consent, and leaves nothing when it is taken back', async ({
    openAs,
    site,
  }) => {
    test.slow();
    const page = await openAs('demo_member');
    await page.goto('/?id=stagedoor&cmp=spring&token=secret');
    await button(page, 'Allow all').click();
    await expect.poll(() => stored(page)).toEqual(['device', 'link']);
    expect(asked('/pixel')).toEqual([expect.stringMatching(/a=stagedoor.*cmp=spring/)]);
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('secret');

    for (const room of ['demo_live', 'demo_model2']) {
      await page.goto('/models');
      await expect.poll(async () => (await openShop(page)).advert_id).toBe('stagedoor');
      await page.locator(`main a[href="/${room}"]`).first().click();
      await expect(page.getByRole('log').first()).toBeAttached();
      await expect.poll(() => asked('/advert')).toHaveLength(1);
    }
    expect(page.context().pages()).toHaveLength(2);
    expect(await openShop(page)).toMatchObject({ fp: 'abc' });
    expect([asked('/pixel').length, asked('/identify').length]).toEqual([1, 1]);
    const { user } = await (await site.client('demo_member')).identity();
    const { totals, clicks } = await reportOf(site);
    expect(clicks).toEqual([{ variant: Math.floor((user.id % 100) / 10), live: 1, offline: 1 }]);
    expect(totals.page_view).toBe(5);

    await page.goto('/faq');
    await button(page, 'Privacy choices').click();
    await button(page, 'Refuse all').click();
    expect(await stored(page)).toEqual([]);
    const { fp, advert_id } = await openShop(page);
    expect([fp, advert_id]).toEqual([undefined, null]);
  });

  test('a link is forgotten after an hour', async ({ openAs }) => {
    const page = await openAs('demo_member');
    await page.goto('/faq?id=stagedoor');
    await page.getByRole('switch', { name: 'Advertising' }).check();
    await button(page, 'Allow these').click();
    await expect.poll(() => stored(page)).toEqual(['link']);
    await page.clock.setSystemTime(Date.now() + 3_600_000);
    await page.goto('/faq');
    await expect
      .poll(() => page.evaluate(() => localStorage['footlight.tracking.link']))
      .not.toContain('stagedoor');
    expect(asked('/v4')).toEqual([]);
  });

  for (const [fault, answer] of [
    ['rate_limit', { code: 'too_many_requests' }],
    ['timeout', undefined],
  ]) {
    test(`a device check that ends in ${fault} is counted, and the shop opens`, async ({
      openAs,
      site,
    }) => {
      outside.answer = answer;
      const page = await openAs('demo_broke');
      await page.goto('/faq');
      await page.getByRole('switch', { name: 'Device check' }).check();
      await button(page, 'Allow these').click();
      expect(await openShop(page)).not.toHaveProperty('fp');
      await expect.poll(async () => (await reportOf(site)).totals[fault]).toBe(1);
      await expect(page.locator('[data-appearance]')).toHaveCount(0);
    });
  }

  test('the console is reported during a private only, with the toast that ends it', async ({
    openAs,
    site,
  }) => {
    const [page, admin] = [await openAs('night_heron'), await site.client('demo_admin')];
    const warn = (text) => page.evaluate((line) => console.warn(line, { chat: 'Hello' }), text);
    await page.goto('/demo_live');
    await button(page, 'Refuse all').click();
    await warn('Before');
    await page.getByRole('button', { name: 'Go private' }).click();
    await page.getByRole('button', { name: 'Request private' }).click();
    await expect(page.getByText('YOU ARE NOW IN A PRIVATE')).toBeVisible();
    await warn('During');
    await button(page, 'End private').click();
    const lines = async () =>
      (await admin.call(diagnosticRoutes.list, { query: { username: 'night_heron' } })).entries.map(
        ({ text }) => text,
      );
    await expect
      .poll(lines)
      .toEqual(expect.arrayContaining(['During [object]', 'shows:private.ended']));
    expect(await lines()).not.toContain('Before [object]');
  });
});
