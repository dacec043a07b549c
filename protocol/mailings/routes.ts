import * as z from 'zod/mini';
import { idParams } from '../pages/articles.ts';
import { optionalLink } from '../pages/rich-text.ts';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';

export const MAILING_LISTS = ['news', 'offers', 'models'] as const;
export type MailingList = (typeof MAILING_LISTS)[number];
export const mailingList = z.enum(MAILING_LISTS);
export const MAX_MAILING_LENGTH = 20_000;

const draft = z.object({
  list: mailingList,
  subject: z.string().check(z.trim(), z.minLength(1), z.maxLength(120)),
  text: z.string().check(z.trim(), z.minLength(1), z.maxLength(MAX_MAILING_LENGTH)),
  link: optionalLink,
});
export type MailingDraft = z.output<typeof draft>;

const mailing = z.extend(draft, {
  id: z.number(),
  state: z.enum(['sending', 'sent', 'stopped']),
  recipients: z.number(),
  created_at: timestamp,
});
export type Mailing = z.output<typeof mailing>;

const subscriptions = z.extend(ok, { lists: z.array(mailingList) });
const token = z.object({ token: z.string().check(z.maxLength(300)) });
const staff = { method: 'POST', access: 'admin', limit: 'write' } as const;

export const mailingRoutes = {
  subscriptions: route({
    method: 'GET',
    path: '/email/subscriptions',
    summary: 'The lists that the caller is on. Nobody is on one unasked.',
    access: 'loggedIn',
    limit: 'read',
    response: subscriptions,
  }),
  choose: route({
    method: 'POST',
    path: '/email/subscriptions',
    summary: 'Joins or leaves one list.',
    access: 'loggedIn',
    limit: 'write',
    body: z.object({ list: mailingList, is_subscribed: z.boolean() }),
    response: subscriptions,
  }),
  leave: route({
    method: 'POST',
    path: '/email/leave',
    summary: 'Leaves the list that a mail came from, without a login (RFC 8058).',
    access: 'signed',
    limit: 'write',
    query: token,
    response: z.extend(ok, { list: mailingList }),
  }),
  follow: route({
    method: 'GET',
    path: '/email/follow',
    summary: "Redirects to a mailing's link, and notes when its reader last followed one.",
    access: 'signed',
    limit: 'read',
    query: token,
    response: 'text/plain',
  }),

  list: route({
    ...staff,
    method: 'GET',
    limit: 'read',
    path: '/admin/mailings',
    summary: 'The latest 50 mailings, and how many readers each list has.',
    response: z.extend(ok, {
      mailings: z.array(mailing),
      readers: z.record(mailingList, z.number()),
    }),
  }),
  test: route({
    ...staff,
    path: '/admin/mailings/test',
    summary: 'Sends a mailing to the caller alone.',
    body: draft,
    response: ok,
  }),
  send: route({
    ...staff,
    idempotent: true,
    path: '/admin/mailings',
    summary: 'Starts sending a mailing to everyone on its list.',
    body: draft,
    response: ok,
  }),
  stop: route({
    ...staff,
    path: '/admin/mailings/:id/stop',
    summary: 'Stops a mailing. Mails that are already queued still go out.',
    params: idParams,
    response: ok,
  }),
};
