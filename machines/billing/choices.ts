import {
  paymentMethod,
  type PaymentMethod,
  type Product,
  type Shop,
} from '#protocol/billing/routes.ts';
import { DEFAULT_CRYPTO_PRODUCT } from '#protocol/billing/rules.ts';

/** What a member can set in the shop. */
export interface Choices {
  /** The product's id. Until one is picked, the shop suggests one. */
  id?: string;
  method: PaymentMethod;
  cardId?: string;
  keepsCard: boolean;
  /** To a membership's renewals. */
  isAgreed: boolean;
}

export interface Basket {
  shop: Shop | undefined;
  choices: Choices;
  /** How many tokens are missing for whatever the member was about to do. */
  shortfall: number;
  sellsMemberships: boolean;
}

export const shelfOf = ({ shop, choices, sellsMemberships }: Basket): Product[] =>
  shop?.products[choices.method].filter(
    ({ membership }) => (membership !== null) === sellsMemberships,
  ) ?? [];

/** The chosen method, unless the site's billers offer only others. */
export const methodAt = ({ products }: Shop, chosen: PaymentMethod): PaymentMethod =>
  [chosen, ...paymentMethod.options].find((method) => products[method].length > 0) ?? chosen;

/** The one picked, else the smallest that covers the shortfall, else the one that the shop puts first. */
export function chosenOf(basket: Basket): Product | undefined {
  const { shop, choices, shortfall } = basket;
  const shelf = shelfOf(basket);
  const byId = (id?: string): Product | undefined =>
    shelf.find(({ internal_id }) => internal_id === id);
  const usual =
    choices.method === 'crypto'
      ? DEFAULT_CRYPTO_PRODUCT
      : shop?.promo_products.default?.internal_id;
  const covering = shelf.find(({ tokens }) => tokens >= shortfall) ?? shelf.at(-1);
  return byId(choices.id) ?? (shortfall > 0 ? undefined : byId(usual)) ?? covering;
}

/** The link to the biller's page, with what the member ticked. */
export function linkOf(basket: Basket): string {
  const { isAgreed, keepsCard } = basket.choices;
  const query = [...(isAgreed ? ['consent=1'] : []), ...(keepsCard ? [] : ['keep_card=0'])].join(
    '&',
  );
  return `${chosenOf(basket)?.biller_link}${query && `?${query}`}`;
}

export const otherBillerOf = (basket: Basket): string | undefined =>
  basket.shop?.billers.find((name) => name !== chosenOf(basket)?.biller);
