import { createHmac, randomBytes } from 'node:crypto';
import { webhookRoutes } from '#protocol/billing/shop-routes.ts';
import { pathOf } from '#protocol/route.ts';
import {
  BILLER_ANSWERS,
  backTo,
  createStage,
  newId,
  post,
  type BillerStandIn,
  type Form,
} from './biller.ts';
import { checkoutPage, faultPage } from './biller-page.ts';

/** The last two let the invoice expire with all, or a part, of its amount paid. */
export const BTCPAY_ANSWERS = [...BILLER_ANSWERS, 'paid_late', 'paid_partly'] as const;

interface NewInvoice {
  amount: string;
  currency: string;
  metadata: unknown;
  checkout: { redirectURL: string };
}

type Invoice = NewInvoice & {
  id: string;
  checkoutLink: string;
  status: string;
  additionalStatus: string;
};

const STORE = 'standin';
const LAPSES: Form = { paid_late: 'PaidLate', paid_partly: 'PaidPartial' };

/** A local server that speaks the invoice calls and webhooks of BTCPay Server's Greenfield API. */
export async function startBtcpayStandIn({ siteUrl }: { siteUrl: string }): Promise<BillerStandIn> {
  const [apiKey = '', secret = ''] = [1, 2].map(() => randomBytes(16).toString('hex'));
  const stage = await createStage();
  const invoices = new Map<string, Invoice>();
  const path = `/api/v1/stores/${STORE}/invoices`;

  function notify(type: string, { id, metadata }: Invoice, key: string): Promise<void> {
    // Indented, as the real server's is: the signature covers these very bytes.
    const body = JSON.stringify(
      { deliveryId: newId(), type, storeId: STORE, invoiceId: id, metadata },
      null,
      2,
    );
    const signature = `sha256=${createHmac('sha256', key).update(body).digest('hex')}`;
    const headers = { 'content-type': 'application/json', 'btcpay-sig': signature };
    return post(siteUrl + pathOf(webhookRoutes.btcpay), { headers, body });
  }

  async function pay(invoice: Invoice): Promise<void> {
    const answer = stage.answer();
    const lapse = LAPSES[answer];
    Object.assign(invoice, {
      status: lapse ? 'Expired' : 'Settled',
      additionalStatus: lapse ?? 'None',
    });
    if (answer === 'wrong_amount') invoice.amount = '2.95';
    const key = answer === 'badly_signed' ? 'another secret' : secret;
    await stage.report(() =>
      notify(lapse ? 'InvoicePaymentSettled' : 'InvoiceSettled', invoice, key),
    );
  }

  stage.http.addHook('onRequest', async ({ url, headers }, reply) => {
    if (url.startsWith('/api/') && headers.authorization !== `token ${apiKey}`)
      await reply.code(401).send({});
  });

  stage.http.post<{ Body: NewInvoice }>(path, ({ body }, reply) => {
    if (typeof body.amount !== 'string') return reply.code(422).send([]);
    const id = newId();
    invoices.set(id, {
      ...body,
      id,
      checkoutLink: `${address}/i/${id}`,
      status: 'New',
      additionalStatus: 'None',
    });
    return invoices.get(id);
  });

  stage.http.get<{ Params: { id: string } }>(
    `${path}/:id`,
    ({ params }, reply) => invoices.get(params.id) ?? reply.code(404).send({}),
  );

  stage.http.route<{ Params: { id: string }; Body: Form | undefined }>({
    method: ['GET', 'POST'],
    url: '/i/:id',
    async handler({ method, params, body }, reply) {
      reply.type('text/html; charset=utf-8');
      const invoice = invoices.get(params.id);
      if (!invoice) return reply.code(404).send(faultPage('Unknown invoice.'));
      const { amount: price, currency, checkout } = invoice;
      if (method !== 'POST')
        return checkoutPage({ price, currency, standsFor: 'a BTCPay Server invoice' });
      const refusal = stage.refusalOf(body?.choice);
      if (!refusal) await pay(invoice);
      return reply.redirect(
        backTo(siteUrl, checkout.redirectURL, refusal ? { ans: 'N' } : {}),
        303,
      );
    },
  });
  const address = await stage.listen();

  return {
    ...stage,
    env: {
      FOOTLIGHT_BTCPAY_URL: address,
      FOOTLIGHT_BTCPAY_STORE: STORE,
      FOOTLIGHT_BTCPAY_API_KEY: apiKey,
      FOOTLIGHT_BTCPAY_WEBHOOK_SECRET: secret,
    },
  };
}
