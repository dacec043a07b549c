import { createHmac } from 'node:crypto';
import * as z from 'zod/mini';
import { RETURN_PATH } from '#protocol/billing/rules.ts';
import { secretsMatch } from '#server/platform/signer.ts';
import {
  ask,
  decimalOf,
  readerOf,
  refuseNotice,
  US_DOLLAR,
  type Biller,
  type Notice,
} from './biller.ts';
import type { BtcpayConfig } from './biller-settings.ts';

const EXPIRY_MINUTES = 60;

const invoice = z.object({
  id: z.string(),
  checkoutLink: z.string(),
  amount: z.string(),
  currency: z.string(),
  status: z.string(),
  additionalStatus: z.string(),
  metadata: z.nullish(z.object({ orderId: z.nullish(z.string()) })),
});
type Invoice = z.output<typeof invoice>;

export const btcpaySignature = (secret: string, body: Buffer | string): string =>
  `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;

export interface Btcpay extends Biller {
  /** Checks the signature, then believes only what the invoice itself says. */
  readNotice: (webhook: {
    signature: string;
    body: Buffer;
    fields: Record<string, unknown>;
  }) => Promise<Notice | undefined>;
}

function noticeOf({
  id,
  status,
  additionalStatus,
  metadata,
  amount,
  currency,
}: Invoice): Notice | undefined {
  const hasLapsed = status === 'Expired' || status === 'Invalid';
  if (status !== 'Settled' && !(hasLapsed && additionalStatus.startsWith('Paid'))) return undefined;
  return {
    biller: 'btcpay',
    kind: hasLapsed ? 'doubt' : 'sale',
    event: hasLapsed ? additionalStatus : status,
    reference: id,
    orderId: metadata?.orderId ?? null,
    amount,
    currency: currency === 'USD' ? US_DOLLAR : currency,
  };
}

export function createBtcpay(config: BtcpayConfig, timeoutMs: number): Btcpay {
  const invoices = `${config.url.replace(/\/$/, '')}/api/v1/stores/${config.storeId}/invoices`;

  async function call(path: string, body?: unknown): Promise<Invoice> {
    const { status, text } = await ask(new URL(invoices + path), timeoutMs, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `token ${config.apiKey}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    if (status !== 200) throw new Error(`BTCPay Server answered with status ${status}.`);
    return invoice.parse(JSON.parse(text));
  }

  const poll = async (id: string): Promise<Notice | undefined> =>
    noticeOf(await call(`/${encodeURIComponent(id)}`));

  return {
    name: 'btcpay',
    title: 'BTCPay Server',
    methods: ['crypto'],
    sells: ({ membership }) => !membership,
    poll,

    async checkout({ id, price_cents }, siteOrigin) {
      const created = await call('', {
        amount: decimalOf(price_cents),
        currency: 'USD',
        metadata: { orderId: id },
        checkout: {
          redirectURL: `${siteOrigin}${RETURN_PATH}?order_id=${id}`,
          expirationMinutes: EXPIRY_MINUTES,
        },
      });
      return { url: created.checkoutLink, reference: created.id };
    },

    async readNotice({ signature, body, fields }) {
      if (!secretsMatch(signature, btcpaySignature(config.webhookSecret, body))) {
        throw refuseNotice('its signature is wrong');
      }
      const field = readerOf(fields);
      if (field('storeId') !== config.storeId) throw refuseNotice('it is for another store');
      return field('invoiceId') ? poll(field('invoiceId')) : undefined;
    },
  };
}
