import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type BrowserContextOptions, type Page } from '@playwright/test';
import { accountRoutes } from '#protocol/account/routes.ts';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import type { SiteClient } from '#server/platform/client.ts';
import { startDemoSite, type DemoSite } from './site.ts';

export { expect };
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

type Member = SiteClient & { username: string };

interface Fixtures {
  /** Attaches the server's log to a test that fails. */
  serverLog: void;
  /** A page in a browser of its own: a guest, one of the demo's accounts, or `newMember()`. */
  openAs: (who?: string | Member, options?: BrowserContextOptions) => Promise<Page>;
  /** Signs up a member with no tokens, whose password is the demo's. */
  newMember: () => Promise<Member>;
}

let membersMade = 0;

/** One demo site serves all the tests of a worker, so a test leaves it as it found it. */
export const test = base.extend<Fixtures, { site: DemoSite }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the dependencies from here.
    async ({}, use) => {
      const site = await startDemoSite();
      await use(site);
      await site.stop();
    },
    { scope: 'worker', timeout: 180_000 },
  ],

  serverLog: [
    async ({ site }, use, info) => {
      const before = site.log().length;
      await use();
      const body = site.log().slice(before);
      if (body && info.status !== info.expectedStatus) await info.attach('server log', { body });
    },
    { auto: true },
  ],

  baseURL: ({ site }, use) => use(site.url),

  async newMember({ site }, use) {
    await use(async () => {
      const client = await site.client();
      // The count starts again when a failure replaces the worker.
      const username = `visitor${++membersMade}_${process.pid.toString(36)}`;
      const body = {
        username,
        email: `${username}@example.com`,
        password: DEMO_PASSWORD,
        birth_date: '1990-01-01',
      };
      await client.call(accountRoutes.register, { body });
      return { ...client, username };
    });
  },

  async openAs({ browser, site }, use) {
    const contexts = [];
    const crashes = [];
    await use(async (who, options = {}) => {
      const context = await browser.newContext({ baseURL: site.url, ...options });
      contexts.push(context);
      context.on('weberror', (failure) => crashes.push(failure.error().stack));
      const { cookies } = await site.client(typeof who === 'object' ? who.username : who);
      await context.addCookies(
        [...cookies].map(([name, value]) => ({ name, value, url: site.url })),
      );
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(crashes, 'uncaught errors in pages').toEqual([]);
  },
});

/** Lines and tips cannot be taken back. A further worker fixture gives their tests another site. */
export const testLeavingTraces = test.extend({ traces: [true, { scope: 'worker', auto: true }] });

export async function seriousFindings(page: Page): Promise<string[]> {
  // Text that is fading in has too little contrast, and some may arrive during the scan.
  const still = await page.evaluateHandle(async () => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(
      '* { animation-duration: 0s !important; transition-duration: 0s !important }',
    );
    document.adoptedStyleSheets.push(sheet);
    await Promise.allSettled(
      document
        .getAnimations()
        .filter((animation) => animation.effect?.getComputedTiming().endTime !== Infinity)
        .map((animation) => animation.finished),
    );
    return sheet;
  });
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ['violations'] })
    .setLegacyMode(page.frames().length === 1)
    .analyze();
  await still.evaluate((sheet) => sheet.replaceSync(''));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  return serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(' | ')}`);
}

export async function expectAccessible(page: Page) {
  expect(await seriousFindings(page)).toEqual([]);
}
