import type { Command } from '#actors/shell/action.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { financeRoutes, MAX_REPORT_BYTES } from '#protocol/finance/routes.ts';
import type { RequestOf } from '#protocol/route.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';

export const loadBooks = loaderOf(financeRoutes.books);
export const verifyLedger = commandOf(financeRoutes.verify);
export const loadPayments = loaderOf(financeRoutes.payments);
export const loadPayment = loaderOf(financeRoutes.payment);
export const decidePayment = commandOf(financeRoutes.decide);
export const loadAdjustments = loaderOf(financeRoutes.adjustments);
export const adjust = commandOf(financeRoutes.adjust);
export const loadReports = loaderOf(financeRoutes.reports);
export const loadFindings = loaderOf(financeRoutes.findings);
export const removeReport = commandOf(financeRoutes.removeReport);
export const replayLine = commandOf(financeRoutes.replay);
export const loadTax = loaderOf(financeRoutes.tax);
export const setTaxRate = commandOf(financeRoutes.setTaxRate);

export type ReportUpload = Omit<
  RequestOf<typeof financeRoutes.upload>['body'],
  'name' | 'content'
> & { file: File };

/** Sends the bytes as they are, since only the server can tell their encoding. */
export const uploadReport: Command<ReportUpload, { id: number }> = async (
  app,
  { file, ...choices },
) => {
  if (file.size > MAX_REPORT_BYTES)
    throw shellRefusals.too_large({ limit: `${MAX_REPORT_BYTES / 1e6} MB` });
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return app.api(financeRoutes.upload, {
    body: { ...choices, name: file.name.slice(-200), content },
  });
};
