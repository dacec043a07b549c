import { afterAll, beforeAll, expect, test } from 'vitest';
import { mailingRoutes } from '#protocol/mailings/routes.ts';
import { startMailCatcher } from '#server/demo/mail-catcher.ts';
import { DAY } from '#server/platform/clock.ts';
import { startTestSite } from '#server/testing/site.ts';

let site, catcher, admin;
beforeAll(async () => {
  catcher = await startMailCatcher();
  site = await startTestSite({ env: { FOOTLIGHT_SMTP_URL: catcher.smtpUrl } });
  admin = await site.member({ roles: ['ADMIN'] });
});
afterAll(async () => {
  await site.stop();
  await catcher.close();
});

const draft = (list) => ({ list, subject: `About ${list}`, text: 'Hello.', link: '/tags' });
const send = (list, idempotencyKey?) =>
  admin.call(mailingRoutes.send, { body: draft(list), idempotencyKey });
const latest = async () => (await admin.call(mailingRoutes.list, {})).mailings[0];
async function subscriber(list, fields = {}) {
  const member = await site.member(fields);
  await member.call(mailingRoutes.choose, { body: { list, is_subscribed: true } });
  return member;
}
async function delivered(list) {
  for (let turn = 0; turn < 3; turn++) await site.advance(0);
  return catcher.mails.filter(({ subject }) => subject === `About ${list}`);
}

test('a mailing reaches its confirmed subscribers once, who can follow it and leave', async () => {
  await expect(send('news')).rejects.toMatchObject({ code: 'mailing_list_empty' });
  const reader = await subscriber('news');
  await reader.call(mailingRoutes.choose, { body: { list: 'models', is_subscribed: true } });
  await subscriber('news', { email_confirmed: false });
  await subscriber('models');
  await send('news', 'once');
  await send('news', 'once');
  const mails = await delivered('news');
  expect(mails.map(({ to }) => to)).toEqual([reader.user.email]);
  expect(await latest()).toMatchObject({ state: 'sent', recipients: 1 });

  const [follow, leave] = mails[0].text.match(/http\S+/g);
  const daysAgo = async () => (await reader.identity()).user.emailLastClickDaysAgo;
  expect(await daysAgo()).toBeNull();
  const followed = await fetch(follow, { redirect: 'manual' });
  expect(followed.headers.get('location')).toBe(`${site.url}/tags`);
  await site.advance(3 * DAY);
  expect(await daysAgo()).toBe(3);

  const token = new URL(leave).searchParams.get('leave');
  const post = (token) =>
    fetch(`${site.url}/api/v1/email/leave?token=${token}`, {
      method: 'POST',
      body: new URLSearchParams({ 'List-Unsubscribe': 'One-Click' }),
    });
  expect([(await post(`${token}x`)).status, (await post(token)).status]).toEqual([400, 200]);
  expect((await reader.call(mailingRoutes.subscriptions, {})).lists).toEqual(['models']);
});

test('a mailing waits while the mail queue is long, and can be stopped', async () => {
  const { db, clock } = site.platform;
  const held = { recipient: 'a@example.com', subject: '', body: '', due_at: clock.date(DAY) };
  await db.root.insertInto('mail_queue').values(Array(50).fill(held)).execute();
  await subscriber('offers');
  await send('offers');
  expect(await delivered('offers')).toEqual([]);
  await admin.call(mailingRoutes.stop, { params: await latest() });
  await db.root.deleteFrom('mail_queue').execute();
  expect(await delivered('offers')).toEqual([]);
  expect(await latest()).toMatchObject({ state: 'stopped', recipients: 0 });
});
