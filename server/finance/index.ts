import { serveAdjustments } from './adjustments.ts';
import { serveBooks } from './books.ts';
import { serveExports } from './exports.ts';
import type { FinanceParts } from './parts.ts';
import { servePayments } from './payments.ts';
import { serveReconciliation } from './reconciliation.ts';
import { serveTax } from './tax.ts';

export { financeSettings } from './parts.ts';
export { saleEvents, within } from './period.ts';
export { financeMigrations } from './tables.ts';

export function createFinance(parts: FinanceParts): void {
  serveBooks(parts);
  servePayments(parts);
  serveAdjustments(parts);
  serveReconciliation(parts);
  serveTax(parts);
  serveExports(parts);

  const { withhold, release } = parts.media.withholding;
  parts.billing.onReversed((tx, order) => withhold(tx, order.user_id, order.created_at));
  parts.billing.onPaid((tx, order) => release(tx, order.user_id));
}
