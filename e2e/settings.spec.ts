import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { accountRoutes } from '#protocol/account/routes.ts';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { startSignInStandIns } from '#server/demo/stand-ins/sign-in.ts';
import { startTestSite } from '#server/testing/site.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';
import { playerOf } from './support/video.ts';

const button = (scope, name: string) => scope.getByRole('button', { name, exact: true });
const field = (scope, name: string) => scope.getByLabel(name, { exact: true });
const floating = (page: Page) => page.getByRole('complementary', { name: 'Floating player' });

async function confirm(page: Page, action: string, password = DEMO_PASSWORD) {
  await field(page, 'Your password').fill(password);
  await button(page.getByRole('dialog'), action).click();
}

async function finishSignUp(page: Page, username: string) {
  await field(page, 'Username').fill(username);
  await field(page, 'Password').fill(DEMO_PASSWORD);
  for (const [name, value] of Object.entries({ Year: '1990', Month: '3', Day: '1' }))
    await field(page, name).selectOption({ value });
  await button(page, 'Create account').click();
}

test('a member downloads their data, asks for deletion and changes their mind', async ({
  openAs,
  newMember,
}) => {
  const member = await newMember();
  const page = await openAs(member, PHONE);
  await page.goto('/account/data');
  await button(page, 'Download').click();
  await confirm(page, 'Download', 'a guess');
  await expect(page.getByText('That is not your password.')).toBeVisible();
  const download = page.waitForEvent('download');
  await confirm(page, 'Download');
  const files = unzipSync(await readFile(await (await download).path()));
  expect(JSON.parse(strFromU8(files['users.json']))).toMatchObject([{ username: member.username }]);

  await button(page, 'Delete my account').click();
  await confirm(page, 'Delete my account');
  await expect(page.getByText(/Your account will be deleted on/)).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Keep my account').click();
  await expect(button(page, 'Delete my account')).toBeVisible();
});

test('settings are saved, follow a change made elsewhere, and shape the chat @full', async ({
  openAs,
  newMember,
}) => {
  const [member, other] = [await newMember(), await newMember()];
  const page = await openAs(member, { colorScheme: 'dark' });
  await page.goto('/account/settings');
  await field(page, 'Display name').fill('<i>Ada</i>');
  await button(page, 'Save profile').click();
  await expect(page.getByText('Your profile is saved.')).toBeVisible();
  await field(page, 'Text size').selectOption('Huge');
  await field(page, 'Font').selectOption('Georgia');
  await field(page, 'Blue').check();
  await expect
    .poll(() => member.identity())
    .toMatchObject({
      user: { display_name: '<i>Ada</i>' },
      settings: { font_size: '18px', text_color: '#2563eb' },
    });
  await member.call(accountRoutes.saveSettings, { body: { invisible_mode_level: '2' } });
  await expect(field(page, 'Invisible mode')).toHaveValue('2');

  await button(page, 'Link an account').click();
  await field(page, 'Its username or e-mail').fill(other.username);
  await field(page, 'Its password').fill(DEMO_PASSWORD);
  await button(page, 'Link').click();
  await expect(page.getByRole('listitem').filter({ hasText: other.username })).toBeVisible();
  await expectAccessible(page);

  await page.goto('/demo_live');
  await page.getByRole('textbox').fill('in blue');
  await page.keyboard.press('Enter');
  const line = page.getByRole('log').getByText('in blue');
  await expect(line).toHaveCSS('font-family', 'Georgia, sans-serif');
  await expect(line).toHaveCSS('font-size', /^22\.9/);
  await expect(line).toHaveCSS('color', /^oklch\(0\.78 /);
});

test('a public show floats over the lists until it is closed or switched off @full', async ({
  openAs,
  newMember,
}) => {
  const member = await newMember();
  const page = await openAs(member);
  const leave = async () => {
    await expect(playerOf(page)).toBeVisible();
    await expect(floating(page)).toBeHidden();
    await page.getByRole('banner').getByRole('link').first().click();
    await expect(playerOf(page)).toBeHidden();
  };
  const frames = () =>
    floating(page)
      .locator('video')
      .evaluateAll((all: HTMLVideoElement[]) =>
        Math.max(...all.map((one) => one.getVideoPlaybackQuality().totalVideoFrames)),
      );

  await page.goto('/demo_live');
  await leave();
  await expect.poll(frames, { timeout: 60_000 }).toBeGreaterThan(15);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Back to demo_live' }).click();
  await leave();
  await button(page, 'Close the player').click();
  await expect(floating(page)).toBeHidden();

  await page.goBack();
  await leave();
  await expect(floating(page)).toBeVisible();
  await member.call(accountRoutes.saveSettings, { body: { video_player_floating_enabled: 'NO' } });
  await expect(floating(page)).toBeHidden();
});

test('a guest joins with Google, adds Facebook and logs in with that @full', async ({ openAs }) => {
  const page = await openAs();
  await page.goto('/login?return=/account/security');
  await button(page, 'Google').click();
  await button(page, 'Continue').click();
  await expect(field(page, 'E-mail')).toHaveValue('tester@example.com');
  await expectAccessible(page);
  await finishSignUp(page, 'from_google');
  await button(page, 'Connect Facebook').click();
  await confirm(page, 'Go to Facebook');
  await button(page, 'Continue').click();
  await expect(button(page, 'Disconnect Facebook')).toBeVisible();

  await button(page, 'Change address').click();
  await field(page, 'New address').fill('moved@example.com');
  await confirm(page, 'Send the link');
  await expect(page.getByText(/sent to moved@example.com/)).toBeVisible();

  const phone = await openAs(undefined, PHONE);
  await phone.goto('/login');
  await button(phone, 'Facebook').click();
  await button(phone, 'Cancel').click();
  await expect(phone.getByText('The login was cancelled')).toBeVisible();
  await phone.getByRole('link', { name: 'Go back' }).click();
  await button(phone, 'Facebook').click();
  await button(phone, 'Continue').click();
  await button(phone, 'Account menu').click();
  await expect(phone.getByText('@from_google')).toBeVisible();
});

test('reCAPTCHA loads only when the form is sent, and lets a person through @full', async ({
  page,
}) => {
  const standIns = await startSignInStandIns();
  const guarded = await startTestSite({ env: standIns.captchaEnv });
  const captcha = standIns.providers.find(({ name }) => name === 'recaptcha');
  const outside = [];
  page.on(
    'request',
    (request) =>
      /^http/.test(request.url()) &&
      !request.url().startsWith(guarded.url) &&
      outside.push(request.url()),
  );
  try {
    await page.goto(`${guarded.url}/register`);
    await field(page, 'E-mail').fill('person@example.com');
    expect(outside).toEqual([]);
    captcha.setAnswer('robot');
    await finishSignUp(page, 'person');
    await expect(page.getByText('We could not confirm that you are a person.')).toBeVisible();
    captcha.setAnswer('human');
    await button(page, 'Create account').click();
    await expect(page.getByText('Welcome, person!')).toBeVisible();
  } finally {
    await Promise.all([guarded.stop(), standIns.close()]);
  }
});
