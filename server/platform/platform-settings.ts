import ipaddr from 'ipaddr.js';
import * as z from 'zod/mini';
import { defineSettings, kinds } from './settings.ts';

const SECURE_OR_LOCAL = /^https:|^http:\/\/(localhost|127\.0\.0\.1|\[::1\])([:/]|$)/i;

const isAddressOrRange = (text: string): boolean =>
  ipaddr.isValid(text) || ipaddr.isValidCIDR(text);

export const platformSettings = defineSettings({
  publicUrl: {
    env: 'FOOTLIGHT_URL',
    about: 'The address that visitors use, such as https://cams.example. Required in production.',
    schema: z.optional(
      kinds.url.check(z.regex(SECURE_OR_LOCAL, 'expected https, which cookies and cameras need')),
    ),
  },
  secret: {
    env: 'FOOTLIGHT_SECRET',
    about: 'At least 32 random characters that sign tokens. Required in production.',
    schema: z.optional(
      z.string().check(
        z.minLength(32, 'expected at least 32 characters'),
        z.refine((text) => new Set(text).size >= 10, 'expected random characters'),
      ),
    ),
  },
  encryptionKeys: {
    env: 'FOOTLIGHT_ENCRYPTION_KEYS',
    about:
      'Keys for identity records and stored secrets, newest first. Without one, FOOTLIGHT_SECRET is the key. What a lost key encrypted is lost.',
    schema: kinds.list.check(
      z.refine((keys) => keys.every((key) => key.length >= 32), 'expected 32 characters or more'),
    ),
  },
  siteName: {
    env: 'FOOTLIGHT_SITE_NAME',
    about: 'The name in the header and in mail.',
    schema: kinds.text,
    default: 'Footlight',
  },
  host: {
    env: 'FOOTLIGHT_HOST',
    about: 'The address that the web server listens on.',
    schema: kinds.text,
    default: '127.0.0.1',
  },
  trustedProxies: {
    env: 'FOOTLIGHT_TRUSTED_PROXIES',
    about: 'Addresses or ranges of the proxies whose X-Forwarded-For is believed.',
    schema: kinds.list.check(
      z.refine((list) => list.every(isAddressOrRange), 'expected IP addresses or CIDR ranges'),
    ),
  },
  databaseUrl: {
    env: 'DATABASE_URL',
    about: 'A postgres:// address. Without it, the embedded database in the data folder is used.',
    schema: z.optional(z.string().check(z.regex(/^postgres(ql)?:\/\//, 'expected postgres://...'))),
  },
  valkeyUrl: {
    env: 'VALKEY_URL',
    about:
      'A redis:// or rediss:// address of Valkey or Redis, which takes events and rate limits off PostgreSQL.',
    schema: z.optional(z.url({ protocol: /^rediss?$/, error: 'expected redis:// or rediss://' })),
  },
  smtpUrl: {
    env: 'FOOTLIGHT_SMTP_URL',
    about: 'The outgoing mail server, as smtp://user:password@host:587 or smtps://...',
    schema: z.optional(z.url({ protocol: /^smtps?$/, error: 'expected smtp:// or smtps://' })),
  },
  mailFrom: {
    env: 'FOOTLIGHT_MAIL_FROM',
    about: "The sender of mail. Without it, no-reply at the site's domain.",
    schema: kinds.optionalText,
  },
  metricsToken: {
    env: 'FOOTLIGHT_METRICS_TOKEN',
    about: 'A bearer token for /metrics. Without it, only a logged-in admin can read them.',
    schema: z.optional(z.string().check(z.minLength(16, 'expected at least 16 characters'))),
  },
  jsonBodyKb: {
    env: 'FOOTLIGHT_MAX_BODY_KB',
    about: 'The largest request body, in kB.',
    schema: kinds.integer(16),
    default: '256',
  },
  logLevel: {
    env: 'FOOTLIGHT_LOG_LEVEL',
    about: 'One of silent, error, warn, info and debug.',
    schema: z.enum(['silent', 'error', 'warn', 'info', 'debug']),
    default: 'info',
    demoDefault: 'warn',
  },
});
