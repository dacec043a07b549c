import * as z from 'zod/mini';
import { route } from '../route.ts';
import { bit, ok } from '../schemas.ts';
import { settingsChange } from './settings.ts';
import { identity, settings } from './user.ts';

/** Only bounded here: the account rules refuse a wrong value with their own texts. */
const text = z.string().check(z.maxLength(1000));
/** Such as `DE` or `US-FL`. */
const placeCodes = z.optional(z.array(z.string().check(z.maxLength(10))).check(z.maxLength(300)));
/** Asked for, with `code_required`, of those who have two-factor login. */
const code = z.optional(text);
export const loggedIn = z.extend(identity, ok.shape);
/** The token from reCAPTCHA, on a site that has it. */
const captcha = z.optional(z.string().check(z.maxLength(10_000)));
export const newcomer = z.object({ username: text, email: text, password: text, birth_date: text });
/** `is_valid` is the server's to say, and is ignored. */
const twitter = z.object({
  is_enabled: z.union([z.boolean(), bit]),
  username: z
    .string()
    .check(z.regex(/^(\w[\w.-]{0,79})?$/, 'give the handle alone, without an address')),
});

export const accountRoutes = {
  current: route({
    method: 'GET',
    path: '/user/current',
    summary: 'The caller, their settings and their balance. A guest gets a guest identity.',
    access: 'anyone',
    limit: 'read',
    response: identity,
  }),
  register: route({
    method: 'POST',
    path: '/auth/register',
    summary:
      'Creates a member, logs them in and mails a confirmation link. It never tells whether the address is in use.',
    access: 'anyone',
    limit: 'signup',
    body: z.extend(newcomer, { captcha }),
    response: loggedIn,
  }),
  login: route({
    method: 'POST',
    path: '/auth/login',
    summary: 'Logs in by username or e-mail address. Failures have a limit of their own.',
    access: 'anyone',
    limit: 'write',
    body: z.object({ username: text, password: text, code }),
    response: loggedIn,
  }),
  logout: route({
    method: 'POST',
    path: '/auth/logout',
    summary: 'Ends this login. `redirect` is the co-registration site, if the account has one.',
    access: 'anyone',
    limit: 'write',
    response: z.extend(ok, { redirect: z.nullable(z.string()) }),
  }),
  forgotPassword: route({
    method: 'POST',
    path: '/auth/forgot-password',
    summary: 'Mails a reset link. The answer is the same whether or not the address is known.',
    access: 'anyone',
    limit: 'mail',
    body: z.object({ email: text, captcha }),
    response: ok,
  }),
  resetPassword: route({
    method: 'POST',
    path: '/auth/reset-password',
    summary: 'Sets a new password with a mailed token, ends every other login and logs in.',
    access: 'anyone',
    limit: 'write',
    body: z.object({ token: text, password: text, code }),
    response: loggedIn,
  }),
  confirmEmail: route({
    method: 'POST',
    path: '/auth/confirm-email',
    summary: 'Confirms an e-mail address, or a change of address, with a mailed token.',
    access: 'anyone',
    limit: 'write',
    body: z.object({ token: text }),
    response: ok,
  }),
  resendEmail: route({
    method: 'GET',
    path: '/user/resend_email',
    summary: 'Mails the confirmation link again.',
    access: 'member',
    limit: 'mail',
    response: ok,
  }),
  changeUsername: route({
    method: 'POST',
    path: '/user/username',
    summary: 'Renames the caller, once, while `can_change_username` is on.',
    access: 'member',
    limit: 'write',
    body: z.object({ username: text }),
    response: loggedIn,
  }),
  saveSettings: route({
    method: 'POST',
    path: '/user/settings',
    summary: 'Changes the settings given. One wrong setting refuses them all.',
    access: 'member',
    limit: 'write',
    body: z.extend(settingsChange, {
      blocked_countries: placeCodes,
      blocked_states: placeCodes,
      twitter: z.optional(twitter),
    }),
    response: z.extend(ok, {
      settings,
      blocked_countries: z.array(z.string()),
      blocked_states: z.array(z.string()),
    }),
  }),
};
