import { roomModerationRoutes } from '#protocol/moderation/room-routes.ts';
import { roomEvents, roomRequests } from '#protocol/room/events.ts';
import { joinRoom } from '#server/testing/socket.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

const press = (place, name) => place.getByRole('button', { name, exact: true }).click();
const chatOf = (page) => page.getByRole('log', { name: 'Chat messages' });

test('a troll is reported, banned and suspended, and appeals', async ({
  site,
  openAs,
  newMember,
}) => {
  const troll = await newMember();
  const { username } = troll;
  const socket = await joinRoom(site, troll, 'demo_model2');
  for (let line = 1; line <= 30; line++)
    socket.send(roomRequests.message, { message: `Nonsense ${line}` });
  await socket.next(roomEvents.message, ({ message }) => message === 'Nonsense 30');
  const [viewer, trolling, staff] = [
    await openAs(await newMember(), { ...PHONE, colorScheme: 'dark' }),
    await openAs(troll),
    await openAs('demo_mod'),
  ];
  await Promise.all([viewer, trolling, staff].map((page) => page.goto('/demo_model2')));
  await expect(chatOf(viewer).getByText('Nonsense')).toHaveCount(30);

  await chatOf(viewer).getByRole('button', { name: username }).last().click();
  await press(viewer, 'Report this message');
  await viewer.getByLabel('Harassment, hate or threats').check();
  await expectAccessible(viewer);
  await press(viewer, 'Send report');
  await press(viewer, 'Done');

  await chatOf(staff).getByRole('button', { name: username }).last().click();
  await staff.getByLabel('Note', { exact: true }).fill('Was warned twice');
  await press(staff, 'Add');
  await expect(staff.getByRole('listitem').getByText('Was warned twice')).toBeVisible();
  await press(staff, 'Ban');
  await expect(chatOf(staff)).toContainText(`${username} was banned.`);
  await expect(chatOf(viewer)).toContainText('A user was banned.');
  await expect(chatOf(viewer).getByText('Nonsense')).toHaveCount(0);
  await expect(trolling.getByText('You are banned from the room of').first()).toBeVisible();
  await expect(trolling).toHaveURL('/');

  await staff.goto('/admin/cases');
  await expect(staff.getByRole('row', { name: username })).toBeVisible();
  await staff.getByRole('row', { name: username }).getByRole('link').click();
  await expect(staff.getByRole('region', { name: 'Evidence' })).toContainText('Nonsense 30');
  await expectAccessible(staff);
  await press(staff, 'Remove or suspend');
  await staff.getByLabel('Suspend the account').selectOption('7');
  await staff.getByLabel('Explanation').fill('Flooding a room.');
  await press(staff, 'Confirm');

  await expect(trolling.getByRole('heading', { level: 1 })).toContainText(
    'Your account has been suspended until',
  );
  await expect(trolling.getByText('Flooding a room.')).toBeVisible();
  await press(trolling, 'Appeal');
  await trolling.getByLabel('Why is the decision wrong?').fill('It was my cat.');
  await press(trolling, 'Send appeal');
  await expect(trolling.getByText('Appealed')).toBeVisible();

  await staff.reload();
  await press(staff, 'Grant the appeal');
  await staff.getByLabel('Explanation').fill('Cats happen.');
  await press(staff, 'Confirm');
  await expect(staff.getByText('Appeal granted')).toBeVisible();
  await trolling.goto('/demo_model2');
  await expect(trolling.getByText('You are banned from the room of').first()).toBeVisible();
});

test(
  'a guest asks for a takedown, and follows it by its receipt',
  { tag: '@full' },
  async ({ site, openAs }) => {
    const guest = await openAs(undefined, PHONE);
    await guest.goto('/legal/takedown');
    await guest.getByLabel('Someone is shown without their consent').check();
    await guest.getByLabel('Where is it?').fill(`${site.url}/demo_live`);
    await guest.getByLabel('What does it show').fill('I am in the background.');
    await guest.getByLabel('I am the person shown').check();
    await guest.getByLabel('Full name').fill('Dana Example');
    await guest.getByLabel('E-mail address').fill('dana@example.com');
    await guest.getByLabel('I believe in good faith').check();
    await guest.getByLabel('Signature').fill('Dana Example');
    await expectAccessible(guest);
    await press(guest, 'Send request');
    await expect(guest.getByText('In review')).toBeVisible();

    const admin = await openAs('demo_admin', { colorScheme: 'dark' });
    await admin.goto('/admin/live');
    await expect(admin.getByRole('link', { name: 'Reported: case' })).toBeVisible();
    await expectAccessible(admin);
    await admin.getByRole('link', { name: 'Reported: case' }).click();
    await press(admin, 'Show the file');
    await expect(admin.getByAltText('The reported picture')).toHaveJSProperty('naturalWidth', 320);
    await press(admin.getByRole('main'), 'Dismiss');
    await admin.getByLabel('Note for staff').fill('It is a test pattern.');
    await press(admin, 'Confirm');
    await expect(admin.getByText('Dismissed the case')).toBeVisible();
    await guest.reload();
    await expect(guest.getByText('No breach found')).toBeVisible();

    await admin.goto('/admin/cases?tab=month');
    await expect(admin.getByRole('row', { name: 'No consent' })).toBeVisible();
    await admin.goto('/admin/users');
    await admin.getByLabel('Username or e-mail address').fill('demo_broke');
    await press(admin.getByRole('main'), 'Search');
    await admin.getByRole('link', { name: 'demo_broke' }).click();
    const flag = admin.getByRole('switch', { name: 'Remote logging' });
    for (const checked of [true, false]) {
      const saved = admin.waitForResponse('**/grants');
      await flag.click();
      await saved;
      await admin.reload();
      await expect(flag).toBeChecked({ checked });
    }
    await expectAccessible(admin);
    await admin.getByRole('main').getByRole('link', { name: 'Audit log' }).last().click();
    await expect(admin.getByText('user.flags.take')).toBeVisible();
  },
);

test(
  'a model keeps a ban list, and stops a broadcast with one press',
  { tag: '@full' },
  async ({ site, openAs, newMember }) => {
    const { username } = await newMember();
    const model = await openAs('demo_model');
    await model.goto('/creator/moderation');
    await model.getByLabel('Username').fill(username);
    await model.getByLabel('Action').selectOption('banned');
    await press(model, 'Apply');
    await expect(model.getByRole('button', { name: 'Lift ban' })).toBeVisible();
    await expectAccessible(model);
    await press(model, 'Lift ban');
    await expect(model.getByText('Nobody is listed')).toBeVisible();
    const own = { params: { username: 'demo_model' } };
    expect(
      (await (await site.client('demo_model')).call(roomModerationRoutes.marks, own)).marks,
    ).toEqual([]);

    await model.goto('/broadcast');
    await press(model, 'Go live');
    await expect(model.getByRole('button', { name: 'Emergency stop' })).toBeVisible({
      timeout: 30_000,
    });
    await press(model, 'Emergency stop');
    await expect(model.getByRole('button', { name: 'Go live' })).toBeVisible();
  },
);
