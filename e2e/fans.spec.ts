import { demoRoutes } from '#protocol/demo/routes.ts';
import { inboxRoutes } from '#protocol/inbox/routes.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';

test('a model opens a fan club, and a member joins, reads, writes from the room and cancels', async ({
  openAs,
}) => {
  const model = await openAs('demo_model2');
  await model.goto('/creator/fanclub');
  await model.getByRole('switch', { name: 'Open to fans' }).check();
  await model.getByLabel('Supporter, tokens a month').fill('5');
  await model.getByRole('button', { name: 'Save' }).click();
  await expect(model.getByText('Your fan club is saved.')).toBeVisible();
  await model.getByRole('tab', { name: 'Posts' }).click();
  await model.getByLabel('New post').fill('<i>Only</i> for fans');
  await model.getByRole('button', { name: 'Post', exact: true }).click();
  await expect(model.getByRole('article')).toHaveCount(1);
  await model.goto('/inbox');

  const fan = await openAs('night_heron', { ...PHONE, colorScheme: 'dark' });
  await fan.goto('/demo_model2');
  await fan.getByRole('link', { name: 'Fan club' }).click();
  await expect(fan.getByRole('article')).toContainText('For the Supporter level and above');
  await fan.getByRole('button', { name: 'Join as Supporter' }).click();
  await fan.getByLabel('Take 5 tokens from my balance each month').check();
  await expectAccessible(fan);
  await fan.getByRole('button', { name: 'Pay 5 tokens' }).click();
  await expect(fan.getByRole('article')).toContainText('<i>Only</i> for fans');
  await fan.getByRole('button', { name: 'Cancel renewal' }).click();
  await expect(fan.getByText('You will not be charged again.')).toBeVisible();

  await fan.getByRole('link', { name: 'Go to the room' }).click();
  await fan.getByRole('button', { name: 'Message', exact: true }).click();
  await fan.getByRole('textbox', { name: 'Private message' }).fill('Hello <b>there</b>');
  await fan.keyboard.press('Enter');
  await model.getByRole('link', { name: /night_heron.*Hello <b>there<\/b>/ }).click();
  await model.getByRole('textbox', { name: 'Private message' }).fill('Welcome in');
  await model.keyboard.press('Enter');
  await expect(fan.getByRole('log', { name: /Messages with/ })).toContainText('Welcome in');
  await expectAccessible(model);

  await model.getByRole('tab', { name: 'Updates' }).click();
  await expect(model.getByText('You have a new supporter in your fan club.')).toBeVisible();
  await expect(model.getByRole('link', { name: 'Inbox', exact: true })).toBeVisible();
  await model.goto('/demo_live/fanclub');
  await model.getByRole('article').first().waitFor();
});

test(
  'a member sets up text messages and push, and unsubscribes by the link',
  { tag: '@full' },
  async ({ openAs, newMember, site }) => {
    const member = await newMember();
    const page = await openAs(member);
    const mailbox = async (subject) =>
      (await member.call(demoRoutes.mail, {})).mails.find((mail) => mail.subject === subject)?.text;
    await page.goto('/account/notifications');
    await page.getByRole('button', { name: 'push stand-in' }).click();
    await page.getByLabel('Telephone number').fill('+44 7700 900123');
    await page.getByRole('button', { name: 'Send a code' }).click();
    await expect.poll(() => mailbox('Text message')).toMatch(/code/);
    await page
      .getByLabel('The code that we sent')
      .fill(/\d+/.exec(await mailbox('Text message'))[0]);
    await page.getByRole('button', { name: 'Confirm', exact: true }).click();
    await expect(page.getByText('They go to +447700900123.')).toBeVisible();
    const box = page.getByLabel('Text message: Messages and friend requests');
    await box.check();
    await expectAccessible(page);

    const sender = await site.client('demo_member2');
    await sender.call(inboxRoutes.send, {
      params: { username: member.username },
      body: { message: 'Hi' },
    });
    await expect(page.getByRole('link', { name: 'Inbox, 1 unread' })).toBeVisible();
    await expect.poll(() => mailbox('Push')).toContain('You have a new message');
    await expect.poll(() => mailbox('Text message')).toContain('To stop these');
    await page.goto(/\/email\/\S+/.exec(await mailbox('Text message'))[0]);
    await page.getByRole('link', { name: 'Notification settings' }).click();
    await expect(box).not.toBeChecked();
  },
);

test(
  'following a model asks the browser for push',
  { tag: '@full' },
  async ({ openAs, newMember }) => {
    const page = await openAs(await newMember());
    let prompts = 0;
    await page.exposeFunction('askPermission', () => {
      prompts++;
      return 'denied';
    });
    await page.addInitScript(`
    Object.defineProperty(Notification, 'permission', { value: 'default' });
    Notification.requestPermission = () => askPermission();`);
    await page.goto('/demo_model2');
    const follow = page.getByRole('button', { name: 'Follow', exact: true });
    await expect(follow).toBeVisible();
    expect(prompts).toBe(0);
    await follow.click();
    await expect.poll(() => prompts).toBe(1);
    await page.getByRole('button', { name: 'Following', exact: true }).click();
    await expect(follow).toBeVisible();
  },
);
