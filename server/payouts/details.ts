import { isValidBIC, isValidIBAN } from 'ibantools';
import type { BankDetails, TaxForm } from '#protocol/payouts/records.ts';
import { payoutRefusals } from '#protocol/payouts/refusals.ts';
import { phrase } from '#protocol/phrase.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Payee } from './tables.ts';

export const detailsPurpose = (userId: number): string => `payout details ${userId}`;
export const taxPurpose = (userId: number): string => `tax form ${userId}`;

const ROUTING_WEIGHTS = [3, 7, 1];

const isRoutingNumber = (digits: string): boolean =>
  /^(?!0+$)\d{9}$/.test(digits) &&
  [...digits].reduce(
    (sum, digit, place) => sum + Number(digit) * (ROUTING_WEIGHTS[place % 3] ?? 0),
    0,
  ) %
    10 ===
    0;

function check(isValid: boolean, field: string, what: string): void {
  if (!isValid) throw payoutRefusals.payout_field_invalid({ field, what });
}

export async function savePayee(tx: Tx, user_id: number, change: Partial<Payee>): Promise<void> {
  await tx
    .insertInto('payees')
    .values({ ...change, user_id })
    .onConflict((conflict) => conflict.column('user_id').doUpdateSet(change))
    .execute();
}

export function saveDetails(
  { vault, clock }: Platform,
  tx: Tx,
  userId: number,
  details: BankDetails,
): Promise<void> {
  if (details.method === 'iban') {
    check(isValidIBAN(details.iban), 'iban', 'IBAN');
    check(isValidBIC(details.bic), 'bic', 'BIC');
  } else {
    check(isRoutingNumber(details.routing_number), 'routing_number', phrase`routing number`);
    check(/^\d{4,17}$/.test(details.account_number), 'account_number', phrase`account number`);
  }
  return savePayee(tx, userId, {
    details: vault.encrypt(detailsPurpose(userId), details),
    method: details.method,
    account_hint: (details.method === 'iban' ? details.iban : details.account_number).slice(-4),
    details_at: clock.date(),
  });
}

export function saveTaxForm(
  { vault, clock }: Platform,
  tx: Tx,
  userId: number,
  form: TaxForm,
): Promise<void> {
  if (form.form === 'w9')
    check(/^\d{9}$/.test(form.tax_id.replace(/[\s-]/g, '')), 'tax_id', phrase`SSN or EIN`);
  const signedAt = clock.date();
  return savePayee(tx, userId, {
    tax_form: vault.encrypt(taxPurpose(userId), form),
    tax_kind: form.form,
    tax_signed_at: signedAt,
    // A W-8 holds until the end of the third year after it was signed.
    tax_expires_at:
      form.form === 'w9' ? null : new Date(Date.UTC(signedAt.getUTCFullYear() + 4, 0)),
  });
}
