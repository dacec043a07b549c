import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';
import * as z from 'zod/mini';
import type { Platform } from '#server/platform/index.ts';
import {
  defineSettings,
  kinds,
  refuseFaults,
  type SettingGroup,
  type ValuesOf,
} from '#server/platform/settings.ts';

const text = (env: string, about: string) => ({ env, about, schema: kinds.optionalText });
const address = (env: string, about: string, standard: string) => ({
  ...{ env, about, schema: kinds.url },
  default: standard,
});

const pem = (read: (pem: string) => KeyObject) =>
  z.optional(
    z.pipe(
      z.string(),
      z.transform((input, { issues }) => {
        try {
          return read(input.replaceAll('\\n', '\n'));
        } catch {
          issues.push({ code: 'custom', message: 'expected a key in PEM form', input });
          return z.NEVER;
        }
      }),
    ),
  );

export const recordSettings = defineSettings({
  triesPerHour: {
    env: 'FOOTLIGHT_VERIFICATION_TRIES',
    about:
      'How many age checks and ID scans one account may start in an hour. Providers bill each.',
    schema: kinds.integer(1),
    default: '10',
    demoDefault: '100',
  },
  agreementsFolder: text(
    'FOOTLIGHT_AGREEMENTS_DIR',
    'A folder with your own model.txt, camera.txt and partner.txt, in place of the sample agreements.',
  ),
  custodianName: {
    ...text('FOOTLIGHT_CUSTODIAN_NAME', 'The custodian of performer records, for /legal/records.'),
    demoDefault: 'Demo Custodian',
  },
  custodianAddress: {
    ...text(
      'FOOTLIGHT_CUSTODIAN_ADDRESS',
      'The street address at which the records can be inspected.',
    ),
    demoDefault: '1 Example Street, Sampletown',
  },
});

export const yotiSettings = defineSettings({
  sdkId: text('FOOTLIGHT_YOTI_SDK_ID', 'The SDK id of your Yoti age verification service.'),
  apiKey: text('FOOTLIGHT_YOTI_API_KEY', 'Its API key.'),
  publicKey: {
    env: 'FOOTLIGHT_YOTI_PUBLIC_KEY',
    about:
      'The key that Yoti publishes for its notifications, as PEM. `\\n` may stand for a line break.',
    schema: pem(createPublicKey),
  },
  url: address('FOOTLIGHT_YOTI_URL', "Where Yoti's age service is.", 'https://age.yoti.com'),
});

export const yotiScanSettings = defineSettings({
  sdkId: text(
    'FOOTLIGHT_YOTI_IDV_SDK_ID',
    'The SDK id of your Yoti identity verification service.',
  ),
  privateKey: {
    env: 'FOOTLIGHT_YOTI_IDV_PRIVATE_KEY',
    about: 'Its private key, as PEM. Without these, performers upload pictures instead.',
    schema: pem(createPrivateKey),
  },
  url: address(
    'FOOTLIGHT_YOTI_IDV_URL',
    "Where Yoti's identity service is.",
    'https://api.yoti.com/idverify/v1',
  ),
});

export const incodeSettings = defineSettings({
  url: {
    env: 'FOOTLIGHT_INCODE_URL',
    about: 'The production address of the API, which Incode gives you.',
    schema: z.optional(kinds.url),
  },
  apiKey: text('FOOTLIGHT_INCODE_API_KEY', 'Your Incode API key.'),
  estimateFlow: text(
    'FOOTLIGHT_INCODE_ESTIMATE_FLOW',
    'The id of a flow that estimates age from a selfie. It must itself fail anyone too young.',
  ),
  documentFlow: text(
    'FOOTLIGHT_INCODE_DOCUMENT_FLOW',
    'The id of a flow that checks an ID. It must itself fail anyone under 18.',
  ),
  webhookSecret: {
    env: 'FOOTLIGHT_INCODE_WEBHOOK_SECRET',
    about: "At least 24 random letters and digits, which end the webhook's address.",
    schema: z.optional(
      z.string().check(z.regex(/^[\w-]{24,200}$/, 'expected at least 24 letters and digits')),
    ),
  },
});

export const cardSettings = defineSettings({
  account: text(
    'FOOTLIGHT_CARD_CHECK_ACCOUNT',
    "Your CCBill account. Without these settings, a card is checked on the biller's own page.",
  ),
  subaccount: text('FOOTLIGHT_CARD_CHECK_SUBACCOUNT', 'The subaccount that tokens are made for.'),
  frontendId: text('FOOTLIGHT_CARD_CHECK_FRONTEND_ID', 'The application id for the widget.'),
  frontendSecret: text('FOOTLIGHT_CARD_CHECK_FRONTEND_SECRET', 'Its secret.'),
  backendId: text('FOOTLIGHT_CARD_CHECK_BACKEND_ID', 'The application id that reads tokens back.'),
  backendSecret: text('FOOTLIGHT_CARD_CHECK_BACKEND_SECRET', 'Its secret.'),
  url: address('FOOTLIGHT_CARD_CHECK_URL', "Where CCBill's API is.", 'https://api.ccbill.com'),
  widgetUrl: address(
    'FOOTLIGHT_CARD_CHECK_WIDGET_URL',
    "CCBill's widget script.",
    'https://js.ccbill.com/v1.13.1/ccbill-advanced-widget.js',
  ),
});

export const verificationSettings: Record<string, SettingGroup> = {
  Verification: recordSettings,
  'Yoti, for viewers': yotiSettings,
  'Yoti, for performers': yotiScanSettings,
  Incode: incodeSettings,
  'Card check': cardSettings,
};

export type ConfigOf<Group extends SettingGroup> = {
  [Name in keyof Group]: NonNullable<ValuesOf<Group>[Name]>;
};

/**
 * A provider's settings, or undefined when it is off. Half a configuration is an error. So, in
 * production, is an address whose host is not `realHost`: a stand-in passes whoever asks.
 */
export function providerConfig<Group extends SettingGroup>(
  { settings, mode }: Platform,
  group: Group,
  realHost: RegExp,
): ConfigOf<Group> | undefined {
  const values: Record<string, unknown> = settings(group);
  const entries = Object.entries(group).map(([name, setting]) => ({ ...setting, name }));
  const required = entries.filter((setting) => setting.default === undefined);
  const missing = required.filter(({ name }) => values[name] === undefined);
  if (missing.length === required.length) return undefined;

  const isStandIn = (url: URL): boolean =>
    url.protocol !== 'https:' || !realHost.test(url.hostname);
  const standIns = entries.filter(
    ({ name, env }) =>
      mode === 'production' &&
      env.endsWith('_URL') &&
      values[name] &&
      isStandIn(new URL(values[name] as string)),
  );
  refuseFaults([
    ...missing.map(({ env, about }) => `${env} is not set. ${about}`),
    ...standIns.map(
      ({ env }) =>
        `${env} must be the provider's own https address. A stand-in works only in the demo.`,
    ),
  ]);
  return values as ConfigOf<Group>;
}
