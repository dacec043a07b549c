import { accountRoutes } from '#protocol/account/routes.ts';
import { roomEvents, roomRequests } from '#protocol/room/events.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { startObs } from '#server/testing/obs.ts';
import { joinRoom } from '#server/testing/socket.ts';
import { expect, expectAccessible, PHONE, testLeavingTraces } from './support/fixtures.ts';
import { playerOf } from './support/video.ts';

/** An offline room: its chat works, and no video has to be decoded. */
const ROOM = 'demo_model';

const test = testLeavingTraces.extend({
  /** Another member in the room, without a browser. */
  async neighbour({ site }, use) {
    const client = await site.client('demo_member2');
    const socket = await joinRoom(site, client, ROOM);
    await use({
      async say(message) {
        socket.send(roomRequests.message, { message, client_id: crypto.randomUUID() });
        await socket.next(roomEvents.accepted);
      },
      tip: (amount, comment) =>
        client.call(tipRoutes.send, { params: { recipient: ROOM }, body: { amount, comment } }),
    });
    await socket.close();
  },
  async enter({ openAs }, use) {
    await use(async (who, options, room = ROOM) => {
      const page = await openAs(who, options);
      await page.goto(`/${room}`);
      return page;
    });
  },
});

const box = (page) => page.getByRole('textbox', { name: 'Chat message' });
const rows = (page) => page.getByRole('log').locator('p');
const button = (page, name) => page.getByRole('button', { name, exact: true });

async function say(page, text) {
  await box(page).fill(text);
  await box(page).press('Enter');
}

test('lines, tips and subjects reach everyone as plain text, and a latecomer gets the history', async ({
  enter,
  neighbour,
  site,
}) => {
  const markup = `<img src=x> <b>L'été</b> &amp; {{name}}`;
  const said = (reader) => rows(reader).filter({ hasText: /été|debug-trace/ });
  const page = await enter('demo_member');
  await say(page, markup);
  await expect(rows(page).last()).toHaveText(`demo_member ${markup}`);
  await expect(box(page)).toHaveValue('');

  await neighbour.say('debug-trace from a robot');
  await neighbour.tip(25, markup);
  const expected = [`demo_member ${markup}`, `demo_member2 tipped 25 tokens ${markup}`];
  await expect(said(page)).toHaveText(expected);

  const model = await site.client(ROOM);
  await model.call(roomRoutes.setSubject, { body: { subject: markup } });
  await expect(rows(page).last()).toHaveText(`New subject: ${markup}`);
  await expect(page.getByTitle(markup)).toHaveText(markup);
  await expect(page.getByRole('log').locator('img, bdi *')).toHaveCount(0);
  await expectAccessible(page);

  const guest = await enter(undefined, { colorScheme: 'dark' });
  await expect(said(guest)).toHaveText(expected);
  await expectAccessible(guest);
  await button(guest, 'Sign up to chat').click();
  await expect(guest.getByRole('dialog').getByLabel('E-mail')).toBeVisible();
});

test('after a cut, what was missed appears once and in order, and nothing typed is lost', async ({
  enter,
  neighbour,
}) => {
  const page = await enter('demo_member');
  await say(page, 'cut: before');
  const since = rows(page).filter({ hasText: 'cut:' });
  await expect(since).toHaveCount(1);

  await page.context().setOffline(true);
  await expect(page.getByText('Your messages will be sent')).toBeVisible();
  await neighbour.say('cut: one');
  await neighbour.say('cut: two');
  await neighbour.tip(25, 'cut: bravo');
  await neighbour.say('cut: three');
  await say(page, 'cut: said in the dark');
  await box(page).fill('cut: still typing');
  await expect(page.getByRole('status', { name: 'Sending' })).toBeVisible();
  await expect(since).toHaveCount(1);

  await page.context().setOffline(false);
  await expect(page.getByText('Your messages will be sent')).toBeHidden();
  await box(page).press('Enter');
  await expect(since).toHaveText([
    'demo_member cut: before',
    'demo_member2 cut: one',
    'demo_member2 cut: two',
    'demo_member2 tipped 25 tokens cut: bravo',
    'demo_member2 cut: three',
    'demo_member cut: said in the dark',
    'demo_member cut: still typing',
  ]);
  await expect(page.getByRole('status', { name: 'Sending' })).toBeHidden();
});

test('the composer takes an emoji by keyboard, and says why it will not send @full', async ({
  enter,
  site,
}) => {
  const page = await enter('demo_broke');
  await box(page).fill('ab');
  await box(page).press('ArrowLeft');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(button(page, '😀')).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(box(page)).toBeFocused();
  await page.keyboard.type('!');
  await expect(box(page)).toHaveValue('a😍!b');

  await say(page, 'x'.repeat(502));
  await expect(page.getByRole('alert').filter({ hasText: '2 characters too many' })).toBeVisible();
  await box(page).fill('kept for later');

  const model = await site.client(ROOM);
  await model.call(accountRoutes.saveSettings, { body: { chat_allowed: 'tokens' } });
  await expect(page.getByText('Only members who have tokens can chat')).toBeVisible();
  await expect(box(page)).toBeHidden();
  await model.call(accountRoutes.saveSettings, { body: { chat_allowed: 'all' } });
  await expect(box(page)).toHaveValue('kept for later');
});

test('the chat follows new lines unless the reader has scrolled up, and keeps the latest 200 @full', async ({
  enter,
  neighbour,
}) => {
  for (let n = 1; n <= 198; n++) await neighbour.say(`line ${n}.`);
  const page = await enter('demo_member');
  for (let n = 199; n <= 205; n++) await neighbour.say(`line ${n}.`);
  await expect(page.getByText('line 205.')).toBeInViewport();
  await expect(rows(page)).toHaveCount(200);
  await expect(rows(page).first()).toContainText('line 6.');

  await page.getByText('line 100.').scrollIntoViewIfNeeded();
  await expect(button(page, 'Latest messages')).toBeVisible();
  await neighbour.say('while you read');
  await neighbour.say('and another');
  await expect(button(page, '2 new messages')).toBeVisible();
  await expect(page.getByText('line 100.')).toBeInViewport();
  await button(page, '2 new messages').click();
  await expect(page.getByText('and another')).toBeInViewport();
});

test('the user list is streamed only while it is shown, and its tab and order are remembered @full', async ({
  openAs,
  neighbour,
}) => {
  const page = await openAs('demo_broke');
  const asked = [];
  page.on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => asked.push(...(/userlist\.\w+/.exec(payload) ?? []))),
  );
  await page.goto(`/${ROOM}`);
  await neighbour.say('present');
  await say(page, 'me too');
  await expect(rows(page).last()).toContainText('me too');
  expect(asked).toEqual([]);

  const people = page.getByRole('list', { name: 'People in the room' }).getByRole('listitem');
  await page.getByRole('tab', { name: 'People' }).click();
  await expect(people).toHaveText([/demo_member2/, /demo_broke/]);
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'Chat' }).click();
  await expect.poll(() => asked).toEqual(['userlist.start', 'userlist.stop']);

  await page.getByRole('tab', { name: 'People' }).click();
  await Promise.all([page.waitForResponse(/settings/), button(page, 'Name').click()]);
  await page.reload();
  await expect(people).toHaveText([/demo_broke/, /demo_member2/]);
});

test('the stage follows the model from offline to live and back, without a reload', async ({
  enter,
  site,
}) => {
  const page = await enter('demo_member', {}, 'DEMO_MODEL2');
  await expect(page.getByText('Theo Banks is offline')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Watch Vivian Vale live' })).toBeVisible();

  const own = await enter('demo_model2', {}, 'demo_model2');
  await expect(own.getByRole('link', { name: 'Broadcast console' })).toHaveAttribute(
    'href',
    '/broadcast',
  );
  await expect(button(own, 'Send tip')).toBeHidden();
  await expect(page.getByText('Theo Banks is here')).toBeVisible();
  await own.close();

  const model = await site.client('demo_model2');
  const encoder = startObs((await model.call(broadcastRoutes.settings, {})).obs);
  await expect(playerOf(page)).toBeVisible({ timeout: 60_000 }).finally(encoder.crash);
  await expect(page.getByText('Theo Banks is reconnecting')).toBeVisible();
  await model.call(broadcastRoutes.stop, { body: {} });
  await expect(page.getByText('Theo Banks is offline')).toBeVisible();
  await expect(page.getByText(/^Last live/)).toBeVisible();
});

test('someone whose age is not verified gets a 4:3 notice, and no video, chat or tip', async ({
  enter,
}) => {
  const page = await enter('demo_unverified', {}, 'demo_live');
  await expect(page.getByText('This room is for verified adults')).toBeVisible();
  const { width, height } = await page.getByTestId('stage').boundingBox();
  expect(width / height).toBeCloseTo(4 / 3);
  await expect(
    playerOf(page).or(rows(page)).or(box(page)).or(button(page, 'Send tip')),
  ).toHaveCount(0);
  await expect(page.getByText('The chat is hidden')).toBeVisible();
  await page.getByRole('tab', { name: 'People' }).click();
  await expect(page.getByText('The list is hidden')).toBeVisible();
  await expectAccessible(page);
});

test('an unknown room suggests live ones, and a failed load can be tried again', async ({
  enter,
}) => {
  const page = await enter(undefined, {}, 'nobody_at_all');
  await expect(page.getByRole('heading', { name: 'There is no room by that name.' })).toBeVisible();
  await expectAccessible(page);

  await page.route('**/chat/react/**', (route) => route.abort(), { times: 1 });
  await page.getByRole('link', { name: 'Vivian Vale' }).click();
  await expect(page.getByText('Network Error')).toBeVisible();
  await button(page, 'Try again').click();
  await expect(page.getByRole('heading', { name: 'Vivian Vale', level: 1 })).toBeVisible();
});

test('on a phone the picture, the composer and the tip stay in view, with the keyboard too @full', async ({
  enter,
}) => {
  const page = await enter('demo_member', PHONE);
  const expectAllInView = async () => {
    for (const part of [page.getByTestId('stage'), box(page), button(page, 'Send tip')]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
  };
  await expectAllInView();
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'About' }).tap();
  await expect(page.getByRole('heading', { name: 'About Ruby Hart' })).toBeVisible();
  await expectAllInView();

  await box(page).tap();
  await page.setViewportSize({ width: 390, height: 480 });
  await say(page, 'from the sofa');
  await expect(page.getByRole('log').getByText('from the sofa')).toBeInViewport();
  await expectAllInView();
});
