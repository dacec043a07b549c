import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { footlight } from '#server/testing/command.ts';
import { startObs } from '#server/testing/obs.ts';
import { expect, test } from './support/fixtures.ts';
import { button, field, signUp } from './support/steps.ts';
import { chooseTransport, expectMovingPicture } from './support/video.ts';

/** Each puts the model on the air from their open console, and gives the way to stop. */
const sources = {
  async webcam(studio) {
    await field(studio, 'Quality').selectOption('360p');
    await button(studio, 'Go live').click();
    return () => button(studio, 'Stop broadcast').click();
  },
  async OBS(_studio, client) {
    return startObs((await client.call(broadcastRoutes.settings, {})).obs).stop;
  },
};

async function buyHundredTokens(page) {
  await button(page.getByRole('banner'), 'Buy tokens').click();
  await page.getByRole('radio', { name: /^100 tokens/ }).check();
  const [checkout] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('button', { name: /^Pay \$/ }).click(),
  ]);
  await button(checkout, 'Approve').click();
  await expect(checkout.getByText('100 tokens were added')).toBeVisible();
  await checkout.close();
  await button(page, 'Done').click();
}

for (const [source, goLive] of Object.entries(sources)) {
  test(`a newcomer signs up, buys tokens, watches, chats and tips a model on ${source}`, async ({
    openAs,
    site,
  }) => {
    test.slow();
    const studio = await openAs();
    await studio.goto('/broadcast');
    await field(studio, 'Username or e-mail').fill('demo_model');
    await field(studio, 'Password').fill(DEMO_PASSWORD);
    await studio.keyboard.press('Enter');
    const earnedInAll = studio
      .getByRole('region', { name: 'Earnings' })
      .getByRole('definition')
      .last();
    await expect(earnedInAll).toContainText(/\d/);
    const earnedBefore = Number.parseFloat((await earnedInAll.textContent()).replaceAll(',', ''));

    const viewer = await openAs();
    const username = `fan_of_${source}`;
    await viewer.goto('/');
    await signUp(viewer, username);
    await buyHundredTokens(viewer);
    await expect(viewer.getByRole('link', { name: 'Balance 100 tokens' })).toBeVisible();

    const stop = await goLive(studio, await site.client('demo_model'));
    try {
      await viewer.getByRole('link', { name: /^Ruby Hart .* Live/i }).click();
      await expectMovingPicture(viewer, 'webrtc');
      await chooseTransport(viewer, 'HLS');
      await expectMovingPicture(viewer, 'hls');

      for (const [from, to, line] of [
        [viewer, studio, `Hello, ${source} 👋`],
        [studio, viewer, `Welcome, ${username}`],
      ]) {
        await from.getByRole('textbox', { name: 'Chat message' }).fill(line);
        await from.keyboard.press('Enter');
        await expect(to.getByRole('log').getByText(line)).toBeVisible();
      }

      await button(viewer, 'Send tip').click();
      await viewer.getByLabel('Message (optional)').fill(`Bravo on ${source}`);
      await button(viewer, 'Send 25 tokens').click();
      await expect(studio.getByRole('log', { name: 'Latest tips' })).toContainText(
        `Bravo on ${source}`,
      );
      await expect(earnedInAll).toContainText((earnedBefore + 12.5).toLocaleString('en-US'));
      await expect(viewer.getByRole('link', { name: 'Balance 75 tokens' })).toBeVisible();
    } finally {
      await stop();
    }

    await expect(viewer.locator('[data-transport]')).toBeHidden();
    expect((await footlight(['ledger', 'verify', '--data', site.dataPath]).ended).code).toBe(0);
  });
}
