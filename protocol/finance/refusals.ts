import { defineRefusals } from '../refusal.ts';

export const financeRefusals = defineRefusals({
  payment_not_found: [404, 'There is no such order.'],
  payment_changed: [409, 'This order is not in a state that allows it. Look at it again.'],
  refund_at_biller: [
    409,
    'This biller takes no refunds from here. Refund it in its own console, then record it.',
  ],
  replay_refused: [409, 'Nothing was credited: {{cause}}.'],
  own_account: [403, 'A colleague must do this, as the account is yours.'],
  adjusted_user_unknown: [404, 'There is no such user.'],
  adjustment_too_large: [403, 'An adjustment of more than {{limit}} tokens needs an admin.'],
  adjustment_impossible: [409, 'Nothing was changed: {{cause}}.'],
  biller_report_not_found: [404, 'There is no such report.'],
  finding_gone: [409, 'This line needs nothing replayed.'],
});
