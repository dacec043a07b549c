import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { clip, publish } from '#server/testing/media.ts';
import { expect, PHONE, seriousFindings, test } from './support/fixtures.ts';
import { everyRoute } from './support/routes.ts';

const VISITORS = {
  guest: [undefined, 'light', 'en-US'],
  member: ['demo_member', 'dark', 'en-US'],
  model: ['demo_model', 'light', 'en-US'],
  'studio owner': ['demo_studio', 'light', 'de-DE'],
  moderator: ['demo_mod', 'dark', 'en-US'],
  admin: ['demo_admin', 'light', 'en-US'],
} as const;

/** What a page's content looked like when axe passed it. The same again is not checked twice. */
const passed = new Set<string>();

/** Notes what goes wrong in a page, and which of its requests are still under way. */
function watch(page: Page, origin: string) {
  const faults: string[] = [];
  const waiting = new Set();
  page.on('console', (message) => {
    if (message.type() === 'error') faults.push(`${message.text()} ${message.location().url}`);
  });
  const check = (url: string) => {
    const { protocol, host } = new URL(url);
    if (/^(http|ws)/.test(protocol) && host !== new URL(origin).host) faults.push(`went to ${url}`);
  };
  page.on('websocket', (socket) => check(socket.url()));
  page.on('request', (request) => {
    check(request.url());
    const isAwaited = ['fetch', 'script'].includes(request.resourceType());
    if (isAwaited && !request.url().includes('/video/')) waiting.add(request);
  });
  page.on('requestfinished', (request) => waiting.delete(request));
  page.on('requestfailed', (request) => waiting.delete(request));

  async function settle() {
    for (let calm = 0; calm < 2; calm = waiting.size === 0 ? calm + 1 : 0) {
      await expect.poll(() => waiting.size, { intervals: [50] }).toBe(0);
      await page.evaluate(() => new Promise((done) => requestIdleCallback(done, { timeout: 500 })));
    }
    await expect(page.locator('main [data-loading]')).toHaveCount(0);
  }
  return { faults, settle };
}

/** Runs in the page. */
function measure() {
  const { scrollWidth, clientWidth } = document.documentElement;
  const parts = [...document.querySelectorAll('main *, [role=dialog] *')];
  const kinds = parts.map((part) => `${part.tagName} ${part.getAttribute('class')}`);
  return {
    overflow: scrollWidth - Math.min(clientWidth, 390),
    isBlank:
      !document.querySelector('main').innerText.trim() &&
      !document.querySelector('#root ~ div')?.innerText,
    shape: [...new Set(kinds)].sort().join(),
  };
}

test.beforeAll(async ({ site }) => {
  // A demo with one room has no free video.
  const [model, staff] = await Promise.all([site.client('luna_marlowe'), site.client('demo_mod')]);
  const free = { name: 'Colour bars', token_price: 0, is_free_no_auth: true };
  await publish(model, staff, { ...free, files: [await clip()] });
});

for (const [role, [account, colorScheme, locale]] of Object.entries(VISITORS)) {
  test(`every route opens cleanly on a phone: ${role} @full`, async ({ openAs, site }) => {
    test.setTimeout(20 * 60_000);
    const page = await openAs(account, { ...PHONE, colorScheme, locale, reducedMotion: 'reduce' });
    const { faults, settle } = watch(page, site.url);
    const problems: string[] = [];
    await page.goto('/');

    async function open(path: string) {
      await page.evaluate((to) => {
        history.pushState(null, '', to);
        dispatchEvent(new PopStateEvent('popstate'));
      }, path);
      await settle();
    }

    async function inspect(name: string, isMissing = false) {
      const { overflow, isBlank, shape } = await page.evaluate(measure);
      const found = faults.splice(0).filter((one) => !(isMissing && /status of 4\d\d/.test(one)));
      if (overflow > 0) found.push(`scrolls sideways by ${overflow} pixels`);
      if (isBlank) found.push('is blank');
      if (!passed.has(colorScheme + shape)) {
        const findings = await seriousFindings(page);
        if (findings.length === 0) passed.add(colorScheme + shape);
        found.push(...findings);
        const folder = process.env.TEST_SCREENSHOTS;
        const file = `${name.replace(/\W+/g, '_')}.png`;
        if (folder) await page.screenshot({ path: join(folder, role, file), scale: 'css' });
      }
      problems.push(...found.map((problem) => `${name}: ${problem}`));
    }

    const linksIn = (selector: string) =>
      page.locator(selector).evaluateAll((links) => links.map((link) => link.getAttribute('href')));

    for (const example of everyRoute()) {
      if ('from' in example) await open(example.from);
      const path =
        'from' in example
          ? (await linksIn('main a[href]')).find((href) => example.link.test(href))
          : example.path;
      if (!path) {
        problems.push(`${example.from} has no link like ${example.link}`);
        continue;
      }
      await open(path);
      await inspect(path, example.isMissing);

      // A hub lists the screens that this visitor has.
      if (!['/account', '/creator', '/admin'].includes(path)) continue;
      for (const screen of await linksIn(`main nav a[href^="${path}/"]`)) {
        await open(screen);
        await inspect(screen);
        for (const [index, tab] of (await page.getByRole('tab').all()).entries()) {
          if (index === 0) continue;
          await tab.click();
          await settle();
          await inspect(`${screen} tab ${index + 1}`);
        }
      }
    }
    expect(problems).toEqual([]);
  });
}
