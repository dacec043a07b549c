import ipaddr from 'ipaddr.js';
import * as z from 'zod/mini';
import { paymentMethod } from '#protocol/billing/routes.ts';
import {
  defineSettings,
  kinds,
  refuseFaults,
  type Mode,
  type SettingGroup,
  type ValuesOf,
} from '#server/platform/settings.ts';

const matching = (pattern: RegExp, expected: string) =>
  z.optional(z.string().check(z.regex(pattern, `expected ${expected}`)));

const webhookSecret = matching(/^[\w-]{24,200}$/, 'at least 24 letters and digits');
const senders = kinds.list.check(
  z.refine(
    (list) => list.every((text) => ipaddr.isValid(text) || ipaddr.isValidCIDR(text)),
    'expected IP addresses or CIDR ranges',
  ),
);
const secret = (env: string, about: string) => ({ env, about, schema: kinds.optionalText });
const address = (env: string, about: string, fallback: string) => ({
  env,
  about,
  schema: kinds.url,
  default: fallback,
});

export const ccbillSettings = defineSettings({
  account: {
    env: 'FOOTLIGHT_CCBILL_ACCOUNT',
    about: 'Your CCBill account number.',
    schema: matching(/^\d{6}$/, 'six digits'),
  },
  subaccount: {
    env: 'FOOTLIGHT_CCBILL_SUBACCOUNT',
    about: 'The CCBill subaccount that has dynamic pricing.',
    schema: matching(/^\d{4}$/, 'four digits'),
  },
  flexId: {
    env: 'FOOTLIGHT_CCBILL_FLEX_ID',
    about: 'The id of the FlexForm.',
    schema: matching(/^[\w-]+$/, 'letters, digits and dashes'),
  },
  salt: {
    env: 'FOOTLIGHT_CCBILL_SALT',
    about: "The subaccount's salt, which signs prices and approvals.",
    schema: kinds.optionalText,
  },
  webhookSecret: {
    env: 'FOOTLIGHT_CCBILL_WEBHOOK_SECRET',
    about: "At least 24 random letters and digits, which end the webhook's address.",
    schema: webhookSecret,
  },
  senders: {
    env: 'FOOTLIGHT_CCBILL_SENDERS',
    about: "Addresses or ranges that CCBill's webhooks come from.",
    schema: senders,
    default: '64.38.212.0/24 64.38.215.0/24 64.38.240.0/24 64.38.241.0/24',
  },
  url: {
    env: 'FOOTLIGHT_CCBILL_URL',
    about: "Where CCBill's forms are. Production accepts only an https address at ccbill.com.",
    schema: kinds.url,
    default: 'https://api.ccbill.com',
  },
  dataLinkUser: secret(
    'FOOTLIGHT_CCBILL_DATALINK_USER',
    'A Data Link login. Saved cards, memberships and refunds need one.',
  ),
  dataLinkPassword: secret('FOOTLIGHT_CCBILL_DATALINK_PASSWORD', "That login's password."),
  appId: secret(
    'FOOTLIGHT_CCBILL_APP_ID',
    "The backend application id, to charge the card form's payment tokens.",
  ),
  appSecret: secret('FOOTLIGHT_CCBILL_APP_SECRET', "That application's secret."),
  dataLinkUrl: address(
    'FOOTLIGHT_CCBILL_DATALINK_URL',
    'Where CCBill takes cancellations and refunds.',
    'https://datalink.ccbill.com',
  ),
  billingUrl: address(
    'FOOTLIGHT_CCBILL_BILLING_URL',
    'Where CCBill charges the card of an earlier sale.',
    'https://bill.ccbill.com',
  ),
});

export const epochSettings = defineSettings({
  key: secret('FOOTLIGHT_EPOCH_KEY', "The merchant key, which signs Epoch's postbacks."),
  webhookSecret: {
    env: 'FOOTLIGHT_EPOCH_WEBHOOK_SECRET',
    about: "At least 24 random letters and digits, which end the postback's address.",
    schema: webhookSecret,
  },
  senders: {
    env: 'FOOTLIGHT_EPOCH_SENDERS',
    about: 'The addresses that Epoch publishes at epoch.com/ip_list.php.',
    schema: senders,
  },
  products: {
    env: 'FOOTLIGHT_EPOCH_PRODUCTS',
    about:
      'The pi_code for each price, as in `10.99=abc 9.99/month=def`. Other prices are not sold there.',
    schema: kinds.list.check(
      z.refine(
        (list) => list.every((entry) => /^\d+\.\d\d(\/month)?=\S+$/.test(entry)),
        'expected PRICE=CODE',
      ),
    ),
  },
  authUser: secret(
    'FOOTLIGHT_EPOCH_USER',
    "A login to Epoch's customer service API. Memberships need one.",
  ),
  authPassword: secret('FOOTLIGHT_EPOCH_PASSWORD', "That login's password."),
  url: address('FOOTLIGHT_EPOCH_URL', "Where Epoch's forms are.", 'https://wnu.com'),
  apiUrl: address(
    'FOOTLIGHT_EPOCH_API_URL',
    'Where Epoch takes cancellations.',
    'https://epoch.com',
  ),
  methods: {
    env: 'FOOTLIGHT_EPOCH_METHODS',
    about: 'The kinds of payment sent to Epoch. Production accepts only `credit`.',
    schema: z.pipe(kinds.list, z.array(paymentMethod)),
    default: 'credit',
  },
});

export const btcpaySettings = defineSettings({
  url: {
    env: 'FOOTLIGHT_BTCPAY_URL',
    about: 'Your BTCPay Server. Production accepts only https.',
    schema: z.optional(kinds.url),
  },
  storeId: {
    env: 'FOOTLIGHT_BTCPAY_STORE',
    about: "The store's id.",
    schema: matching(/^\w+$/, 'letters and digits'),
  },
  apiKey: secret('FOOTLIGHT_BTCPAY_API_KEY', 'A key that may create and view invoices.'),
  webhookSecret: secret('FOOTLIGHT_BTCPAY_WEBHOOK_SECRET', "The secret of the store's webhook."),
});

type Configured<Group extends SettingGroup, Name extends keyof Group> = ValuesOf<Group> & {
  [Key in Name]: NonNullable<ValuesOf<Group>[Key]>;
};

const CCBILL_NEEDS = ['account', 'subaccount', 'flexId', 'salt', 'webhookSecret'] as const;
const EPOCH_NEEDS = ['key', 'webhookSecret', 'senders', 'products'] as const;
const BTCPAY_NEEDS = ['url', 'storeId', 'apiKey', 'webhookSecret'] as const;

export type CcbillConfig = Configured<typeof ccbillSettings, (typeof CCBILL_NEEDS)[number]>;
export type EpochConfig = Configured<typeof epochSettings, (typeof EPOCH_NEEDS)[number]>;
export type BtcpayConfig = Configured<typeof btcpaySettings, (typeof BTCPAY_NEEDS)[number]>;

export function isListed(listed: string[], ip: string): boolean {
  if (!ipaddr.isValid(ip)) return false;
  const sender = ipaddr.process(ip);
  return listed.some((text) => {
    if (!text.includes('/')) return ipaddr.process(text).toString() === sender.toString();
    const range = ipaddr.parseCIDR(text);
    return range[0].kind() === sender.kind() && sender.match(range);
  });
}

/** A stand-in approves whatever it is asked to, so on a real site it would give tokens away. */
function hostFaults({ env }: { env: string }, url: string, domain = ''): string[] {
  const { protocol, hostname } = new URL(url);
  if (protocol === 'https:' && `.${hostname}`.endsWith(domain && `.${domain}`)) return [];
  return [`${env} must be https${domain && ` at ${domain}`}. A stand-in works only in the demo.`];
}

const senderFaults = ({ env }: { env: string }, listed: string[]): string[] =>
  isListed(listed, '127.0.0.1') || isListed(listed, '::1')
    ? [`${env} must not cover this machine. Behind a proxy, set FOOTLIGHT_TRUSTED_PROXIES.`]
    : [];

/** Undefined when the biller is off. Half a configuration is an error that names what is missing. */
function configReader<Group extends SettingGroup, Name extends keyof Group>(
  group: Group,
  needs: readonly Name[],
  productionFaults: (values: ValuesOf<Group>) => string[],
): (values: ValuesOf<Group>, mode: Mode) => Configured<Group, Name> | undefined {
  return (values, mode) => {
    const missing = needs.filter(
      (name) => !(values[name] as { length: number } | undefined)?.length,
    );
    if (missing.length === needs.length) return undefined;
    refuseFaults([
      ...missing.map((name) => `${group[name]?.env} is not set. ${group[name]?.about}`),
      ...(mode === 'production' ? productionFaults(values) : []),
    ]);
    return values as Configured<Group, Name>;
  };
}

export const ccbillConfigOf = configReader(ccbillSettings, CCBILL_NEEDS, (values) => [
  ...(['url', 'dataLinkUrl', 'billingUrl'] as const).flatMap((name) =>
    hostFaults(ccbillSettings[name], values[name], 'ccbill.com'),
  ),
  ...senderFaults(ccbillSettings.senders, values.senders),
]);

export const epochConfigOf = configReader(epochSettings, EPOCH_NEEDS, (values) => [
  ...hostFaults(epochSettings.url, values.url, 'wnu.com'),
  ...hostFaults(epochSettings.apiUrl, values.apiUrl, 'epoch.com'),
  ...senderFaults(epochSettings.senders, values.senders),
  ...(values.methods.join() === 'credit' ? [] : [`${epochSettings.methods.env} must be credit.`]),
]);

export const btcpayConfigOf = configReader(btcpaySettings, BTCPAY_NEEDS, ({ url }) =>
  url ? hostFaults(btcpaySettings.url, url) : [],
);
