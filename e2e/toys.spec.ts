import { controlApp } from '#protocol/apps/catalogue/control-app.ts';
import { lovense } from '#protocol/apps/catalogue/lovense.ts';
import { motorbunny } from '#protocol/apps/catalogue/motorbunny.ts';
import { appRoutes } from '#protocol/apps/routes.ts';
import { demoRoutes } from '#protocol/demo/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { toyRoutes } from '#protocol/toys/routes.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

const button = (within, name) => within.getByRole('button', { name });
const start = (model, { id, example }, change = {}) =>
  model.call(appRoutes.start, { params: { id }, body: { settings: { ...example, ...change } } });

async function connect(desk, device) {
  await desk.goto('/broadcast');
  const bar = desk.getByRole('region', { name: 'Your device' });
  await button(bar, 'Connect').click();
  await desk.getByRole('dialog').getByRole('combobox').selectOption(device);
  await button(desk.getByRole('dialog'), 'Connect').click();
  return bar;
}

test.afterEach(async ({ site }) => {
  const model = await site.client('demo_live');
  for (const { id } of [lovense, motorbunny, controlApp])
    await model.call(appRoutes.stop, { params: { id } });
});

test('a tip and a viewer’s turn run a Lovense toy within its limit, until the model stops it', async ({
  openAs,
  site,
}) => {
  const model = await site.client('demo_live');
  for (const app of [lovense, controlApp]) await start(model, app);
  const desk = await openAs('demo_live');
  let lastAction;
  desk.on('requestfinished', (request) => {
    if (request.url().endsWith('/command'))
      lastAction = request.postDataJSON()?.action ?? lastAction;
  });
  const bar = await connect(desk, 'Lovense Remote');
  await desk.getByLabel('Highest strength').fill('80');
  await button(desk.getByRole('dialog'), 'Save').click();
  await expect(bar).toContainText('lush · Battery 80%');

  const viewer = await openAs('night_heron', PHONE);
  await viewer.goto('/demo_live');
  await button(viewer, 'Take control').waitFor();
  const tipper = await site.client('velvet_fox');
  await tipper.call(tipRoutes.send, { params: { recipient: 'demo_live' }, body: { amount: 1 } });
  await expect.poll(() => lastAction, { intervals: [50] }).toBe('Vibrate:4');

  await button(viewer, 'Take control').click();
  await button(viewer.getByRole('dialog'), /Take control|Join the queue/).click();
  await viewer.getByRole('switch', { name: 'Cruise control' }).check();
  await viewer.getByRole('slider', { name: 'Strength' }).press('End');
  await expect.poll(() => lastAction).toBe('Vibrate:16');
  await expect(bar).toContainText('Steady at 80% for night_heron');
  await expectAccessible(viewer);

  await button(bar, 'Stop the toy').click();
  await expect.poll(() => lastAction).toBe('Stop');
  await expect(viewer.getByText(/The model stopped the toy.* Returned: \d+/).first()).toBeVisible();
  await expect(viewer.getByRole('region', { name: 'Toy', exact: true })).toBeHidden();
});

test(
  'a ride drives both motors through Intiface, and a dropped toy or socket stops it',
  { tag: '@full' },
  async ({ openAs, site }) => {
    const model = await site.client('demo_live');
    await model.call(toyRoutes.setLimits, { body: { maxStrength: 100, maxSeconds: 300 } });
    await start(model, motorbunny, {
      rides: [{ label: 'Carousel', tokens: 5, strength: 40, rotation: 80, seconds: 300 }],
    });
    await start(model, controlApp, { isInPublic: false });
    const desk = await openAs('demo_live', { ...PHONE, colorScheme: 'dark' });
    let commands = [];
    desk.on('websocket', (socket) =>
      socket.on(
        'framesent',
        ({ payload }) => /OutputCmd|StopCmd/.test(`${payload}`) && commands.push(payload),
      ),
    );
    const bar = await connect(desk, 'Intiface Central');
    await expect(bar).toContainText('Stand-in saddle');

    const viewer = await openAs('night_heron', { colorScheme: 'dark' });
    await viewer.goto('/demo_live');
    await button(viewer, 'Take control').click();
    await expect(viewer.getByRole('dialog')).toContainText('available in private');
    await button(viewer, 'Cancel').click();
    await button(viewer, 'Motorbunny').click();
    await button(viewer, /Carousel/).click();
    await button(viewer.getByRole('dialog'), /5 tokens/).click();
    await expect
      .poll(() => commands.join())
      .toMatch(/"Vibrate":\{"Value":8\}.*"Rotate":\{"Value":16\}/);
    await expectAccessible(desk);

    await model.call(demoRoutes.dropSockets, { body: { seconds: 0 } });
    await expect.poll(() => commands.at(-1)).toContain('StopCmd');
    await expect(bar).toContainText('Ready');
    commands = [];

    const answer = (answer) =>
      model.call(demoRoutes.chooseAnswer, { body: { name: 'intiface', answer } });
    await answer('toy disconnected');
    await expect(bar.getByRole('alert')).toContainText('The device dropped');
    await expect(viewer.getByText('this app is resting')).toBeVisible();
    expect(commands.join()).not.toContain('OutputCmd');
    await answer('connected');
  },
);
