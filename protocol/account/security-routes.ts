import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';

const text = z.string().check(z.maxLength(1000));
/** `code` is the authenticator's six digits, or a recovery code. */
const proof = z.object({ password: text, code: text });
/** `code` is needed only of those who have two-factor login. */
export const proofOfOwner = z.object({ password: text, code: z.optional(text) });
const recoveryCodes = z.extend(ok, { recovery_codes: z.array(z.string()) });

const device = z.object({
  id: z.string(),
  is_current: z.boolean(),
  browser: z.nullable(z.string()),
  system: z.nullable(z.string()),
  is_mobile: z.boolean(),
  ip: z.nullable(z.string()),
  place: z.nullable(z.string()),
  created_at: timestamp,
  last_seen_at: timestamp,
});
export type Device = z.output<typeof device>;

const security = z.extend(ok, {
  two_factor_since: z.nullable(timestamp),
  recovery_codes_left: z.number(),
  /** Staff rights are withheld until two-factor login is on. */
  is_two_factor_required: z.boolean(),
  devices: z.array(device),
});
export type Security = z.output<typeof security>;

const write = { method: 'POST', access: 'member', limit: 'write' } as const;

export const securityRoutes = {
  overview: route({
    method: 'GET',
    path: '/user/security',
    summary: "The caller's two-factor login and logged-in devices.",
    access: 'member',
    limit: 'read',
    response: security,
  }),
  startTwoFactor: route({
    ...write,
    path: '/user/two-factor/start',
    summary: 'Gives a new authenticator secret. It counts only once a code has confirmed it.',
    body: z.object({ password: text }),
    response: z.extend(ok, { secret: z.string(), uri: z.string() }),
  }),
  confirmTwoFactor: route({
    ...write,
    path: '/user/two-factor/confirm',
    summary: 'Turns two-factor login on, ends every other login and gives the recovery codes.',
    body: z.object({ code: text }),
    response: recoveryCodes,
  }),
  stopTwoFactor: route({
    ...write,
    path: '/user/two-factor/stop',
    summary: 'Turns two-factor login off.',
    body: proof,
    response: ok,
  }),
  renewRecoveryCodes: route({
    ...write,
    path: '/user/two-factor/recovery-codes',
    summary: 'Replaces the recovery codes.',
    body: proof,
    response: recoveryCodes,
  }),
  changePassword: route({
    ...write,
    path: '/user/password',
    summary: 'Sets a new password and ends every other login.',
    body: z.object({ password: text, new_password: text }),
    response: ok,
  }),
  changeEmail: route({
    ...write,
    path: '/user/email',
    summary: 'Mails a link to a new address. The old one counts until that link is opened.',
    body: z.extend(proofOfOwner, { email: text }),
    response: ok,
  }),
  logOutDevices: route({
    ...write,
    path: '/user/devices/logout',
    summary: "Ends one of the caller's other logins, or without `id` all of them.",
    body: z.object({ id: z.optional(text) }),
    response: ok,
  }),
};
