import { createHmac } from 'node:crypto';
import { RETURN_PATH } from '#protocol/billing/rules.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { secretsMatch } from '#server/platform/signer.ts';
import {
  ask,
  decimalOf,
  readerOf,
  refuseNotice,
  US_DOLLAR,
  withQuery,
  type Biller,
  type Notice,
  type Webhook,
} from './biller.ts';
import { isListed, type EpochConfig } from './biller-settings.ts';

/** The feed repeats sales too, but without our order. Their own postback is what credits them. */
const FEED_KINDS = new Map<string, Notice['kind']>([
  ['N', 'renewal'],
  ['C', 'refund'],
  ['D', 'chargeback'],
  ['X', 'chargeback'],
]);

export function epochDigest(fields: Record<string, unknown>, key: string): string {
  const text = Object.entries(fields)
    .map(([name, value]) => [name, String(value).trim()] as const)
    .filter(([name, value]) => name !== 'epoch_digest' && value !== '')
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map((pair) => pair.join(''))
    .join('');
  return createHmac('md5', key).update(text).digest('hex');
}

export interface Epoch extends Biller {
  /** Undefined for a line of the feed that says nothing new. */
  readNotice: (webhook: Webhook) => Notice | undefined;
}

function feedNotice(field: (key: string) => string): Notice | undefined {
  const base = { biller: 'epoch', orderId: null, currency: US_DOLLAR };
  const cancelled = field('mcs_or_idx');
  if (cancelled) {
    return {
      ...base,
      kind: 'stop',
      event: 'cancel',
      reference: cancelled,
      subscription: cancelled,
      amount: '',
    };
  }
  const event = field('ets_transaction_type');
  const kind = FEED_KINDS.get(event);
  if (!kind) return undefined;
  return {
    ...{ ...base, kind, event },
    reference: field(kind === 'renewal' ? 'ets_transaction_id' : 'ets_ref_trans_ids'),
    subscription: kind === 'renewal' ? field('ets_member_idx') : undefined,
    amount: field('ets_transaction_amount').replace(/^-/, ''),
  };
}

export function createEpoch(config: EpochConfig, timeoutMs: number): Epoch {
  const { authUser, authPassword } = config;
  const codeOf: (goods: Parameters<Biller['sells']>[0]) => string | undefined = (goods) => {
    const price = `${decimalOf(goods.price_cents)}${goods.membership ? '/month' : ''}=`;
    return config.products.find((entry) => entry.startsWith(price))?.slice(price.length);
  };

  async function stopRenewing(member: string): Promise<void> {
    const url = withQuery(config.apiUrl, '/services/customer_search/index.json', {
      ...{ auth_user: authUser ?? '', auth_pass: authPassword ?? '' },
      ...{ api_action: 'cancel', member_id: member, cancel_reason: 'Requested by the member' },
    });
    const { status, text } = await ask(url, timeoutMs);
    if (status !== 200 || /error|fail/i.test(text)) throw new Error('Epoch did not cancel.');
  }

  return {
    name: 'epoch',
    title: 'Epoch',
    methods: config.methods,
    sells: (goods) => codeOf(goods) !== undefined && (!goods.membership || Boolean(authUser)),
    ...(authUser && { stopRenewing }),

    checkout(order, siteOrigin) {
      const url = withQuery(config.url, '/secure/services/', {
        ...{ api: 'join', pi_code: codeOf(order) ?? '', reseller: 'a', no_userpass: '1' },
        pi_returnurl: `${siteOrigin}${RETURN_PATH}?order_id=${order.id}`,
        ...{ x_order_id: order.id, x_method: order.method },
      });
      return Promise.resolve({ url: url.href });
    },

    readNotice({ secret, ip, fields }) {
      if (!secretsMatch(secret, config.webhookSecret)) throw shellRefusals.not_found();
      if (!isListed(config.senders, ip)) throw refuseNotice(`${ip} is not a listed sender`);
      const field = readerOf(fields);
      const ans = field('ans');
      if (!ans) return feedNotice(field);

      if (!secretsMatch(field('epoch_digest').toLowerCase(), epochDigest(fields, config.key))) {
        throw refuseNotice('its digest is wrong');
      }
      if (ans.includes('YGOODTEST')) throw refuseNotice('it was paid with a test card');
      if (!field('transaction_id')) throw refuseNotice('it names no transaction');
      const isSale = ans.startsWith('Y');
      return {
        biller: 'epoch',
        kind: isSale ? 'sale' : 'decline',
        event: isSale ? 'sale' : 'decline',
        reference: field('transaction_id'),
        orderId: field('x_order_id') || null,
        amount: field('amount'),
        currency: ['', 'USD'].includes(field('currency')) ? US_DOLLAR : field('currency'),
        subscription: field('member_id'),
        declineCode: ans,
      };
    },
  };
}
