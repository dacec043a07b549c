import { serveEarnings } from './earnings.ts';
import { serveFiles } from './files.ts';
import { servePayees } from './payee-routes.ts';
import { createPayoutSteps, type PayoutParts, type PayoutSteps } from './payouts.ts';
import { isPaidByStudio, payeeOf } from './position.ts';
import { serveRuns } from './runs.ts';

export { detailsPurpose, saveDetails, saveTaxForm, taxPurpose } from './details.ts';
export { payoutSettings } from './settings.ts';
export { payoutsMigrations } from './tables.ts';

export function createPayouts(parts: PayoutParts): PayoutSteps {
  const steps = createPayoutSteps(parts);

  parts.account.extendIdentity(async (db, { user, place }) => {
    if (user?.type !== 'model') return {};
    const is_studio_pay = await isPaidByStudio(db, user.id);
    const has_payment_info = Boolean((await payeeOf(db, user.id))?.details);
    const model_data = { has_payment_info, geo_country: user.country_code ?? place.country };
    return { user: { is_studio_pay, is_direct_pay: !is_studio_pay, model_data } };
  });

  serveEarnings(parts);
  servePayees(parts, steps);
  serveRuns(parts, steps);
  serveFiles(parts);
  return steps;
}
