import type { App } from '#actors/shell/app.ts';
import { Refusal } from '#protocol/refusal.ts';

const REMEDIES = {
  not_enough_tokens: 'purchase',
  postpay_card_fail: 'postPayCard',
  over_daily_limit: 'postPayVerify',
  user_daily_limit: 'dailyLowLimit',
} as const;

/** Opens the dialog that mends a refused spend, and says whether there is one. */
export function openRemedy(app: App, error: unknown, needTokens?: number): boolean {
  if (!(error instanceof Refusal && error.code in REMEDIES)) return false;
  // The refusal may have been news to the balance in view.
  app.wallet.send({ type: 'wallet.doubted' });
  const name = REMEDIES[error.code as keyof typeof REMEDIES];
  app.openModal(name === 'purchase' || name === 'postPayCard' ? { name, needTokens } : { name });
  return true;
}
