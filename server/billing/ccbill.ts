import { createHash } from 'node:crypto';
import { PERIOD_DAYS } from '#machines/billing/subscription.machine.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { secretsMatch } from '#server/platform/signer.ts';
import {
  decimalOf,
  readerOf,
  refuseNotice,
  withQuery,
  type Biller,
  type CardFacts,
  type Notice,
  type Webhook,
} from './biller.ts';
import { isListed, type CcbillConfig } from './biller-settings.ts';
import { ccbillCalls, SINGLE_SALE_DAYS } from './ccbill-calls.ts';

/** CCBill's number for "until cancelled". */
const ENDLESS = '99';

const KINDS = new Map<string, Notice['kind']>([
  ['NewSaleSuccess', 'sale'],
  ['UpSaleSuccess', 'sale'],
  ['NewSaleFailure', 'decline'],
  ['UpSaleFailure', 'decline'],
  ['RenewalFailure', 'decline'],
  ['RenewalSuccess', 'renewal'],
  ['Cancellation', 'stop'],
  ['Expiration', 'stop'],
  ['Refund', 'refund'],
  ['Void', 'refund'],
  ['Chargeback', 'chargeback'],
  ['Return', 'chargeback'],
]);

/** Signs the price, the period, any recurring terms, the currency and the salt, in that order. */
export const formDigest = (...parts: string[]): string =>
  createHash('md5').update(parts.join('')).digest('hex');

export const approvalDigest = (subscriptionId: string, salt: string): string =>
  formDigest(subscriptionId, '1', salt);

export interface Ccbill extends Biller {
  /** Throws a refusal unless the webhook is CCBill's, and for our account. */
  readNotice: (webhook: Webhook) => Notice;
}

/** Each field is checked for its shape, so that no longer number can ever be stored. */
function cardOf(field: (key: string) => string): CardFacts | undefined {
  if (!/^\d{4}$/.test(field('last4'))) return undefined;
  return {
    token: field('subscriptionId'),
    token_kind: 'sale',
    brand: /^[a-z ]{1,20}$/i.test(field('cardType')) ? field('cardType') : '',
    last4: field('last4'),
    expiry: /^(\d\d)\/?(\d\d)$/.exec(field('expDate'))?.slice(1).join('/') ?? '',
  };
}

export function createCcbill(config: CcbillConfig, timeoutMs: number): Ccbill {
  const name = 'ccbill';
  const calls = ccbillCalls(config, timeoutMs);

  return {
    ...calls,
    name,
    title: 'CCBill',
    methods: ['credit'],
    // A membership that could not be cancelled here must not be sold here.
    sells: ({ membership }) => !membership || calls.stopRenewing !== undefined,

    checkout({ id, price_cents, currency, membership }, siteOrigin) {
      const price = decimalOf(price_cents);
      const period = membership ? String(PERIOD_DAYS) : SINGLE_SALE_DAYS;
      const terms = {
        ...{ initialPrice: price, initialPeriod: period },
        ...(membership && { recurringPrice: price, recurringPeriod: period, numRebills: ENDLESS }),
        currencyCode: currency,
      };
      const url = withQuery(config.url, `/wap-frontflex/flexforms/${config.flexId}`, {
        clientSubacc: config.subaccount,
        ...terms,
        formDigest: formDigest(...Object.values(terms), config.salt),
        order_id: id,
        site: siteOrigin,
      });
      return Promise.resolve({ url: url.href });
    },

    readNotice({ secret, ip, fields }) {
      const field = readerOf(fields);
      // The digest covers neither the amount nor the order, so the sender must be certain too.
      if (!secretsMatch(secret, config.webhookSecret)) throw shellRefusals.not_found();
      if (!isListed(config.senders, ip)) throw refuseNotice(`${ip} is not a listed sender`);
      if (
        field('clientAccnum') !== config.account ||
        field('clientSubacc').padStart(4, '0') !== config.subaccount ||
        field('clientSubacc') === ''
      ) {
        throw refuseNotice('it is for another account');
      }

      const event = field('eventType');
      const kind = KINDS.get(event) ?? 'other';
      const subscription = field('subscriptionId');
      const notice = {
        biller: name,
        kind,
        event,
        subscription,
        orderId: field('X-order_id') || null,
      };
      if (kind !== 'sale') {
        // These carry no digest that can be checked.
        return {
          ...notice,
          reference: field('transactionId') || `${subscription}/${field('timestamp')}`,
          amount: field('amount') || field('billedAmount'),
          currency: field('currencyCode') || field('billedCurrencyCode'),
          declineCode: field('failureCode'),
        };
      }

      const digest = field('dynamicPricingValidationDigest').toLowerCase();
      if (!subscription || !secretsMatch(digest, approvalDigest(subscription, config.salt))) {
        throw refuseNotice('its digest is wrong');
      }
      return {
        ...notice,
        reference: subscription,
        amount: field('billedInitialPrice'),
        currency: field('billedCurrencyCode'),
        card: calls.charge && cardOf(field),
      };
    },
  };
}
