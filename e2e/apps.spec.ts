import { readFileSync } from 'node:fs';
import { APPS } from '#protocol/apps/list.ts';
import { appRoutes } from '#protocol/apps/routes.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

test.afterEach(async ({ site }) => {
  const model = await site.client('demo_live');
  for (const { id } of APPS) await model.call(appRoutes.stop, { params: { id } });
});

test('a model sets up a wheel, a viewer spins it, and the overlay shows the tip', async ({
  openAs,
}) => {
  const model = await openAs('demo_live');
  await model.goto('/creator/apps');
  await model.getByRole('listitem', { name: 'Spin the wheel' }).getByRole('button').click();
  await model.getByLabel('Tokens a go').fill('0');
  await expect(model.getByRole('alert')).toContainText('from 1 to');
  await model.getByLabel('Tokens a go').fill('3');
  await model.getByRole('button', { name: 'Start', exact: true }).click();
  await expect(model.getByText('Running', { exact: true })).toBeVisible();
  await model.getByRole('button', { name: 'New overlay address' }).click();
  await model.goto(await model.getByLabel('Add this address to OBS').inputValue());

  const viewer = await openAs('night_heron', PHONE);
  await viewer.goto('/games');
  await viewer.getByRole('link', { name: /Spin the wheel/ }).click();
  await viewer
    .getByRole('group', { name: 'Room apps' })
    .getByRole('button', { name: 'Spin the wheel' })
    .click();
  const panel = viewer.getByRole('region', { name: 'Spin the wheel' });
  await expect(panel).toContainText('50%');
  await panel.getByRole('button', { name: /Spin the wheel/ }).click();
  await viewer
    .getByRole('dialog')
    .getByRole('button', { name: /3 tokens/ })
    .click();
  await expect(model.getByText('night_heron tipped 3')).toBeVisible();
  await expect(panel.getByRole('status')).toContainText('night_heron won A ');
  await expectAccessible(viewer);
});

// The two that only a house can run are in houses.spec.ts.
test('every app has a panel that can be read', { tag: '@full' }, async ({ openAs, site }) => {
  const model = await site.client('demo_live');
  const viewer = await openAs('night_heron', { colorScheme: 'dark' });
  await viewer.goto('/demo_live');
  const strip = viewer.getByRole('group', { name: 'Room apps' });
  const { names } = JSON.parse(readFileSync('views/locales/en/apps.json', 'utf8'));
  for (const { id, slug, example } of APPS.filter(
    ({ needs }) => !needs || needs.includes('vibrate'),
  )) {
    await model.call(appRoutes.start, { params: { id }, body: { settings: example } });
    await strip.getByRole('button', { name: names[slug], expanded: false }).first().click();
    await expect(strip.getByRole('region', { name: names[slug] })).toContainText(/\d/);
  }
  await expectAccessible(viewer);
});
