import { randomBytes } from 'node:crypto';
import type { FastifyReply } from 'fastify';
import type { Form, Stage } from './biller.ts';

export const ACCOUNT = { clientAccnum: '900000', clientSubacc: '0000' };

/** What the stand-in has done, for tests to hold against the site. */
export interface Books {
  /** The order of every charge of a saved card that was asked for. */
  charges: string[];
  refunds: string[];
  renewing: Map<string, { price: string; dueAt: number }>;
}

interface TokenCharge {
  clientAccnum: number;
  initialPrice: number;
  currencyCode: number;
  passThroughInfo: { name: string; value: string }[];
}

const xml = (content: string | number): string =>
  `<?xml version='1.0' standalone='yes'?>\n<results>${content}</results>`;

/** The server-to-server half of CCBill. Gives the settings with its logins. */
export function serveCcbillCalls(
  stage: Stage,
  books: Books,
  sell: (form: Form) => Promise<string>,
): Record<string, string> {
  const [password = '', appSecret = '', bearer] = [1, 2, 3].map(() =>
    randomBytes(12).toString('hex'),
  );
  const isLoggedIn = (query: Form): boolean =>
    query.password === password && query.clientAccnum === ACCOUNT.clientAccnum;
  const isCutOff = (): boolean => ['late', 'silent'].includes(stage.answer());

  async function charge(
    form: Form,
    reply: FastifyReply,
  ): Promise<{ subscriptionId?: string; declineCode?: string }> {
    books.charges.push(form.order_id ?? '');
    const declineCode = stage.refusalOf('approve');
    if (declineCode) return { declineCode };
    const subscriptionId = await sell(form);
    if (isCutOff()) reply.raw.destroy();
    return { subscriptionId };
  }

  stage.http.get<{ Querystring: Form }>('/jpost/billingApi.cgi', async ({ query }, reply) => {
    const { action, subscriptionId: previous, initialPrice, currencyCode, order_id } = query;
    if (!isLoggedIn(query) || action !== 'chargeByPreviousTransactionId' || !previous)
      return xml(-1);
    const { subscriptionId, declineCode } = await charge(
      { initialPrice, currencyCode, order_id },
      reply,
    );
    return subscriptionId
      ? xml(`<approved>1</approved><subscriptionId>${subscriptionId}</subscriptionId>`)
      : xml(`<approved>0</approved><declineCode>${declineCode}</declineCode>`);
  });

  stage.http.get<{ Querystring: Form }>('/utils/subscriptionManagement.cgi', ({ query }, reply) => {
    const { action, subscriptionId = '' } = query;
    if (isCutOff()) return reply.code(503).send('');
    if (!isLoggedIn(query)) return xml(-1);
    if (action === 'cancelSubscription') books.renewing.delete(subscriptionId);
    else if (action === 'voidOrRefundTransaction') books.refunds.push(subscriptionId);
    else return xml(-6);
    return xml(1);
  });

  stage.http.post('/ccbill-auth/oauth/token', ({ headers }, reply) =>
    headers.authorization === `Basic ${btoa(`stand-in:${appSecret}`)}`
      ? { access_token: bearer, token_type: 'bearer', expires_in: 3600 }
      : reply.code(401).send({}),
  );

  stage.http.post<{ Body: TokenCharge }>(
    '/transactions/payment-tokens/:id',
    async ({ headers, body }, reply) => {
      if (headers.authorization !== `Bearer ${bearer}`) return reply.code(401).send({});
      if (String(body.clientAccnum) !== ACCOUNT.clientAccnum)
        return reply.code(400).send({ errorCode: 100100 });
      const form = {
        ...Object.fromEntries(body.passThroughInfo.map(({ name, value }) => [name, value])),
        ...{ initialPrice: body.initialPrice.toFixed(2), currencyCode: String(body.currencyCode) },
      };
      const answer = await charge(form, reply);
      return { ...answer, approved: answer.subscriptionId !== undefined };
    },
  );

  return {
    FOOTLIGHT_CCBILL_DATALINK_USER: 'stand-in',
    FOOTLIGHT_CCBILL_DATALINK_PASSWORD: password,
    FOOTLIGHT_CCBILL_APP_ID: 'stand-in',
    FOOTLIGHT_CCBILL_APP_SECRET: appSecret,
  };
}
