import { readFile } from 'node:fs/promises';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { ask, button } from './support/steps.ts';

test('a model asks for a payout, and two members of staff pay it', async ({ openAs }) => {
  const model = await openAs('demo_model');
  await model.goto('/creator/earnings');
  const chart = model.getByRole('slider', { name: 'Earnings by day' });
  await chart.press('End');
  await chart.press('ArrowLeft');
  await expect(chart).toHaveAttribute('aria-valuetext', /Tips \$\d/);
  await expectAccessible(model);

  await model.getByRole('link', { name: 'Payouts' }).click();
  await expect(button(model, 'Request payout')).toBeDisabled();
  const bank = await ask(model, button(model, 'Add account'), {
    fields: {
      'Name on the account': 'Ruby Hart',
      IBAN: 'IE29 AIBK 9311 5212 3456 79',
      BIC: 'AIBKIE2D',
    },
  });
  await expect(bank.getByLabel('IBAN', { exact: true })).toHaveAccessibleDescription(
    /not a valid IBAN/,
  );
  await bank.getByLabel('IBAN', { exact: true }).fill('IE29 AIBK 9311 5212 3456 78');
  await button(bank, 'Save').click();
  await ask(model, button(model, 'Fill in form'), {
    fields: {
      'Legal name': 'Ruby Hart',
      'Permanent address': '2 Example Lane',
      'Type your name to sign': 'Ruby Hart',
    },
    before: (dialog) => dialog.getByRole('checkbox').check(),
  });
  await ask(model, button(model, 'Request payout'));
  await expect(model.getByText(/^[\d.]+ tokens removed for payout$/).first()).toBeVisible();

  const [clerk, admin] = [await openAs('demo_finance'), await openAs('demo_admin')];
  await clerk.goto('/admin/payouts');
  await ask(clerk, button(clerk, 'Prepare run'));
  await expect(button(clerk, 'Approve')).toBeDisabled();
  await admin.goto('/admin/payouts');
  await ask(admin, button(admin, 'Approve'));
  const download = admin.waitForEvent('download');
  await ask(admin, button(admin, 'Bank file'));
  expect(await readFile(await (await download).path(), 'utf8')).toContain(
    'Ruby Hart,IE29AIBK93115212345678,AIBKIE2D',
  );
  await ask(admin, button(admin, 'Mark as paid'));
  await expect(admin.getByRole('row', { name: /demo_model/ })).toContainText('Paid');

  await model.reload();
  await expect(model.getByRole('row', { name: /5678/ })).toContainText('Paid');
  await expectAccessible(model);
});

test('finance staff reconcile a report and settle a chargeback @full', async ({ openAs }) => {
  const page = await openAs('demo_finance');
  await page.goto('/admin/finance?tab=payments');
  await page.getByRole('textbox', { name: 'Username, order or transaction' }).fill('paper_moon');
  await button(page, 'Search orders').click();
  await expect(page.getByRole('cell', { name: 'copper_kite' })).toHaveCount(0);
  await page.getByRole('link', { name: 'Open', exact: true }).last().click();
  const saleId = await page.getByText(/^91200\d+$/).textContent();
  const orderPage = page.url();

  await page.getByRole('tab', { name: 'Reconciliation' }).click();
  const buffer = Buffer.from(
    `\uFEFFReport\r\n\r\nTransaction ID;Date;Type;Amount\r\n${saleId};01/02/2020;Chargeback;-100,00\r\n`,
  );
  const upload = await ask(page, button(page, 'Upload a report'), {
    async before(dialog) {
      await dialog.getByLabel('Biller').selectOption('ccbill');
      await dialog
        .getByLabel('File', { exact: true })
        .setInputFiles({ name: 'day.csv', mimeType: 'text/csv', buffer });
    },
  });
  await expect(upload.getByRole('alert')).toContainText('Line 4');
  await upload.getByLabel(/^Dates/).selectOption('day_first');
  await button(upload, 'Compare').click();
  await ask(page, button(page, 'Replay'));
  await expect(page.getByText('The report and our orders agree.')).toBeVisible();

  await page.goto(orderPage);
  await expect(page.getByText('Charged back')).toBeVisible();
  await expectAccessible(page);
  await ask(page, button(page, 'Write off debt'), { fields: { Reason: 'A stolen card' } });
  await expect(button(page, 'Write off debt')).toBeHidden();
  await page.getByRole('tab', { name: 'Books' }).click();
  await button(page, 'Check the ledger').click();
  await expect(page.getByText(/The ledger balances/)).toBeVisible();
});

test('a model joins a studio on its terms, and leaves', { tag: '@full' }, async ({ openAs }) => {
  const [owner, model] = [await openAs('demo_studio'), await openAs('jade_okafor')];
  await owner.goto('/account/studio');
  await ask(owner, button(owner, 'Invite a model'), {
    fields: { Username: 'jade_okafor', "The studio's cut, in percent": '35' },
  });
  const row = owner.getByRole('row', { name: /jade_okafor/ });
  await expect(row).toContainText('Invited');

  await model.goto('/creator/studio');
  await expect(model.getByRole('region', { name: 'An invitation from Northlight' })).toContainText(
    'You keep65%',
  );
  await ask(model, button(model, 'Accept'), {
    before: (dialog) => dialog.getByRole('checkbox').check(),
  });
  await expect(button(model, 'Leave studio')).toBeVisible();
  await expectAccessible(model);
  await owner.reload();
  await expect(row).toContainText('Approved');
  await expectAccessible(owner);

  await owner.getByRole('tab', { name: 'Sub-studios' }).click();
  await ask(owner, button(owner, 'Add manager'), { fields: { Username: 'marlin42' } });
  await ask(owner, button(owner, 'Remove'));
  await expect(owner.getByText('Managed by marlin42')).toBeHidden();
  await owner.getByRole('tab', { name: 'Report' }).click();
  await expect(owner.getByRole('row', { name: /ivy_delacroix/ })).toContainText('$');
  await ask(model, button(model, 'Leave studio'));
  await expect(model.getByText('You work independently')).toBeVisible();
});
