import { afterAll, beforeAll, expect, test } from 'vitest';
import { staffRoutes } from '#protocol/moderation/staff-routes.ts';
import { overviewRoutes } from '#protocol/overview/routes.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import { startTestSite } from '#server/testing/site.ts';
import { goLive } from '#server/testing/video.ts';

let site, moderator;
beforeAll(async () => {
  site = await startTestSite();
  moderator = await site.member({ roles: ['SITE_MOD'] });
});
afterAll(() => site.stop());

const read = (staff = moderator) => staff.call(overviewRoutes.safety, {});

test('open cases are counted and become overdue, but not for the person whom they are about', async () => {
  const colleague = await site.member({ roles: ['SITE_MOD'] });
  const admin = await site.member({ roles: ['ADMIN'] });
  await admin.call(staffRoutes.openCase, {
    params: colleague.user,
    body: { reason: 'other', note: 'A test', suspend_days: 0 },
  });
  expect(await read()).toMatchObject({ waiting: { cases: 1 }, overdue_cases: 0 });
  expect(await read(colleague)).toMatchObject({ waiting: { cases: 0 } });
  await site.advance(12 * DAY);
  expect((await read()).overdue_cases).toBe(1);
});

test("an hour's peak stays after the room has closed, for a day", async () => {
  const obs = await goLive(await site.model());
  await site.advance(0);
  expect((await read()).audience.rooms).toBe(1);
  await obs.stop();
  await expect.poll(async () => (await site.advance(HOUR), (await read()).audience.rooms)).toBe(0);
  const busyHours = async () => (await read()).audience.hours.filter(({ rooms }) => rooms > 0);
  expect(await busyHours()).not.toEqual([]);
  await site.advance(DAY);
  expect(await busyHours()).toEqual([]);
});
