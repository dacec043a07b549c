import ipaddr from 'ipaddr.js';
import * as z from 'zod/mini';
import {
  defineSettings,
  kinds,
  refuseFaults,
  type Mode,
  type ValuesOf,
} from '#server/platform/settings.ts';

const matching = (pattern: RegExp, expected: string) =>
  z.optional(z.string().check(z.regex(pattern, `expected ${expected}`)));

export const billingSettings = defineSettings({
  account: {
    env: 'FOOTLIGHT_CCBILL_ACCOUNT',
    about: 'Your CCBill account number. Without the CCBill settings, nobody can buy tokens.',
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
    schema: matching(/^[\w-]{24,200}$/, 'at least 24 letters and digits'),
  },
  senders: {
    env: 'FOOTLIGHT_CCBILL_SENDERS',
    about: "Addresses or ranges that CCBill's webhooks come from.",
    schema: kinds.list.check(
      z.refine(
        (list) => list.every((text) => ipaddr.isValid(text) || ipaddr.isValidCIDR(text)),
        'expected IP addresses or CIDR ranges',
      ),
    ),
    default: '64.38.212.0/24 64.38.215.0/24 64.38.240.0/24 64.38.241.0/24',
  },
  url: {
    env: 'FOOTLIGHT_CCBILL_URL',
    about: "Where CCBill's forms are. Production accepts only an https address at ccbill.com.",
    schema: kinds.url,
    default: 'https://api.ccbill.com',
  },
});

type Values = ValuesOf<typeof billingSettings>;
export type CcbillConfig = { [Name in keyof Values]: NonNullable<Values[Name]> };

const REQUIRED = ['account', 'subaccount', 'flexId', 'salt', 'webhookSecret'] as const;

export function isListed(senders: string[], ip: string): boolean {
  if (!ipaddr.isValid(ip)) return false;
  const address = ipaddr.process(ip);
  return senders.some((text) => {
    if (!text.includes('/')) return ipaddr.process(text).toString() === address.toString();
    const range = ipaddr.parseCIDR(text);
    return range[0].kind() === address.kind() && address.match(range);
  });
}

/** A stand-in approves whatever it is asked to, so on a real site it would give tokens away. */
function standInFaults({ url, senders }: Values): string[] {
  const { protocol, hostname } = new URL(url);
  const faults: string[] = [];
  if (protocol !== 'https:' || !hostname.endsWith('.ccbill.com')) {
    faults.push(
      `${billingSettings.url.env} must be https at ccbill.com. A stand-in works only in the demo.`,
    );
  }
  if (isListed(senders, '127.0.0.1') || isListed(senders, '::1')) {
    faults.push(
      `${billingSettings.senders.env} must not cover this machine. Behind a proxy, set FOOTLIGHT_TRUSTED_PROXIES.`,
    );
  }
  return faults;
}

/** Undefined when CCBill is off. Half a configuration is an error that names what is missing. */
export function ccbillConfigOf(values: Values, mode: Mode): CcbillConfig | undefined {
  const missing = REQUIRED.filter((name) => values[name] === undefined);
  if (missing.length === REQUIRED.length) return undefined;
  refuseFaults([
    ...missing.map(
      (name) => `${billingSettings[name].env} is not set. ${billingSettings[name].about}`,
    ),
    ...(mode === 'production' ? standInFaults(values) : []),
  ]);
  return values as CcbillConfig;
}
