import type { Product } from './routes.ts';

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

export const CENTS_PER_TOKEN = 100 / TOKENS_PER_DOLLAR;

/** The smallest charge, in tokens, that billers' usual minimum of $2.95 allows. */
export const SMALLEST_CHARGE_TOKENS = 30;

export const DEFAULT_CRYPTO_PRODUCT = '1_100';
export const MEMBERSHIP_PREFIX = 'membership_';
export const RE_UPS_PER_DAY = 3;

export const isPremium = (membership: string | null): boolean => membership !== null;
export const isVip = (membership: string | null): boolean =>
  membership === 'vip' || membership === 'super_vip';

/** The tokens of a pack that its price does not cover. The promotion budget pays for them. */
export const bonusOf = (tokens: number, cents: number): number =>
  Math.max(0, tokens - Math.floor(cents / CENTS_PER_TOKEN));

export const discountOf = (tokens: number, cents: number): number =>
  Math.max(0, Math.floor(100 - (100 * cents) / (tokens * CENTS_PER_TOKEN)));

type Goods = Pick<Product, 'tokens' | 'amount' | 'discount' | 'membership' | 'is_oneclick'>;

export const isQuickOneClick = ({
  tokens,
  amount,
  discount,
  membership,
  is_oneclick,
}: Goods): boolean =>
  [50, 100, 200].includes(tokens) && is_oneclick && amount > 0 && discount === 0 && !membership;

/** The pack that is pointed out to a member who has run low. */
export const suitsLowBalance = ({ tokens, membership }: Goods): boolean =>
  (tokens === 200 || tokens === 210) && !membership;

export const verifyPath = (isDiscreet: boolean): string =>
  isDiscreet ? '/verify' : '/account/verify?type=ccbill';
