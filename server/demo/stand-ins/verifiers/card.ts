import { randomBytes, randomUUID } from 'node:crypto';
import { refuse, type Stage } from './common.ts';

/** `decline` refuses every card in the widget. `unknown_token` has the biller disown its token. */
export const CARD_ANSWERS = ['ask', 'decline', 'unknown_token', 'down'] as const;

export const CARD_ACCOUNT = { clientAccnum: 900000, clientSubacc: 0 };
export const CARD_SECRETS = { frontend: randomUUID(), backend: randomUUID() };

const WIDGET = `
const api = new URL(document.currentScript.src).origin;
window.ccbill = {
  CCBillAdvancedWidget: class {
    createPaymentToken(bearer, clientAccnum, clientSubacc) {
      const inputs = [...document.querySelectorAll('[data-ccbill]')];
      const card = Object.fromEntries(inputs.map((input) => [input.dataset.ccbill, input.value]));
      const empty = 'cardNumber expMonth expYear cvv2 nameOnCard firstName lastName country postalCode email'
        .split(' ').filter((name) => !card[name]);
      if (empty.length > 0) throw empty.map((name) => ({ propertyName: name, message: name + ' is required' }));
      return fetch(api + '/payment-tokens/merchant-only', {
        method: 'POST',
        headers: { authorization: 'Bearer ' + bearer, 'content-type': 'application/json' },
        body: JSON.stringify({ clientAccnum, clientSubacc, ...card }),
      });
    }
  },
};`;

/** CCBill's widget, and the calls behind it. A card that ends in 0002 is declined. */
export function serveCardWidget({ http, answer }: Stage): void {
  const bearers = { frontend: randomUUID(), backend: randomUUID() };
  const tokens = new Set<string>();

  http.addHook('onSend', (_request, reply, payload, done) => {
    reply.header('access-control-allow-origin', '*');
    reply.header('access-control-allow-headers', 'authorization, content-type');
    done(null, payload);
  });
  http.options('/payment-tokens/merchant-only', () => '');
  http.get('/widget.js', (_request, reply) => reply.type('text/javascript').send(WIDGET));

  http.post<{ Body: { grant_type?: string } | undefined }>(
    '/ccbill-auth/oauth/token',
    ({ headers, body }, reply) => {
      const pair = (['frontend', 'backend'] as const).find(
        (id) => headers.authorization === `Basic ${btoa(`${id}:${CARD_SECRETS[id]}`)}`,
      );
      if (!pair || body?.grant_type !== 'client_credentials') return refuse(reply, 401);
      return { access_token: bearers[pair], token_type: 'bearer', expires_in: 3600 };
    },
  );

  http.post<{ Body: Record<string, string | undefined> }>(
    '/payment-tokens/merchant-only',
    ({ headers, body }, reply) => {
      if (headers.authorization !== `Bearer ${bearers.frontend}`) return refuse(reply, 401);
      const { cardNumber = '', expYear = '' } = body;
      const isGood =
        /^\d{13,19}$/.test(cardNumber) && !cardNumber.endsWith('0002') && /^20\d\d$/.test(expYear);
      if (!isGood || answer() === 'decline') return refuse(reply, 400);
      const paymentTokenId = `card_${randomBytes(16).toString('hex')}`;
      if (answer() !== 'unknown_token') tokens.add(paymentTokenId);
      return { paymentTokenId, ...CARD_ACCOUNT };
    },
  );

  http.get<{ Params: { id: string } }>(
    '/payment-tokens/:id',
    ({ headers, params: { id } }, reply) => {
      if (headers.authorization !== `Bearer ${bearers.backend}`) return refuse(reply, 401);
      return tokens.has(id) ? { paymentTokenId: id, ...CARD_ACCOUNT } : refuse(reply, 404);
    },
  );
}
