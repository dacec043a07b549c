import { roomRoutes } from '#protocol/room/routes.ts';
import { showRoutes, splitRoutes } from '#protocol/shows/routes.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { startObs } from '#server/testing/obs.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';
import { expectMovingPicture, playerOf } from './support/video.ts';

const button = (within, name) => within.getByRole('button', { name });
const region = (page, name) => page.getByRole('region', { name, exact: true });

async function askForPrivate(page) {
  await button(page, 'Go private').click();
  await button(page.getByRole('dialog'), 'Request private').click();
}

test('a member takes the demo room private, is spied on, reloads, and gets a receipt', async ({
  site,
  openAs,
}) => {
  const [buyer, spy] = [await openAs('night_heron'), await openAs('velvet_fox')];
  const client = await site.client('night_heron');
  const { tokens } = await client.identity();
  await Promise.all([buyer.goto('/demo_live'), spy.goto('/demo_live')]);
  await askForPrivate(buyer);
  await expect(buyer.getByText('YOU ARE NOW IN A PRIVATE')).toBeVisible();
  await expect(spy.getByText('Vivian Vale is in a private')).toBeVisible();
  await expect(playerOf(spy)).toHaveCount(0);

  await button(spy, /^Spy/).click();
  await button(spy, 'Start spying').click();
  await expectMovingPicture(spy, 'webrtc');
  await buyer.reload();
  await expectMovingPicture(buyer, 'webrtc');
  await expect(region(buyer, 'Your private')).toContainText(/[1-9]\d* tokens so far/);

  await button(buyer, 'End private').click();
  await Promise.all([
    expect(
      buyer.getByText('You ended the private chat, sending you back to the public room'),
    ).toBeVisible(),
    expect(spy.getByText('The spy chat has ended, sending you back to public chat')).toBeVisible(),
  ]);
  const [receipt] = (await client.call(showRoutes.receipts, { query: {} })).receipts;
  const dialog = buyer.getByRole('dialog', { name: 'Your private has ended' });
  await expect(dialog).toContainText(`You paid${receipt.tokens} tokens`);
  expect((await client.identity()).tokens).toBe(tokens - receipt.tokens);
  await expectAccessible(buyer);

  await buyer.goto('/account/shows');
  await expect(region(buyer, 'Your shows')).toContainText('You ended it.');
  await expectMovingPicture(spy, 'webrtc');
});

test.describe('in a model’s own room', { tag: '@full' }, () => {
  // The demo gives this model no ratings.
  const [MODEL, NAME] = ['celeste_moon', 'Celeste Moon'];
  const room = { params: { username: MODEL } };
  let obs, model;
  test.beforeAll(async ({ site }) => {
    model = await site.client(MODEL);
    obs = startObs((await model.call(broadcastRoutes.settings, {})).obs);
    const status = async () =>
      (await model.call(roomRoutes.load, { ...room, query: {} })).chat.status;
    await expect.poll(status).toBe('online');
  });
  test.afterAll(() => obs.stop());

  async function openConsole(openAs) {
    const desk = await openAs(MODEL, { viewport: { width: 1440, height: 900 } });
    await desk.goto('/broadcast');
    await desk.getByRole('tab', { name: 'Shows' }).click();
    return desk;
  }

  test('the model sets prices and answers a phone, whose checkout pauses the show', async ({
    openAs,
  }) => {
    const [desk, phone] = [await openConsole(openAs), await openAs('night_heron', PHONE)];
    await phone.goto(`/${MODEL}`);
    await desk.getByLabel('Minimum minutes').fill('2');
    await desk.getByLabel('Private, tokens a minute').fill('60');
    await button(desk, 'Save prices').click();
    await expect(button(phone, 'Go private')).toContainText('60');

    await askForPrivate(phone);
    await expect(desk).toHaveTitle(/night_heron wants a private/);
    await expectAccessible(desk);
    await button(region(desk, 'Private request'), 'Decline').click();
    await expect(phone.getByText(`${NAME} declined your private chat request`)).toBeVisible();
    await askForPrivate(phone);
    await button(region(desk, 'Private request'), 'Accept').click();
    await expect(region(desk, 'Your private').getByRole('timer')).toBeVisible();

    await phone
      .getByRole('banner')
      .getByRole('button', { name: /tokens/i })
      .first()
      .click();
    await expect(region(desk, 'Your private')).toContainText('Paused to buy tokens');
    await button(phone.getByRole('dialog', { name: 'Buy tokens' }), /^Close$/).click();
    await expectMovingPicture(phone, 'webrtc');

    await button(desk, 'End private').click();
    await expect(phone.getByRole('dialog')).toContainText(/refunded \d minutes? and \d+ seconds/);
    await expect(region(desk, 'Receipt')).toContainText('Private with night_heron');
    await button(desk, 'Back to public').click();
    await button(phone, 'Not now').click();
    await expectMovingPicture(phone, 'webrtc');
  });

  test('the model sells a ticket show, and is warned before cutting it short', async ({
    openAs,
  }) => {
    const [desk, viewer] = [await openConsole(openAs), await openAs('night_heron')];
    await viewer.goto(`/${MODEL}`);
    await button(desk, 'Sell tickets').click();
    await desk.getByLabel('What viewers are told').fill('Songs <b>& stories</b>');
    await button(desk, 'Put on sale').click();
    await expect(region(viewer, 'Ticket show')).toContainText('Songs <b>& stories</b>');
    await button(desk, 'Start show').click();
    await expect(viewer.getByText(`${NAME}’s ticket show is on`)).toBeVisible();

    await button(viewer, 'Buy ticket').click();
    await button(viewer.getByRole('dialog'), 'Buy ticket').click();
    await expectMovingPicture(viewer, 'webrtc');
    await expect(desk.getByText('1 ticket: night_heron')).toBeVisible();
    await button(desk, 'End show').click();
    await expect(desk.getByRole('dialog')).toContainText('every ticket would be refunded');
    await button(desk.getByRole('dialog'), 'End show').click();
    await expect(
      viewer.getByText('The ticket show ended early. Your ticket is refunded.'),
    ).toBeVisible();
    await button(desk, 'Back to public').click();
    await expectMovingPicture(viewer, 'webrtc');
  });

  test('a member enters with the password, splits a tip, and is reminded to rate', async ({
    site,
    openAs,
  }) => {
    const [desk, viewer] = [await openConsole(openAs), await openAs('velvet_fox')];
    await viewer.goto(`/${MODEL}`);
    await button(viewer, 'Split a tip').click();
    await viewer.getByLabel('People', { exact: true }).last().fill('2');
    await button(viewer, 'Start the split').click();
    await expect(region(desk, 'Tip split')).toContainText('1 place left');
    await (await site.client('night_heron')).call(splitRoutes.join, { ...room, body: {} });
    await expect(viewer.getByText('The split is complete')).toBeVisible();

    await desk.getByLabel('Room password', { exact: true }).fill('open sesame');
    await button(desk, 'Lock the room').click();
    for (const password of ['open barley', 'open sesame']) {
      await viewer.getByLabel('Room password').fill(password);
      await button(viewer, /^Enter$/).click();
      if (password === 'open barley')
        await expect(viewer.getByText('not this room’s password')).toBeVisible();
    }
    await expectMovingPicture(viewer, 'webrtc');
    await button(desk, 'Unlock the room').click();

    await viewer.getByRole('banner').getByRole('link').first().click();
    await button(
      viewer.getByRole('complementary', { name: `Ratings of ${NAME}` }),
      'Loved it',
    ).click();
    await expect(viewer.getByText('Thank you for your rating.')).toBeVisible();
    await viewer.goBack();
    await expect(button(viewer, '100% liked')).toBeVisible();
  });
});
