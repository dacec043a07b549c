import { defineRefusals } from '../refusal.ts';

export const payoutRefusals = defineRefusals({
  earners_only: [403, 'Only models, studio owners and affiliates have earnings.'],
  payee_not_approved: [403, 'Only approved accounts in good standing are paid.'],
  paid_by_studio: [409, 'Your earnings are paid to your studio, which passes them on.'],
  payout_details_missing: [409, 'Add the bank account that we should pay.'],
  tax_form_missing: [409, 'Sign a current tax form.'],
  payout_details_fresh: [
    409,
    'Your bank account was changed recently. For your safety, payouts wait a little.',
  ],
  payout_open: [409, 'You have already asked for a payout.'],
  below_minimum: [409, 'What is available is below the minimum payout.'],
  payout_field_invalid: [400, 'This is not a valid {{what}}. Check it for a typing mistake.'],
  payout_not_found: [404, 'There is no such payout or run.'],
  payout_changed: [409, 'This has changed in the meantime. Look at it again.'],
  own_payout: [403, 'A colleague must do this, as the payout is yours.'],
  run_empty: [409, 'No payout is waiting.'],
  second_approver: [403, 'A run is approved by someone who neither prepared it nor is paid by it.'],
  run_not_at_bank: [
    409,
    'A bank file holds only approved payouts that are not settled, and this run has none.',
  ],
});
