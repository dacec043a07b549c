import { demoRoutes } from '#protocol/demo/routes.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });

test(
  'a member chats with support, live both ways',
  { tag: '@full' },
  async ({ openAs, newMember }) => {
    const [member, staff] = [await openAs(await newMember(), PHONE), await openAs('demo_mod')];
    await staff.goto('/admin/support');
    await member.goto('/support');
    await member.getByLabel('Write a message').fill('<b>Where</b> are my tokens?');
    await expectAccessible(member);
    await member.getByLabel('Write a message').press('Enter');

    const request = staff.getByRole('link', { name: '<b>Where</b> are my tokens?' });
    await expect(request).toBeVisible();
    await request.click();
    await staff.getByLabel('Write a message').fill('They are on their way.');
    await button(staff, 'Send').click();
    await expect(member.getByRole('log')).toContainText('They are on their way.');
    await button(member, 'Mark as solved').click();
    await expect(staff.getByText('Solved', { exact: true })).toBeVisible();
    await member.reload();
    await expect(member.getByText('Solved', { exact: true })).toBeVisible();
    for (const page of [member, staff]) await expectAccessible(page);
  },
);

test('a guest sends a request', { tag: '@full' }, async ({ openAs }) => {
  const page = await openAs();
  await page.goto('/');
  await page.getByRole('contentinfo').getByRole('link', { name: 'Support' }).click();
  await page.getByLabel('Your e-mail address').fill('guest@example.com');
  await page.getByLabel('Subject').fill('I cannot log in');
  await page.getByLabel('What happened?').fill('My password is gone.');
  await button(page, 'Send the request').click();
  await expect(page.getByRole('log')).toContainText('My password is gone.');
});

test(
  'a member subscribes, is mailed, and leaves by the link',
  { tag: '@full' },
  async ({ site, openAs }) => {
    const [member, admin] = [await openAs('demo_member2'), await openAs('demo_admin')];
    await member.goto('/email/subscription');
    const saved = member.waitForResponse(
      (answer) => answer.request().method() === 'POST' && answer.url().includes('/email/'),
    );
    await member.getByRole('switch', { name: 'News' }).check();
    await saved;
    await expectAccessible(member);

    await admin.goto('/admin/mailings');
    await admin.getByLabel('Subject').fill('This week');
    await admin.getByLabel('Text').fill('Ghost stories on Friday.');
    await button(admin, 'Send to the list').click();
    await button(admin.getByRole('dialog'), 'Send to the list').click();
    await expect(admin.getByRole('row', { name: 'This week' })).toBeVisible();
    await expectAccessible(admin);

    const client = await site.client();
    const mail = async () =>
      (await client.call(demoRoutes.mail, {})).mails.find(({ subject }) => subject === 'This week');
    await expect.poll(mail).toBeDefined();
    const stranger = await openAs();
    await stranger.goto(/http\S+/.exec((await mail()).text)[0]);
    await expect(stranger.getByRole('heading', { name: 'You are unsubscribed' })).toBeVisible();
    await member.reload();
    await expect(member.getByRole('switch', { name: 'News' })).not.toBeChecked();
  },
);
