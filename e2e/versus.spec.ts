import { accountRoutes } from '#protocol/account/routes.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { tournamentRoutes, versusRoutes } from '#protocol/versus/routes.ts';
import { startObs } from '#server/testing/obs.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';
import { playerOf } from './support/video.ts';

test('a model challenges another, and viewers follow the battle @full', async ({
  openAs,
  site,
}) => {
  test.slow();
  const model = await site.client('demo_model');
  const obs = startObs((await model.call(broadcastRoutes.settings, {})).obs);
  try {
    const desk = await openAs('demo_model');
    await desk.goto('/broadcast');
    await desk.getByRole('tab', { name: 'Versus' }).click();
    await desk.getByRole('switch', { name: 'Take part in versus' }).check();
    const viewer = await openAs('demo_member', { colorScheme: 'dark' });
    await viewer.goto('/demo_live');
    await expect(desk.getByRole('button', { name: /^Invite / })).toBeVisible();
    await desk.getByRole('button', { name: /^Invite / }).click();

    await expect(playerOf(viewer)).toHaveCount(2);
    for (const player of await playerOf(viewer).all()) {
      const framesShown = () =>
        player.evaluate((element) =>
          Math.max(
            ...[...element.querySelectorAll('video')].map(
              (video) => video.getVideoPlaybackQuality().totalVideoFrames,
            ),
          ),
        );
      await expect.poll(framesShown, { timeout: 60_000 }).toBeGreaterThan(15);
    }
    await expect(viewer.getByText(/Every token tipped to/)).toBeVisible();
    const fan = await site.client('night_heron');
    await fan.call(tipRoutes.send, { params: { recipient: 'demo_model' }, body: { amount: 12 } });
    await fan.call(tipRoutes.send, { params: { recipient: 'demo_live' }, body: { amount: 5 } });
    await expect(viewer.getByTestId('score-opponent')).toHaveText('12');
    await expect(desk.getByTestId('score-opponent')).toHaveText('5');

    await viewer.getByRole('tab', { name: 'Versus' }).click();
    const shared = viewer.getByRole('log', { name: 'Shared chat' });
    await desk.getByRole('textbox', { name: /message/i }).fill('May the best room win');
    await desk.keyboard.press('Enter');
    await expect(shared).toContainText('May the best room win');
    await expectAccessible(viewer);
    await viewer.getByRole('button', { name: 'Mute the other room' }).click();
    await expect(shared).not.toContainText('May the best room win');
    await viewer.getByRole('button', { name: 'Unmute the other room' }).click();
    await expect(shared).toContainText('May the best room win');
    await viewer.close();

    const phone = await openAs('demo_member2', PHONE);
    await phone.goto('/vs-tournament-demo_model');
    await phone.getByRole('tab', { name: 'Versus' }).click();
    await expect(phone.getByRole('log', { name: 'Shared chat' })).toContainText('May the best');
    await expect(playerOf(phone)).toHaveCount(2);
    for (const player of await playerOf(phone).all()) {
      const fullScreen = player.getByRole('button', { name: /full screen/i });
      const [frame, button] = [await player.boundingBox(), await fullScreen.boundingBox()];
      expect(button.x + button.width).toBeLessThanOrEqual(frame.x + frame.width);
    }
    await desk.getByRole('button', { name: 'Give up' }).click();
    await desk.getByRole('dialog').getByRole('button', { name: 'Give up' }).click();
    await expect(phone.getByText(/wins, as .* gave up/)).toBeVisible();
    await expect(phone.getByRole('region', { name: 'Versus score' })).toBeHidden({
      timeout: 60_000,
    });
    await expect(playerOf(phone)).toHaveCount(1);
    await desk.getByRole('switch', { name: 'Take part in versus' }).uncheck();
  } finally {
    await model.call(broadcastRoutes.stop, { body: {} });
    await obs.crash();
  }
});

test('an admin schedules a tournament, and a model enters it', async ({ openAs }) => {
  const admin = await openAs('demo_admin');
  await admin.goto('/admin/tournaments');
  await admin.getByRole('textbox', { name: 'Name' }).fill('L’été <3 cup');
  await admin.getByLabel('Starts').fill('2020-01-01T20:00');
  await admin.getByRole('button', { name: 'Schedule' }).click();
  await expect(admin.getByText('at least 5 minutes from now')).toBeVisible();
  await admin.getByLabel('Starts').fill('2099-01-01T20:00');
  await admin.getByRole('button', { name: 'Schedule' }).click();
  await expect(admin.getByRole('link', { name: 'L’été <3 cup' })).toBeVisible();

  const model = await openAs('demo_model2', PHONE);
  await model.goto('/creator/versus');
  await model.getByRole('link', { name: 'L’été <3 cup' }).click();
  await expect(model.getByText('Nobody has entered yet.')).toBeVisible();
  await model.getByRole('button', { name: 'Enter', exact: true }).click();
  await expect(model.locator('main a[href="/demo_model2"]')).toBeVisible();
  await expectAccessible(model);
});

test('a console shows a challenge, and rooms the news of a tournament @full', async ({
  openAs,
  site,
}) => {
  const [model, rival] = [await site.client('demo_model'), await site.client('demo_model2')];
  const encoders = [];
  try {
    for (const one of [model, rival]) {
      await one.call(accountRoutes.saveSettings, { body: { versus_enabled: '1' } });
      encoders.push(startObs((await one.call(broadcastRoutes.settings, {})).obs));
    }
    const desk = await openAs('demo_model', PHONE);
    await desk.goto('/broadcast');
    const body = { username: 'demo_model' };
    await expect(() => rival.call(versusRoutes.invite, { body })).toPass();
    const card = desk.getByRole('region', { name: 'Versus invitation' });
    await expect(card).toContainText('Theo Banks challenges you to a battle');
    await expectAccessible(desk);
    await card.getByRole('button', { name: 'Decline' }).click();
    await expect(card).toBeHidden();

    const viewer = await openAs('demo_member', PHONE);
    await viewer.goto('/demo_live');
    await expect(viewer.getByRole('log')).toBeVisible();
    const admin = await site.client('demo_admin');
    const starts_at = new Date(Date.now() + 5 * 60_000 + 5000).toISOString();
    const { id } = await admin.call(tournamentRoutes.schedule, {
      body: { name: 'Night cup', starts_at },
    });
    for (const one of [model, rival])
      await one.call(tournamentRoutes.enter, { body: { id, isEntered: true } });
    const notice = viewer.getByRole('status').filter({ hasText: 'Night cup is about to start' });
    await expect(notice).toContainText('demo_model2', { timeout: 30_000 });
    await notice.getByRole('button', { name: 'Dismiss' }).click();
    await expect(notice).toBeHidden();
    await admin.call(tournamentRoutes.cancel, { body: { id } });
  } finally {
    for (const one of [model, rival]) {
      await one.call(broadcastRoutes.stop, { body: {} });
      await one.call(accountRoutes.saveSettings, { body: { versus_enabled: '0' } });
    }
    for (const encoder of encoders) await encoder.crash();
  }
});
