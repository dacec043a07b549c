import type { Command } from '#actors/shell/action.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { payoutRoutes, runRoutes } from '#protocol/payouts/routes.ts';

export const loadEarnings = loaderOf(payoutRoutes.earnings);
export const loadStatements = loaderOf(payoutRoutes.statements);
export const loadOverview = loaderOf(payoutRoutes.overview);
export const saveDetails = commandOf(payoutRoutes.saveDetails, { changesIdentity: true });
export const saveTaxForm = commandOf(payoutRoutes.saveTaxForm);
export const setAutomatic = commandOf(payoutRoutes.setAutomatic);
export const requestPayout = commandOf(payoutRoutes.request);
export const cancelPayout = commandOf(payoutRoutes.cancel);

export const loadRuns = loaderOf(runRoutes.list);
export const prepareRun = commandOf(runRoutes.prepare);
export const approveRun = commandOf(runRoutes.approve);
export const discardRun = commandOf(runRoutes.discard);
export const settleRun = commandOf(runRoutes.settle);
export const stopPayout = commandOf(runRoutes.stop);

/** Not a link, so that a refusal is shown and the page knows when the file has come. */
export const saveBankFile: Command<number, void> = async (app, id) => {
  const text = (await app.api(runRoutes.bankFile, { params: { id } })) as string;
  const href = URL.createObjectURL(new Blob([text], { type: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: `run-${id}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};
