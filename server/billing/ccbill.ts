import { createHash } from 'node:crypto';
import { billingRefusals } from '#protocol/billing/refusals.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { secretsMatch } from '#server/platform/signer.ts';
import { decimalOf, type Biller, type Notice } from './biller.ts';
import { isListed, type CcbillConfig } from './settings.ts';

/** A single sale must name a period, and this is the shortest. Tokens do not expire. */
const PERIOD_DAYS = '2';

const KINDS = new Map<string, Notice['kind']>([
  ['NewSaleSuccess', 'sale'],
  ['NewSaleFailure', 'decline'],
]);

const md5 = (...parts: string[]): string => createHash('md5').update(parts.join('')).digest('hex');

export const formDigest = (price: string, period: string, currency: string, salt: string): string =>
  md5(price, period, currency, salt);

export const approvalDigest = (subscriptionId: string, salt: string): string =>
  md5(subscriptionId, '1', salt);

export interface Webhook {
  secret: string;
  ip: string;
  /** The query and the body together. */
  fields: Record<string, unknown>;
}

export interface Ccbill extends Biller {
  /** Throws a refusal unless the webhook is CCBill's, and for our account. */
  readNotice: (webhook: Webhook) => Notice;
}

export function createCcbill(config: CcbillConfig): Ccbill {
  const name = 'ccbill';
  const refuse = (reason: string): Error => billingRefusals.notice_refused({ reason });

  return {
    name,

    checkoutUrl({ id, price_cents, currency }, siteOrigin) {
      const price = decimalOf(price_cents);
      const url = new URL(`/wap-frontflex/flexforms/${config.flexId}`, config.url);
      url.search = new URLSearchParams({
        clientSubacc: config.subaccount,
        initialPrice: price,
        initialPeriod: PERIOD_DAYS,
        currencyCode: currency,
        formDigest: formDigest(price, PERIOD_DAYS, currency, config.salt),
        order_id: id,
        site: siteOrigin,
      }).toString();
      return url.href;
    },

    readNotice({ secret, ip, fields }) {
      const field = (key: string): string => {
        const value = fields[key];
        return typeof value === 'string' || typeof value === 'number'
          ? String(value).slice(0, 200)
          : '';
      };
      // The digest covers neither the amount nor the order, so the sender must be certain too.
      if (!secretsMatch(secret, config.webhookSecret)) throw shellRefusals.not_found();
      if (!isListed(config.senders, ip)) throw refuse(`${ip} is not a listed sender`);
      if (
        field('clientAccnum') !== config.account ||
        field('clientSubacc').padStart(4, '0') !== config.subaccount ||
        field('clientSubacc') === ''
      ) {
        throw refuse('it is for another account');
      }

      const event = field('eventType');
      const kind = KINDS.get(event) ?? 'other';
      const subscriptionId = field('subscriptionId');
      const notice = { biller: name, kind, event, orderId: field('X-order_id') || null };
      if (kind !== 'sale') {
        // These carry no digest that can be checked, and none of them grants anything.
        return {
          ...notice,
          reference: [subscriptionId, field('transactionId'), field('timestamp')].join('/'),
          amount: field('amount') || field('billedAmount'),
          currency: field('currencyCode') || field('billedCurrencyCode'),
        };
      }

      const digest = field('dynamicPricingValidationDigest').toLowerCase();
      if (!subscriptionId || !secretsMatch(digest, approvalDigest(subscriptionId, config.salt))) {
        throw refuse('its digest is wrong');
      }
      return {
        ...notice,
        reference: subscriptionId,
        amount: field('billedInitialPrice'),
        currency: field('billedCurrencyCode'),
      };
    },
  };
}
