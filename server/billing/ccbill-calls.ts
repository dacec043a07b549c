import * as z from 'zod/mini';
import { ask, decimalOf, withQuery, type Biller, type ChargeAnswer } from './biller.ts';
import type { CcbillConfig } from './biller-settings.ts';
import type { OrderRow } from './tables.ts';

/** A single sale must name a period, and this is the shortest. Tokens do not expire. */
export const SINGLE_SALE_DAYS = '2';

/** The charge was never sent, or was turned away before any bank was asked. */
const NOT_CHARGED = { declineCode: 'NMYRETRY' };

const bearer = z.object({ access_token: z.string() });
const code = z.nullish(z.union([z.string(), z.number()]));
const tokenCharge = z.object({ approved: z.boolean(), declineCode: code });

const elementOf = (name: string, xml: string): string | undefined =>
  new RegExp(`<${name}>\\s*([^<]*?)\\s*</${name}>`).exec(xml)?.[1];

/** What we ask of CCBill, server to server. It needs a Data Link login. */
export function ccbillCalls(
  config: CcbillConfig,
  timeoutMs: number,
): Pick<Biller, 'charge' | 'stopRenewing' | 'refund'> {
  const { account, subaccount, dataLinkUser, dataLinkPassword, appId, appSecret } = config;
  if (!dataLinkUser || !dataLinkPassword) return {};
  const login = {
    ...{ clientAccnum: account, usingSubacc: subaccount },
    ...{ username: dataLinkUser, password: dataLinkPassword, returnXML: '1' },
  };

  async function manage(action: string, subscriptionId: string): Promise<void> {
    const query = { ...login, action, subscriptionId };
    const url = withQuery(config.dataLinkUrl, '/utils/subscriptionManagement.cgi', query);
    const result = elementOf('results', (await ask(url, timeoutMs)).text);
    if (result !== '1') throw new Error(`CCBill answered ${action} with ${result ?? 'no result'}.`);
  }

  async function chargeBySale(order: OrderRow, subscriptionId: string): Promise<ChargeAnswer> {
    const url = withQuery(config.billingUrl, '/jpost/billingApi.cgi', {
      ...{ ...login, action: 'chargeByPreviousTransactionId', subscriptionId },
      ...{ newClientAccnum: account, newClientSubacc: subaccount, sharedAuthentication: '1' },
      ...{ initialPrice: decimalOf(order.price_cents), initialPeriod: SINGLE_SALE_DAYS },
      ...{ recurringPrice: '0', recurringPeriod: '0', rebills: '0' },
      ...{ currencyCode: order.currency, order_id: order.id },
    });
    const { text } = await ask(url, timeoutMs);
    const [approved, saleId] = ['approved', 'subscriptionId'].map((name) => elementOf(name, text));
    if (approved === '1' && saleId) return { saleId };
    if (approved === '0') return { declineCode: elementOf('declineCode', text) ?? '' };
    if (Number(elementOf('results', text) || NaN) <= 0) return NOT_CHARGED;
    throw new Error('CCBill gave a charge no clear answer.');
  }

  async function logIn(): Promise<string> {
    const { text } = await ask(new URL('/ccbill-auth/oauth/token', config.url), timeoutMs, {
      method: 'POST',
      headers: { authorization: `Basic ${btoa(`${appId}:${appSecret}`)}` },
      body: new URLSearchParams({ grant_type: 'client_credentials' }),
    });
    return bearer.parse(JSON.parse(text)).access_token;
  }

  async function chargeByToken(order: OrderRow, token: string): Promise<ChargeAnswer> {
    const access = appId && (await logIn().catch(() => undefined));
    if (!access) return NOT_CHARGED;
    const url = new URL(`/transactions/payment-tokens/${encodeURIComponent(token)}`, config.url);
    const { status, text } = await ask(url, timeoutMs, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${access}`,
        accept: 'application/vnd.mcn.transaction-service.api.v.2+json',
        'content-type': 'application/json',
      },
      body: JSON.stringify({
        ...{ clientAccnum: Number(account), clientSubacc: Number(subaccount) },
        ...{ initialPrice: order.price_cents / 100, initialPeriod: Number(SINGLE_SALE_DAYS) },
        currencyCode: Number(order.currency),
        passThroughInfo: [{ name: 'order_id', value: order.id }],
      }),
    });
    if ([400, 401, 403, 404].includes(status)) return NOT_CHARGED;
    const { approved, declineCode } = tokenCharge.parse(JSON.parse(text));
    if (!approved) return { declineCode: String(declineCode ?? '') };
    // Read as text, since a JavaScript number would round an id of 19 digits.
    const saleId = /"subscriptionId"\s*:\s*"?(\w+)/.exec(text)?.[1];
    if (!saleId || saleId === 'null') throw new Error('CCBill approved a charge without its id.');
    return { saleId };
  }

  return {
    charge: (order, { token, token_kind }) =>
      (token_kind === 'sale' ? chargeBySale : chargeByToken)(order, token),
    stopRenewing: (subscription) => manage('cancelSubscription', subscription),
    refund: (saleId) => manage('voidOrRefundTransaction', saleId),
  };
}
