import { roomRoutes } from '#protocol/room/routes.ts';
import { privateRoutes, showRoutes } from '#protocol/shows/routes.ts';
import { framesOf } from './paths/strangers.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

test('a model opts in, meets a member on a phone, and the date turns into a private @full', async ({
  openAs,
  site,
}) => {
  const api = await site.client('demo_model');
  const standby = (standby_enabled) =>
    api.call(showRoutes.setStandby, {
      body: { standby_enabled, standby_notifications_enabled: false },
    });
  const model = await openAs('demo_model');
  const member = await openAs('demo_member', { ...PHONE, colorScheme: 'dark' });
  const optIn = model.getByRole('switch', { name: 'Offer speed dates' });

  await model.goto('/speed-date');
  await optIn.check();
  await model.getByRole('link', { name: 'Open the console' }).click();
  await model.getByRole('button', { name: 'Take speed dates' }).click();
  await expect(model.getByText(/need your room to be live or on standby/)).toBeVisible();
  await standby(true);
  await model.getByRole('button', { name: 'Take speed dates' }).click();
  await expect(model.getByText('Waiting for a member…')).toBeVisible();

  await member.goto('/speed-date');
  await member.getByLabel('I want to meet').selectOption('all');
  await expectAccessible(member);
  await member.getByRole('button', { name: 'Start a speed date' }).click();
  await expect.poll(() => framesOf(member, 'demo_model')).toBeGreaterThan(5);
  await expect.poll(() => framesOf(model, 'demo_member')).toBeGreaterThan(5);
  await expect(model.getByText('Only demo_member can see you')).toBeVisible();
  await expect(member.getByRole('timer')).toHaveText(/\d+ seconds/);
  const track = await member
    .getByLabel('Your camera')
    .evaluateHandle((video) => video.srcObject.getVideoTracks()[0]);

  await member.getByRole('button', { name: /^Go private/ }).click();
  await member.getByRole('button', { name: 'Start the private' }).click();
  await expect(member).toHaveURL(/\/demo_model$/);
  await expect(
    model.getByText('Your last date, demo_member, went private with you.'),
  ).toBeVisible();
  expect(await track.evaluate(({ readyState }) => readyState)).toBe('ended');
  const room = { params: { username: 'demo_model' } };
  const record = await (
    await site.client('demo_member')
  ).call(roomRoutes.load, { ...room, query: {} });
  expect(record.mode).toBe('private');

  await api.call(privateRoutes.end, room);
  await standby(false);
  await model.goto('/speed-date');
  const saved = model.waitForResponse(/settings/);
  await optIn.uncheck();
  await saved;
});
