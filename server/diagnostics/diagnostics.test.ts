import { afterAll, beforeAll, expect, test } from 'vitest';
import { diagnosticRoutes } from '#protocol/diagnostics/routes.ts';
import { trackingRoutes } from '#protocol/tracking/routes.ts';
import { DAY } from '#server/platform/clock.ts';
import { startTestSite } from '#server/testing/site.ts';

let site, admin;
beforeAll(async () => {
  site = await startTestSite();
  admin = await site.member({ roles: ['ADMIN'] });
});
afterAll(() => site.stop());

const logsOf = async ({ user: { username } }) =>
  (await admin.call(diagnosticRoutes.list, { query: { username } })).entries;

test('the console is kept only with remote logging on', async () => {
  const [plain, watched] = [await site.member(), await site.member({ flags: ['remote_logging'] })];
  const body = { logs: [{ level: 'warn', text: 'No video at /play?token=abc' }] };
  for (const member of [plain, watched]) await member.call(diagnosticRoutes.console, { body });
  expect(await logsOf(plain)).toEqual([]);
  expect(await logsOf(watched)).toMatchObject([{ source: 'console', text: 'No video at /play' }]);
});

test('a site with default settings counts nothing', async () => {
  await admin.call(trackingRoutes.event, { body: { event: 'page_view' } });
  await admin.call(trackingRoutes.thumbClick, { body: { thumbUrl: '/picture.jpg' } });
  const report = await admin.call(trackingRoutes.report, { query: { days: 1 } });
  expect([report.totals, report.clicks]).toEqual([{}, []]);
});

test('a toast is kept without its query, for 30 days', async () => {
  const member = await site.member();
  const body = { appearance: 'error', content: 'Too late.', url: '/reset-password?token=abc' };
  await member.call(diagnosticRoutes.toast, { body });
  const stored = () =>
    site.platform.db.root
      .selectFrom('client_logs')
      .select(['text', 'path'])
      .where('user_id', '=', member.user.id)
      .execute();
  await site.advance(29 * DAY);
  expect(await stored()).toEqual([{ text: 'Too late.', path: '/reset-password' }]);
  await site.advance(2 * DAY);
  expect(await stored()).toEqual([]);
});
