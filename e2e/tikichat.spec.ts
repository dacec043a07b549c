import { inboxRoutes } from '#protocol/inbox/routes.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

const framesOf = (page, name) =>
  page
    .getByLabel(`${name}’s camera`)
    .evaluate((video) => video.getVideoPlaybackQuality().totalVideoFrames);

test('two members see each other, one reports the other, and stopping turns the camera off @full', async ({
  openAs,
  site,
}) => {
  const [ada, bob] = [
    await openAs('demo_member'),
    await openAs('demo_member2', { ...PHONE, colorScheme: 'dark' }),
  ];
  for (const page of [ada, bob]) {
    await page.goto('/tikichat');
    await page.getByRole('button', { name: 'Start', exact: true }).click();
  }
  await expect.poll(() => framesOf(ada, 'demo_member2')).toBeGreaterThan(10);
  await expect.poll(() => framesOf(bob, 'demo_member')).toBeGreaterThan(10);

  await ada.getByRole('button', { name: 'Report', exact: true }).click();
  await ada.getByRole('dialog').getByRole('button', { name: 'Report' }).click();
  await expect(bob.getByText('Looking for someone…')).toBeVisible();
  const track = await bob
    .getByLabel('Your camera')
    .evaluateHandle((video) => video.srcObject.getVideoTracks()[0]);
  await bob.getByRole('button', { name: 'Stop' }).click();
  expect(await track.evaluate(({ readyState }) => readyState)).toBe('ended');
  await expectAccessible(bob);

  await ada.goto('about:blank');
  const staff = await openAs('demo_mod');
  await staff.goto('/admin/cases');
  await expect(staff.getByText('A Tikichat with demo_member2')).toBeVisible();
  await (
    await site.client('demo_member')
  ).call(inboxRoutes.unblock, { params: { username: 'demo_member2' } });
});
