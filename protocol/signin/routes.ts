import * as z from 'zod/mini';
import { loggedIn, newcomer } from '../account/routes.ts';
import { proofOfOwner } from '../account/security-routes.ts';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';

export const signInProvider = z.enum(['google', 'facebook']);
export type SignInProvider = z.output<typeof signInProvider>;
export const PROVIDER_NAMES = { google: 'Google', facebook: 'Facebook' };

/** Where a login ends that needs another step, or has failed. */
export const SIGN_IN_PAGE = '/login/continue';

const text = z.string().check(z.maxLength(4000));
const params = z.object({ provider: signInProvider });
const departure = z.extend(ok, { url: z.string() });

const pending = z.extend(ok, {
  provider: signInProvider,
  /** A known user still owes their two-factor `code`. Anyone else must `signUp`. */
  step: z.enum(['code', 'signUp']),
  email: z.nullable(z.string()),
});
export type PendingSignIn = z.output<typeof pending>;

const connections = z.extend(ok, {
  connections: z.array(z.object({ provider: signInProvider, created_at: timestamp })),
});

const open = { method: 'POST', access: 'anyone', limit: 'write' } as const;

export const signInRoutes = {
  start: route({
    ...open,
    path: '/auth/sign-in/:provider/start',
    summary: "Gives the address of the provider's login page. `return` is a path on this site.",
    params,
    body: z.object({ return: z.optional(z.string().check(z.maxLength(500))) }),
    response: departure,
  }),
  callback: route({
    ...open,
    method: 'GET',
    path: '/auth/sign-in/:provider/callback',
    summary: 'Where the provider sends the browser back. It answers with a redirect.',
    params,
    query: z.partial(z.object({ code: text, state: text, error: text })),
    response: 'text/plain',
  }),
  pending: route({
    method: 'GET',
    path: '/auth/sign-in/pending',
    summary: 'What is still needed of a visitor whom a provider has vouched for.',
    access: 'anyone',
    limit: 'read',
    response: pending,
  }),
  logIn: route({
    ...open,
    path: '/auth/sign-in/login',
    summary: 'Completes that login with a two-factor code.',
    body: z.object({ code: text }),
    response: loggedIn,
  }),
  register: route({
    ...open,
    path: '/auth/sign-in/register',
    summary: 'Completes it with a new account, which is connected to the provider.',
    limit: 'signup',
    body: newcomer,
    response: loggedIn,
  }),
  connections: route({
    method: 'GET',
    path: '/user/connections',
    summary: 'The providers with which the caller can log in.',
    access: 'member',
    limit: 'read',
    response: connections,
  }),
  connect: route({
    ...open,
    path: '/user/connections/:provider',
    summary: "Gives the address of the provider's page, to add it as a way to log in.",
    access: 'member',
    params,
    body: proofOfOwner,
    response: departure,
  }),
  disconnect: route({
    ...open,
    path: '/user/connections/:provider/remove',
    summary: 'Removes that way to log in.',
    access: 'member',
    params,
    response: ok,
  }),
};
