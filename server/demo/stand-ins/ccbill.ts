import { createHash, randomBytes } from 'node:crypto';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { RETURN_PATH } from '#protocol/billing/rules.ts';
import { pathOf } from '#protocol/route.ts';
import { DAY } from '#server/platform/clock.ts';
import { backTo, createStage, newId, post, type BillerStandIn, type Form } from './biller.ts';
import { checkoutPage, faultPage } from './biller-page.ts';
import { ACCOUNT, serveCcbillCalls, type Books } from './ccbill-calls.ts';

export interface CcbillStandIn extends BillerStandIn {
  books: Books;
  /** Charges the subscriptions whose period has ended by the site's clock. */
  renewDue: () => Promise<void>;
}

const CURRENCIES: Form = {
  840: 'USD',
  978: 'EUR',
  826: 'GBP',
  124: 'CAD',
  '036': 'AUD',
  392: 'JPY',
};
const CARDS: Record<string, string> = { 1111: 'VISA', 4444: 'MASTERCARD' };
const SIGNED = [
  'initialPrice',
  'initialPeriod',
  'recurringPrice',
  'recurringPeriod',
  'numRebills',
  'currencyCode',
];
const FORM_FIELDS = [...SIGNED, 'clientSubacc', 'formDigest'];

// Not the adapter's digests: a mistake in those must not cancel itself out here.
const md5 = (text: string): string => createHash('md5').update(text).digest('hex');

function faultOf(form: Form, salt: string): string | undefined {
  const { clientSubacc, initialPrice = '', initialPeriod, currencyCode = '', formDigest } = form;
  if (clientSubacc !== ACCOUNT.clientSubacc) return 'Unknown subaccount.';
  if (!/^\d+\.\d\d$/.test(initialPrice)) return 'The price needs two decimals.';
  if (Number(initialPrice) < 2.95 || Number(initialPrice) > 100)
    return 'The price is out of range.';
  if (!(Number(initialPeriod) >= 2 && Number(initialPeriod) <= 365)) return 'Invalid period.';
  if (!CURRENCIES[currencyCode]) return 'Unknown currency.';
  return formDigest === md5(SIGNED.map((name) => form[name] ?? '').join('') + salt)
    ? undefined
    : 'Invalid digest.';
}

/** A local server that speaks FlexForms, takes charges and cancellations, and sends webhooks. */
export async function startCcbillStandIn({
  siteUrl,
  now = Date.now,
}: {
  siteUrl: string;
  now?: () => number;
}): Promise<CcbillStandIn> {
  const salt = randomBytes(16).toString('hex');
  const secret = randomBytes(24).toString('hex');
  const stage = await createStage();
  const books: Books = { charges: [], refunds: [], renewing: new Map() };

  function notify(eventType: string, form: Form, fields: Form): Promise<void> {
    const custom = Object.entries(form).filter(([name]) => !FORM_FIELDS.includes(name));
    const body = new URLSearchParams({
      ...ACCOUNT,
      ...Object.fromEntries(custom.map(([name, value = '']) => [`X-${name}`, value])),
      timestamp: new Date().toISOString().slice(0, 19).replace('T', ' '),
      ...fields,
    });
    const query = { ...ACCOUNT, eventType, eventGroupType: 'Subscription' };
    return post(siteUrl + pathOf(billingRoutes.ccbillWebhook, { params: { secret }, query }), {
      body,
    });
  }

  async function sell(eventType: string, form: Form, card: Form = {}): Promise<string> {
    const subscriptionId = newId();
    const price = stage.answer() === 'wrong_amount' ? '2.95' : form.initialPrice;
    const signingSalt = stage.answer() === 'badly_signed' ? 'another salt' : salt;
    const sale = {
      ...{ ...card, subscriptionId, transactionId: newId() },
      ...{ billedInitialPrice: price, billedCurrencyCode: form.currencyCode },
      ...{ subscriptionInitialPrice: price, subscriptionCurrencyCode: form.currencyCode },
      dynamicPricingValidationDigest: md5(`${subscriptionId}1${signingSalt}`),
    };
    if (form.recurringPrice)
      books.renewing.set(subscriptionId, { price: form.recurringPrice, dueAt: now() + 30 * DAY });
    await stage.report(() => notify(eventType, form, sale));
    return subscriptionId;
  }

  stage.http.route<{ Querystring: Form; Body: Form | undefined }>({
    method: ['GET', 'POST'],
    url: '/wap-frontflex/flexforms/stand-in',
    async handler({ method, query: form, body }, reply) {
      reply.type('text/html; charset=utf-8');
      const fault = faultOf(form, salt);
      if (fault) return reply.code(400).send(faultPage(fault));
      if (method !== 'POST') {
        const [price = '', currency = ''] = [
          form.initialPrice,
          CURRENCIES[form.currencyCode ?? ''],
        ];
        return checkoutPage({
          price,
          currency,
          standsFor: "CCBill's card form",
          renews: 'recurringPrice' in form,
          cards: CARDS,
        });
      }
      const failureCode = stage.refusalOf(body?.choice);
      const last4 = body?.card ?? '1111';
      if (failureCode)
        await notify('NewSaleFailure', form, { transactionId: newId(), failureCode });
      else await sell('NewSaleSuccess', form, { cardType: CARDS[last4], last4, expDate: '1235' });
      const query = { order_id: form.order_id ?? '', ans: failureCode ?? 'Y' };
      return reply.redirect(backTo(siteUrl, `${form.site}${RETURN_PATH}`, query), 303);
    },
  });
  const logins = serveCcbillCalls(stage, books, (form) => sell('UpSaleSuccess', form));
  const address = await stage.listen();

  return {
    ...stage,
    books,
    env: {
      ...logins,
      FOOTLIGHT_CCBILL_URL: address,
      FOOTLIGHT_CCBILL_DATALINK_URL: address,
      FOOTLIGHT_CCBILL_BILLING_URL: address,
      FOOTLIGHT_CCBILL_ACCOUNT: ACCOUNT.clientAccnum,
      FOOTLIGHT_CCBILL_SUBACCOUNT: ACCOUNT.clientSubacc,
      FOOTLIGHT_CCBILL_FLEX_ID: 'stand-in',
      FOOTLIGHT_CCBILL_SALT: salt,
      FOOTLIGHT_CCBILL_WEBHOOK_SECRET: secret,
      FOOTLIGHT_CCBILL_SENDERS: '127.0.0.1 ::1',
    },
    async renewDue() {
      for (const [subscriptionId, plan] of books.renewing) {
        while (plan.dueAt <= now() && !stage.refusalOf('approve')) {
          plan.dueAt += 30 * DAY;
          const renewal = {
            subscriptionId,
            transactionId: newId(),
            billedAmount: plan.price,
            billedCurrencyCode: '840',
          };
          await stage.report(() => notify('RenewalSuccess', {}, renewal));
        }
      }
    },
  };
}
