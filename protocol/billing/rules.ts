/** The accounting rate. What a member pays is set by the catalogue of packs. */
export const TOKENS_PER_DOLLAR = 10;

export const TOKENS_PATH = '/account/tokens';
/** Where a biller sends the buyer afterwards. */
export const RETURN_PATH = '/account/tokens/return';

/** Models earn tokens instead, and so will those whose application to be one is pending. */
export const isEarner = (user: { type: string; compliance_status: string }): boolean =>
  user.type === 'model' || user.compliance_status === 'pending';

/** Stands for the member's newest order, where a biller's return names none. */
export const LATEST_ORDER = 'latest';
