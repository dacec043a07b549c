import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import { proofOfOwner } from './security-routes.ts';
import { currentUser, gender } from './user.ts';

export const DISPLAY_NAME_LENGTH = 30;

const named = z.object({ username: z.string().check(z.maxLength(1000)) });
const links = z.extend(ok, { linkedAccounts: z.array(z.string()), may_link: z.boolean() });
export type Links = z.output<typeof links>;

const write = { method: 'POST', access: 'member', limit: 'write' } as const;

export const ownProfileRoutes = {
  save: route({
    ...write,
    path: '/user/profile',
    summary: 'Changes the fields given. An empty `display_name` stands for the username.',
    body: z.partial(
      z.strictObject({
        display_name: z
          .string()
          .check(
            z.maxLength(DISPLAY_NAME_LENGTH),
            z.regex(/^[^\p{Cc}\p{Cf}]*$/u, 'must be one line of visible characters'),
          ),
        gender: z.nullable(gender),
        contents: z.string().check(z.maxLength(2000)),
      }),
    ),
    response: z.extend(ok, { user: currentUser }),
  }),
  links: route({
    method: 'GET',
    path: '/user/linked-accounts',
    summary: "The accounts that are linked to the caller's.",
    access: 'member',
    limit: 'read',
    response: links,
  }),
  link: route({
    ...write,
    path: '/user/linked-accounts',
    summary: 'Links the account whose login is given. Failures count as failed logins.',
    body: z.extend(proofOfOwner, named.shape),
    response: links,
  }),
  unlink: route({
    ...write,
    path: '/user/linked-accounts/remove',
    summary: 'Ends a link, for both accounts.',
    body: named,
    response: links,
  }),
};
