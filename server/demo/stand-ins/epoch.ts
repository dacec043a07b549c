import { createHmac, randomBytes } from 'node:crypto';
import { webhookRoutes } from '#protocol/billing/shop-routes.ts';
import { pathOf } from '#protocol/route.ts';
import { backTo, createStage, newId, post, type BillerStandIn, type Form } from './biller.ts';
import { checkoutPage, faultPage } from './biller-page.ts';

export interface EpochStandIn extends BillerStandIn {
  /** The members whose subscriptions were cancelled. */
  cancelled: string[];
  /** Posts a line of the DataPlus feed. */
  feed: (fields: Record<string, string>) => Promise<void>;
}

/** Epoch sells only products that were set up there. These are the demo's prices, by `pi_code`. */
const PRODUCTS = new Map(
  '3.00 5.99 9.99 10.99 20.99 50.99 80.00 100.00 4.99/month 14.99/month 34.99/month'
    .split(' ')
    .map((price, index) => [`demo${index}`, price]),
);

const FORMS: Form = {
  credit: "Epoch's card form",
  paypal: 'a payment wallet',
  cashtocode: 'a code that is paid in cash',
};

function signed(fields: Record<string, string>, key: string): Record<string, string> {
  const names = Object.keys(fields)
    .filter((name) => fields[name])
    .sort();
  const hmac = createHmac('md5', key);
  for (const name of names) hmac.update(name).update(fields[name] ?? '');
  return { ...fields, epoch_digest: hmac.digest('hex') };
}

/** A local server that speaks Epoch's join form and postbacks. It also plays a wallet and a cash code. */
export async function startEpochStandIn({ siteUrl }: { siteUrl: string }): Promise<EpochStandIn> {
  const [key = '', secret = '', password = ''] = [1, 2, 3].map(() =>
    randomBytes(16).toString('hex'),
  );
  const stage = await createStage();
  const cancelled: string[] = [];
  const feed = (fields: Record<string, string>): Promise<void> =>
    post(siteUrl + pathOf(webhookRoutes.epoch, { params: { secret } }), {
      body: new URLSearchParams(fields),
    });

  stage.http.route<{ Querystring: Form; Body: Form | undefined }>({
    method: ['GET', 'POST'],
    url: '/secure/services/',
    async handler({ method, query, body }, reply) {
      reply.type('text/html; charset=utf-8');
      const { api, pi_code = '', pi_returnurl = '', x_order_id = '', x_method = '' } = query;
      const [price, period] = PRODUCTS.get(pi_code)?.split('/') ?? [];
      if (api !== 'join' || !price) return reply.code(400).send(faultPage('Unknown product.'));
      if (method !== 'POST') {
        return checkoutPage({
          price,
          currency: 'USD',
          standsFor: FORMS[x_method] ?? 'Epoch',
          renews: period !== undefined,
        });
      }
      const refusal = stage.refusalOf(body?.choice);
      const id = newId();
      const result = {
        ...{
          ans: refusal ?? `Y${id.slice(-6)}`,
          transaction_id: id,
          pi_code,
          email: 'buyer@example.com',
        },
        amount: stage.answer() === 'wrong_amount' ? '2.95' : price,
      };
      const postback = signed(
        { ...result, member_id: `m${id}`, x_order_id },
        stage.answer() === 'badly_signed' ? 'another key' : key,
      );
      await (refusal ? feed(postback) : stage.report(() => feed(postback)));
      return reply.redirect(backTo(siteUrl, pi_returnurl, signed(result, key)), 303);
    },
  });

  stage.http.get<{ Querystring: Form }>(
    '/services/customer_search/index.json',
    ({ query }, reply) => {
      if (query.auth_pass !== password || query.api_action !== 'cancel')
        return reply.code(403).send({});
      cancelled.push(query.member_id ?? '');
      return {};
    },
  );
  const address = await stage.listen();

  return {
    ...{ ...stage, cancelled, feed },
    env: {
      FOOTLIGHT_EPOCH_URL: address,
      FOOTLIGHT_EPOCH_API_URL: address,
      FOOTLIGHT_EPOCH_KEY: key,
      FOOTLIGHT_EPOCH_WEBHOOK_SECRET: secret,
      FOOTLIGHT_EPOCH_SENDERS: '127.0.0.1 ::1',
      FOOTLIGHT_EPOCH_USER: 'stand-in',
      FOOTLIGHT_EPOCH_PASSWORD: password,
      FOOTLIGHT_EPOCH_METHODS: Object.keys(FORMS).join(' '),
      FOOTLIGHT_EPOCH_PRODUCTS: [...PRODUCTS].map(([code, price]) => `${price}=${code}`).join(' '),
    },
  };
}
