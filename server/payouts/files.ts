import { sql } from 'kysely';
import type { BankDetails, TaxForm } from '#protocol/payouts/records.ts';
import { payoutRefusals } from '#protocol/payouts/refusals.ts';
import { runRoutes } from '#protocol/payouts/routes.ts';
import { saveAs, writeCsv, type Cell } from '#server/platform/csv/write.ts';
import { detailsPurpose, taxPurpose } from './details.ts';
import type { PayoutParts } from './payouts.ts';
import { payoutsInRun } from './runs.ts';

const BANK_COLUMNS = [
  'reference',
  'amount',
  'currency',
  'method',
  'holder',
  'account',
  'bank',
  'account_type',
];
const TAX_COLUMNS = [
  'username',
  'paid_usd',
  'form',
  'legal_name',
  'address',
  'country',
  'tax_id',
  'signed_at',
];

const dollarsOf = (cents: number): string => (cents / 100).toFixed(2);

const accountCells = (details: BankDetails): Cell[] =>
  details.method === 'iban'
    ? [details.iban, details.bic, '']
    : [details.account_number, details.routing_number, details.account_type];

/** The only places where bank details and tax forms are decrypted. */
export function serveFiles({ platform: { db, vault }, account }: PayoutParts): void {
  account.router.handle(runRoutes.bankFile, ({ visitor: { user }, params: { id }, reply }) =>
    db.transaction(async (tx) => {
      const payouts = await payoutsInRun(tx, id, 'approved');
      if (payouts.length === 0) throw payoutRefusals.run_not_at_bank();
      await tx
        .updateTable('payout_runs')
        .set({ downloads: sql`downloads + 1` })
        .where('id', '=', id)
        .execute();
      await account.audit(tx, { actor: user, action: 'payout.bank_file', details: { run: id } });
      const rows = payouts.map((payout): Cell[] => {
        const details = vault.decrypt<BankDetails>(detailsPurpose(payout.user_id), payout.details);
        // The payee's bank sees the reference, so it names neither the site nor the room.
        return [
          `P${payout.id}`,
          dollarsOf(payout.cents),
          'USD',
          details.method,
          details.holder,
          ...accountCells(details),
        ];
      });
      saveAs(reply, `run-${id}.csv`);
      return writeCsv([BANK_COLUMNS, ...rows]);
    }),
  );

  account.router.handle(runRoutes.taxReport, ({ visitor: { user }, params: { year }, reply }) =>
    db.transaction(async (tx) => {
      const payees = await tx
        .selectFrom('payouts')
        .innerJoin('payees', 'payees.user_id', 'payouts.user_id')
        .innerJoin('users', 'users.id', 'payouts.user_id')
        .select([
          'users.id',
          'username',
          'tax_form',
          'tax_signed_at',
          sql<number>`sum(cents)::bigint`.as('cents'),
        ])
        .where('paid_at', '>=', new Date(Date.UTC(year, 0)))
        .where('paid_at', '<', new Date(Date.UTC(year + 1, 0)))
        .groupBy(['users.id', 'payees.user_id'])
        .orderBy('username')
        .execute();
      await account.audit(tx, { actor: user, action: 'payout.tax_report', details: { year } });
      const rows = payees.map(({ id, username, cents, tax_form, tax_signed_at }): Cell[] => {
        const form = tax_form ? vault.decrypt<TaxForm>(taxPurpose(id), tax_form) : undefined;
        return [
          username,
          dollarsOf(cents),
          form?.form,
          form?.legal_name,
          form?.address,
          form?.country,
          form?.tax_id,
          tax_signed_at,
        ];
      });
      saveAs(reply, `payees-${year}.csv`);
      return writeCsv([TAX_COLUMNS, ...rows]);
    }),
  );
}
