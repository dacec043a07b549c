import * as z from 'zod/mini';
import { idParams, pageNumber } from '../pages/articles.ts';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';
import { DEPARTMENTS, MAX_MESSAGE_LENGTH, QUEUES, TICKET_STATES, TOPICS } from './rules.ts';

const text = z.string().check(z.trim(), z.minLength(1), z.maxLength(MAX_MESSAGE_LENGTH));
const keyParams = z.object({ key: z.string().check(z.maxLength(200)) });

const heading = z.object({
  id: z.number(),
  channel: z.enum(['form', 'chat']),
  topic: z.enum(TOPICS),
  subject: z.string(),
  state: z.enum(TICKET_STATES),
  updated_at: timestamp,
});
export type TicketHeading = z.output<typeof heading>;

const message = z.object({
  id: z.number(),
  is_staff: z.boolean(),
  text: z.string(),
  created_at: timestamp,
});
export type TicketMessage = z.output<typeof message>;

const staffHeading = z.extend(heading, {
  /** One of the two is null. */
  username: z.nullable(z.string()),
  email: z.nullable(z.string()),
  domain: z.string(),
  department: z.enum(DEPARTMENTS),
  queue: z.enum(QUEUES),
});
export type StaffTicket = z.output<typeof staffHeading>;

/** A request's key is its address below /support. A guest needs nothing else to read it. */
const opened = z.extend(ok, { key: z.string() });
const read = { method: 'GET', access: 'anyone', limit: 'read' } as const;
const write = { method: 'POST', access: 'anyone', limit: 'write' } as const;

export const supportRoutes = {
  options: route({
    ...read,
    path: '/support',
    summary: 'The ways in which the caller can get help, and their latest 50 requests.',
    response: z.extend(ok, {
      phone: z.nullable(z.string()),
      chat: z.nullable(z.object({ department: z.enum(DEPARTMENTS), key: z.enum(QUEUES) })),
      tickets: z.array(z.extend(heading, { key: z.string() })),
    }),
  }),
  open: route({
    ...write,
    limit: 'mail',
    path: '/support/tickets',
    summary: 'Sends a request. A guest gives an e-mail address, and is mailed its link.',
    body: z.object({
      topic: z.enum(TOPICS),
      subject: z.string().check(z.trim(), z.minLength(1), z.maxLength(120)),
      text,
      email: z.optional(z.email('expected an e-mail address').check(z.maxLength(254))),
    }),
    response: opened,
  }),
  chat: route({
    ...write,
    access: 'member',
    path: '/support/chat',
    summary: 'Starts a chat, or adds to the one that is under way.',
    body: z.object({ text, flow: z.optional(z.enum(TOPICS)) }),
    response: opened,
  }),
  read: route({
    ...read,
    path: '/support/tickets/:key',
    summary: 'One request or chat. One that a member sent also needs their login.',
    params: keyParams,
    response: z.extend(ok, { ticket: heading, messages: z.array(message) }),
  }),
  add: route({
    ...write,
    path: '/support/tickets/:key/messages',
    summary: 'Adds a message, which opens a solved request again.',
    params: keyParams,
    body: z.object({ text }),
    response: ok,
  }),
  solve: route({
    ...write,
    path: '/support/tickets/:key/solve',
    summary: 'Says that no more help is needed.',
    params: keyParams,
    response: ok,
  }),
};

export const supportDeskRoutes = {
  list: route({
    ...read,
    access: 'moderator',
    path: '/admin/support',
    summary: 'The requests in one state. Of those that wait, chats come first, then the oldest.',
    query: z.object({
      state: z.enum(TICKET_STATES),
      department: z.optional(z.enum(DEPARTMENTS)),
      page: pageNumber,
    }),
    response: z.extend(ok, { tickets: z.array(staffHeading), total: z.number() }),
  }),
  read: route({
    ...read,
    access: 'moderator',
    path: '/admin/support/:id',
    summary: 'One request, with the names of the staff who answered.',
    params: idParams,
    response: z.extend(ok, {
      ticket: staffHeading,
      messages: z.array(z.extend(message, { author: z.nullable(z.string()) })),
    }),
  }),
  answer: route({
    ...write,
    access: 'moderator',
    path: '/admin/support/:id/messages',
    summary: 'Answers a request.',
    params: idParams,
    body: z.object({ text }),
    response: ok,
  }),
  solve: route({
    ...write,
    access: 'moderator',
    path: '/admin/support/:id/solve',
    summary: 'Marks a request as solved.',
    params: idParams,
    response: ok,
  }),
};
