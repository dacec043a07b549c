import { disturbSleep } from '#protocol/apps/catalogue/disturb-sleep.ts';
import { ptzVoyeur } from '#protocol/apps/catalogue/ptz-voyeur.ts';
import { appRoutes } from '#protocol/apps/routes.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

const button = (within, name) => within.getByRole('button', { name });

const roomOf = (client) =>
  client.call(roomRoutes.load, { params: { username: 'demo_live' }, query: {} });

async function fillIn(page, within, action, fields) {
  await button(within, action).click();
  const dialog = page.getByRole('dialog');
  for (const [label, value] of Object.entries(fields))
    await dialog.getByLabel(label, { exact: true }).fill(value);
  await button(dialog, action).click();
  await expect(dialog).toBeHidden();
}

test(
  'a house is set up, a resident consents, viewers use its apps, and she switches it off',
  { tag: '@full' },
  async ({ openAs, site }) => {
    test.slow();
    const admin = await openAs('demo_admin');
    await admin.goto('/admin/houses');
    await fillIn(admin, admin, 'Register a house', {
      Name: 'The loft',
      'Owner’s username': 'demo_studio',
    });
    const house = admin.getByRole('region', { name: 'The loft' });
    await fillIn(admin, house, 'Add a camera', { Username: 'demo_live' });
    await fillIn(admin, house, 'Add a resident', { Username: 'demo_member' });
    await expect(house).toContainText('Waiting for demo_member');

    const viewer = await openAs('night_heron', { colorScheme: 'dark' });
    await viewer.goto('/demo_live');
    const strip = viewer.getByRole('navigation', { name: 'Cameras in this house' });
    await expect(strip).toContainText('The residents have this camera off');

    const resident = await openAs('demo_member', PHONE);
    await resident.goto('/account/house');
    await button(resident, 'Give my consent').click();
    for (const label of [/I consent/, /turn and zoom/, /ring a chime/])
      await resident.getByLabel(label).check();
    await button(resident, 'Save my consent').click();
    await expect(
      resident.getByRole('listitem', { name: 'demo_live' }).getByRole('status'),
    ).toHaveText('Live');
    await expectAccessible(resident);

    const camera = await site.client('demo_live');
    for (const { id, example } of [ptzVoyeur, disturbSleep])
      await camera.call(appRoutes.start, { params: { id }, body: { settings: example } });
    const desk = await openAs('demo_live');
    const limits = desk.getByRole('dialog', { name: 'Your toy’s limits' });
    await desk.addLocatorHandler(limits, () => button(limits, 'Cancel').click());
    await desk.goto('/broadcast');
    const bar = desk.getByRole('region', { name: 'Your device' });
    await button(bar, 'Connect').click();
    await desk.getByRole('dialog').getByRole('combobox').selectOption('Simulator');
    await button(desk.getByRole('dialog'), 'Connect').click();
    for (const [app, offer, price, dial] of [
      ['Move the camera', /The piano/, /20 tokens/, 'Pan 70°, tilt 0°, zoom 3×'],
      ['Disturb sleep', /Ring the chime/, /100 tokens/, 'Chimes: 1'],
    ]) {
      await button(viewer, app).click();
      await button(viewer.getByRole('region', { name: app }), offer).click();
      await button(viewer.getByRole('dialog'), price).last().click();
      await expect(bar).toContainText(dial);
    }
    await expectAccessible(viewer);

    await button(resident, 'A visitor is here').click();
    await expect(strip).toContainText('The residents have this camera off');
    await expect(desk.getByText('This account is a camera in The loft')).toBeVisible();

    await viewer.goto('/voyeur-cams');
    await expect(viewer.getByRole('link', { name: 'The house' })).toHaveAttribute(
      'target',
      '_blank',
    );

    await fillIn(admin, house, 'Remove the camera', {});
    await fillIn(admin, house, 'Remove the house', {});
    await expect(house).toBeHidden();
    await expect
      .poll(async () => (await roomOf(camera)).chat.status, { timeout: 60_000 })
      .toBe('online');
  },
);
