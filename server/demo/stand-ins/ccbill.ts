import { createHash, randomBytes, randomInt } from 'node:crypto';
import formbody from '@fastify/formbody';
import Fastify from 'fastify';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { RETURN_PATH } from '#protocol/billing/rules.ts';
import { pathOf } from '#protocol/route.ts';
import { checkoutPage, faultPage } from './ccbill-page.ts';

/**
 * What follows a press on Approve. `ask` reports the sale properly, `decline` refuses the card
 * anyway, `late` reports after the buyer is back, `duplicate` reports five times at once, and
 * `silent` never reports.
 */
export const CCBILL_ANSWERS = [
  'ask',
  'decline',
  'late',
  'duplicate',
  'badly_signed',
  'wrong_amount',
  'silent',
] as const;
export type CcbillAnswer = (typeof CCBILL_ANSWERS)[number];

export interface CcbillStandIn {
  /** The settings that point the real adapter here. */
  env: Record<string, string>;
  setAnswer: (answer: CcbillAnswer) => void;
  close: () => Promise<void>;
}

type Form = Record<string, string | undefined>;

const ACCOUNT = { clientAccnum: '900000', clientSubacc: '0000' };
const CURRENCIES: Form = {
  840: 'USD',
  978: 'EUR',
  826: 'GBP',
  124: 'CAD',
  '036': 'AUD',
  392: 'JPY',
};
const FORM_FIELDS = ['clientSubacc', 'initialPrice', 'initialPeriod', 'currencyCode', 'formDigest'];
const LATE_MS = 8000;
const COPIES = 5;

// Not the adapter's digests: a mistake in those must not cancel itself out here.
const md5 = (text: string): string => createHash('md5').update(text).digest('hex');
const newId = (): string => `${Date.now()}${randomInt(100_000, 1_000_000)}`;

function faultOf(form: Form, salt: string): string | undefined {
  const { clientSubacc, initialPrice = '', initialPeriod, currencyCode = '', formDigest } = form;
  if (clientSubacc !== ACCOUNT.clientSubacc) return 'Unknown subaccount.';
  if (!/^\d+\.\d\d$/.test(initialPrice)) return 'The price needs two decimals.';
  if (Number(initialPrice) < 2.95 || Number(initialPrice) > 100)
    return 'The price is out of range.';
  if (!(Number(initialPeriod) >= 2 && Number(initialPeriod) <= 365)) return 'Invalid period.';
  if (!CURRENCIES[currencyCode]) return 'Unknown currency.';
  if (formDigest !== md5(`${initialPrice}${initialPeriod}${currencyCode}${salt}`)) {
    return 'Invalid digest.';
  }
  return undefined;
}

/** A local server that speaks FlexForms and sends CCBill's webhooks. */
export async function startCcbillStandIn({ siteUrl }: { siteUrl: string }): Promise<CcbillStandIn> {
  const salt = randomBytes(16).toString('hex');
  const secret = randomBytes(24).toString('hex');
  const timers = new Set<NodeJS.Timeout>();
  let answer: CcbillAnswer = 'ask';

  async function notify(eventType: string, form: Form, fields: Form): Promise<void> {
    const custom = Object.entries(form).filter(([name]) => !FORM_FIELDS.includes(name));
    const body = new URLSearchParams({
      ...ACCOUNT,
      ...Object.fromEntries(custom.map(([name, value = '']) => [`X-${name}`, value])),
      timestamp: new Date().toISOString().slice(0, 19).replace('T', ' '),
      ...fields,
    });
    const query = { ...ACCOUNT, eventType, eventGroupType: 'Subscription' };
    const path = pathOf(billingRoutes.ccbillWebhook, { params: { secret }, query });
    // The buyer goes back to the site whether or not the notice arrives.
    await fetch(siteUrl + path, { method: 'POST', body }).then(
      (response) => response.text(),
      () => undefined,
    );
  }

  async function approve(form: Form): Promise<void> {
    const subscriptionId = newId();
    const price = answer === 'wrong_amount' ? '2.95' : form.initialPrice;
    const signingSalt = answer === 'badly_signed' ? 'another salt' : salt;
    const sale = {
      ...{ subscriptionId, transactionId: newId(), cardType: 'VISA', last4: '1111' },
      ...{ billedInitialPrice: price, billedCurrencyCode: form.currencyCode },
      ...{ subscriptionInitialPrice: price, subscriptionCurrencyCode: form.currencyCode },
      dynamicPricingValidationDigest: md5(`${subscriptionId}1${signingSalt}`),
    };
    const report = (): Promise<void> => notify('NewSaleSuccess', form, sale);
    if (answer === 'late') timers.add(setTimeout(() => void report(), LATE_MS));
    else if (answer === 'duplicate') await Promise.all(Array.from({ length: COPIES }, report));
    else if (answer !== 'silent') await report();
  }

  /** The demo answers to several names of the loopback address, and a login belongs to one. */
  function returnAddress({ site = '', order_id = '' }: Form, ans: string): string {
    const port = new URL(siteUrl).port;
    const names = ['localhost', '127.0.0.1', '[::1]'].map((name) => `http://${name}:${port}`);
    const query = new URLSearchParams({ order_id, ans }).toString();
    return `${names.includes(site) ? site : siteUrl}${RETURN_PATH}?${query}`;
  }

  const http = Fastify({ forceCloseConnections: true });
  await http.register(formbody);
  http.route<{ Querystring: Form; Body: Form | undefined }>({
    method: ['GET', 'POST'],
    url: '/wap-frontflex/flexforms/stand-in',
    async handler({ method, query: form, body }, reply) {
      reply.type('text/html; charset=utf-8');
      const fault = faultOf(form, salt);
      if (fault) return reply.code(400).send(faultPage(fault));
      if (method !== 'POST') {
        return checkoutPage(form.initialPrice ?? '', CURRENCIES[form.currencyCode ?? ''] ?? '');
      }
      const isApproved = body?.choice === 'approve' && answer !== 'decline';
      if (isApproved) await approve(form);
      else await notify('NewSaleFailure', form, { transactionId: newId() });
      return reply.redirect(returnAddress(form, isApproved ? 'Y' : 'NDECLINED'), 303);
    },
  });
  const address = await http.listen({ host: '127.0.0.1', port: 0 });

  return {
    env: {
      FOOTLIGHT_CCBILL_URL: address,
      FOOTLIGHT_CCBILL_ACCOUNT: ACCOUNT.clientAccnum,
      FOOTLIGHT_CCBILL_SUBACCOUNT: ACCOUNT.clientSubacc,
      FOOTLIGHT_CCBILL_FLEX_ID: 'stand-in',
      FOOTLIGHT_CCBILL_SALT: salt,
      FOOTLIGHT_CCBILL_WEBHOOK_SECRET: secret,
      FOOTLIGHT_CCBILL_SENDERS: '127.0.0.1 ::1',
    },
    setAnswer: (next) => void (answer = next),
    async close() {
      timers.forEach(clearTimeout);
      await http.close();
    },
  };
}
