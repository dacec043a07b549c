import { TOTP } from 'otpauth';
import { accountRoutes } from '#protocol/account/routes.ts';
import { DEMO_PASSWORD, demoRoutes } from '#protocol/demo/routes.ts';
import { expect, expectAccessible, PHONE, test } from './support/fixtures.ts';
import { addPictures, applyAsModel, approve, fillCardForm, sign } from './support/verification.ts';
import { expectMovingPicture } from './support/video.ts';

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

test('an unverified member fails at Yoti, passes, and is back in the room', async ({
  openAs,
  newMember,
}) => {
  const member = await newMember();
  await member.call(demoRoutes.forgetAge, {});
  const page = await openAs(member, PHONE);
  await page.goto('/demo_live');
  await press(page, 'Verify your age');
  await expect(page.getByRole('radio', { name: /^Credit card/ })).toBeChecked();
  await expectAccessible(page);

  for (const choice of ['Fail', 'Pass']) {
    if (choice === 'Pass')
      await expect(page.getByRole('heading', { name: 'We could not verify you' })).toBeVisible();
    await page.getByRole('radio', { name: /^ID check/ }).check();
    await press(page, 'Continue');
    await press(page, choice);
  }
  await expect(page).toHaveURL('/demo_live');
  await expectMovingPicture(page, 'webrtc');
});

test('a member applies, signs, is approved and gets a console', async ({ openAs, newMember }) => {
  const member = await newMember();
  const [page, staff] = [await openAs(member), await openAs('demo_mod')];
  await applyAsModel(page);
  await approve(staff, 'Waiting applications', member.username);
  await page.getByRole('link', { name: 'Open the console' }).click();
  await expect(page.getByRole('button', { name: 'Go live' })).toBeVisible();
});

test(
  'the card form names what is missing, keeps the card from us, and sells the offer',
  { tag: '@full' },
  async ({ openAs, newMember, site }) => {
    const member = await newMember();
    await member.call(demoRoutes.forgetAge, {});
    const page = await openAs(member, { ...PHONE, colorScheme: 'dark' });
    const sent = [];
    page.on(
      'request',
      (request) => request.url().startsWith(site.url) && sent.push(request.postData()),
    );
    await page.goto('/verify-age');
    await press(page, 'Continue');
    await press(page, 'Verify for free');
    await expect(page.getByText('Credit card number is required')).toBeVisible();
    await expect(page.getByLabel('Card number')).toBeFocused();
    await expectAccessible(page);

    await fillCardForm(page.getByRole('main'), '4000 0000 0000 0002');
    await press(page, 'Verify for free');
    await expect(page.locator('[data-toasts]')).toContainText('Verification failed');
    await press(page, 'Try again');
    await press(page, 'Continue');
    await fillCardForm(page.getByRole('main'));
    await page.getByRole('radio', { name: 'Verify and get 300 tokens for $10.99' }).check();
    await press(page, 'Pay and verify');
    await expect(page.getByText('There is nothing more to do.')).toBeVisible();
    expect((await member.identity()).tokens).toBeGreaterThanOrEqual(300);
    expect(sent.join()).toContain('"first6":"411111"');
    expect(sent.join()).not.toMatch(/4111 ?1111|"737"/);
  },
);

test(
  'support reviews an ID while the member waits',
  { tag: '@full' },
  async ({ openAs, newMember }) => {
    const member = await newMember();
    await member.call(demoRoutes.forgetAge, {});
    const [page, staff] = [
      await openAs(member),
      await openAs('demo_admin', { colorScheme: 'dark' }),
    ];
    await page.goto('/verify-age?flow=idverification');
    await press(page, 'Continue');
    await addPictures(page.getByRole('main'));
    await press(page, 'Send for review');
    await expect(page.getByText('We are verifying your information.')).toBeVisible();
    await approve(staff, 'Waiting age checks', member.username);
    await expect(page.getByText('There is nothing more to do.')).toBeVisible();

    await staff.getByLabel('Any name, title or URL').fill('alex specimen');
    await staff.keyboard.press('Enter');
    const found = staff.getByRole('region', { name: 'Records found' });
    await expect(found.getByRole('row')).toHaveCount(2);
    await expectAccessible(staff);
    const [download] = await Promise.all([
      staff.waitForEvent('download'),
      found.getByRole('link', { name: 'Export' }).click(),
    ]);
    expect(download.suggestedFilename()).toMatch(/^performer-\d+\.zip$/);

    await staff.goto('/admin/age-rules');
    await press(staff, 'Add a rule');
    await staff.getByLabel('Place', { exact: true }).selectOption('Norway');
    await staff.getByLabel('Rule', { exact: true }).selectOption('Block');
    await press(staff, 'Save');
    await expect(staff.getByRole('row', { name: /Norway/ })).toContainText('Block');
    await expectAccessible(staff);
    await press(staff, 'Edit the rule for Norway');
    await press(staff, 'Remove this rule');
    await press(staff, 'Remove');
    await expect(staff.getByRole('dialog')).toBeHidden();
    await expect(staff.getByRole('row', { name: /Norway/ })).toBeHidden();
  },
);

test(
  'the demo’s applicant takes the application back, scans an ID and sends it again',
  { tag: '@full' },
  async ({ openAs }) => {
    const page = await openAs('demo_applicant', PHONE);
    await page.goto('/broadcast');
    await page.getByRole('link', { name: 'Open your application' }).click();
    await press(page, 'Take it back and edit');
    await press(page, 'Change your ID and selfie');
    await press(page, 'Scan with Yoti');
    await press(page, 'Pass');
    await expect(page.getByText('Scanned with Yoti')).toBeVisible();
    await press(page, 'Send for review');
    await expect(page.getByText('Your application is being reviewed')).toBeVisible();
  },
);

test(
  'a partner consents and withdraws, and a model blocks a state',
  { tag: '@full' },
  async ({ openAs, site }) => {
    const [model, partner] = [await openAs('demo_model2'), await openAs('demo_member')];
    await model.goto('/creator/partners');
    await press(model, 'Invite a partner');
    await model.getByLabel('Username').fill('demo_member');
    await press(model, 'Send invitation');
    const group = model.getByRole('switch', { name: 'I broadcast as a couple or group' });
    await expect(group).toBeDisabled();

    await partner.goto('/account/identity');
    await press(partner, 'Accept');
    await partner.getByLabel('Recordings and uploads that show me may be published').check();
    await sign(partner, 'Casey Specimen');
    await group.check();
    await expect(model.getByRole('row', { name: /demo_member\b/ })).toContainText(
      'Shows and uploads',
    );
    await expectAccessible(partner);
    await press(partner, 'Withdraw consent');
    await press(partner.getByRole('dialog'), 'Withdraw consent');
    await expect(group).not.toBeChecked();

    await model.goto('/creator/privacy');
    await model.getByLabel('State or province').selectOption('Florida');
    await model.getByRole('button', { name: 'Block', exact: true }).last().click();
    await expect(model.getByRole('button', { name: 'Unblock Florida' })).toBeVisible();
    const client = await site.client('demo_model2');
    expect((await client.call(accountRoutes.current, {})).blocked_states).toEqual(['US-FL']);
    await press(model, 'Unblock Florida');
    await expect.poll(async () => (await client.identity()).blocked_states).toEqual([]);
  },
);

test(
  'two-factor login is turned on, and then asked for',
  { tag: '@full' },
  async ({ openAs, newMember }) => {
    const member = await newMember();
    const [page, phone] = [await openAs(member), await openAs(undefined, PHONE)];
    await page.goto('/account/security');
    await press(page, 'Turn on');
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Your password').fill(DEMO_PASSWORD);
    await press(dialog, 'Continue');
    const secret = (await dialog.locator('code').innerText()).replaceAll(' ', '');
    await dialog.getByLabel('Two-factor code').fill(new TOTP({ secret }).generate());
    await press(dialog, 'Turn on');
    const spare = await dialog.getByRole('listitem').first().innerText();
    await press(dialog, 'I have saved them');

    await phone.goto('/login');
    await phone.getByLabel('Username or e-mail').fill(member.username);
    await phone.getByLabel('Password', { exact: true }).fill(DEMO_PASSWORD);
    await phone.keyboard.press('Enter');
    await expect(phone.getByLabel('Two-factor code')).toBeFocused();
    await phone.keyboard.type(`${spare}\n`);
    await expect(phone).toHaveURL('/');

    await page.reload();
    await expect(page.getByText('You have 9 recovery codes left.')).toBeVisible();
    await expectAccessible(page);
    await press(page, 'Log out all others');
    await expect(phone.getByRole('button', { name: 'Account menu' })).toBeHidden();
  },
);
