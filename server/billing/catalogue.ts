import * as z from 'zod/mini';
import type { Pack } from '#protocol/billing/pack-routes.ts';
import { billingRoutes, paymentMethod, type Product } from '#protocol/billing/routes.ts';
import { bonusOf, discountOf } from '#protocol/billing/rules.ts';
import { pathOf } from '#protocol/route.ts';
import type { Member } from '#server/account/index.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Biller } from './biller.ts';
import { buyerOf, type Buyer } from './buyers.ts';
import type { Orders } from './orders.ts';
import type { Parts } from './parts.ts';

const TICKET_MS = DAY;
const optional = z.nullable(z.string());

/** What a `biller_link` carries, signed, so that showing the shop stores nothing. */
const ticket = z.object({
  id: z.string(),
  user_id: z.number(),
  /** Null for the charge that saves a card or settles post-pay. */
  pack_id: optional,
  tokens: z.number(),
  price_cents: z.number(),
  biller: z.string(),
  method: paymentMethod,
  device: optional,
  country: optional,
  state: optional,
  expires: z.number(),
});
export type Ticket = z.output<typeof ticket>;

export function openTicket({ platform }: Parts, sealed: string): Ticket | undefined {
  const opened = platform.signer.open('checkout', sealed, ticket);
  return opened && opened.expires > platform.clock.now() ? opened : undefined;
}

function isFor({ config }: Parts, { audience }: Pack, buyer: Buyer): boolean {
  if (audience === 'everyone') return true;
  if (audience === 'first_purchase') return buyer.audiences.length === 0;
  if (buyer.audiences.includes(audience)) return false;
  return audience === 'age_check' || buyer.paid >= config.topSpenderAbove * 100;
}

/** Memberships come first. A discount is on sale only while the promotion budget covers it. */
export async function packsFor(parts: Parts, db: Reader, userId: number): Promise<Pack[]> {
  const packs = await db
    .selectFrom('token_packs')
    .selectAll()
    .where('is_on_sale', '=', true)
    .orderBy((column) => column('membership', 'is', null))
    .orderBy('tokens')
    .orderBy('id')
    .execute();
  const buyer = await buyerOf(parts, db, userId);
  const budget = await parts.ledger.promotionLeft(db);
  return packs.filter(
    (pack) => isFor(parts, pack, buyer) && bonusOf(pack.tokens, pack.price_cents) <= budget,
  );
}

export interface Shopper {
  visitor: Member;
  host: string | undefined;
  /** The name of the biller to use, where it sells the goods. */
  preferred?: unknown;
  device?: string;
}

export type Goods = Pick<Pack, 'tokens' | 'price_cents' | 'membership' | 'perks'> & {
  id: string | null;
};

/** Undefined if no biller sells these goods in this way. */
export type Offer = (
  shopper: Shopper,
  goods: Goods,
  method?: Product['method'],
) => Product | undefined;

export function createOffer({ platform, billers }: Parts, orders: Orders): Offer {
  return ({ visitor, host, preferred, device = null }, goods, method = 'credit') => {
    const { id: pack_id, tokens, price_cents, membership, perks } = goods;
    const able = billers.filter((one) => one.methods.includes(method) && one.sells(goods));
    const biller: Biller | undefined = able.find(({ name }) => name === preferred) ?? able[0];
    if (!biller || (membership && method !== 'credit')) return undefined;
    const terms: Ticket = {
      ...{ id: orders.newId(), user_id: visitor.user.id, pack_id, tokens, price_cents },
      ...{ biller: biller.name, method, device },
      ...{ country: visitor.place.country, state: visitor.place.state },
      expires: platform.clock.now() + TICKET_MS,
    };
    const params = { ticket: platform.signer.seal('checkout', terms) };
    return {
      ...{ internal_id: pack_id ?? '', tokens, membership, perks, method },
      amount: price_cents / 100,
      discount: discountOf(tokens, price_cents),
      is_oneclick: false,
      can_keep_card: biller.charge !== undefined,
      biller: biller.name,
      biller_link: platform.originFor(host) + pathOf(billingRoutes.checkout, { params }),
      cards: [],
      order_id: terms.id,
    };
  };
}
