import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, usernameParams } from '../schemas.ts';
import { contact, friendStatus, inbox, messageText, privateMessage } from './records.ts';

export const thread = z.extend(ok, {
  contact,
  /** Oldest first. */
  messages: z.array(privateMessage),
  hasOlder: z.boolean(),
  /** Why the caller may not write, if they may not. */
  refusal: z.nullable(z.object({ errorType: z.string(), error: z.string() })),
  friendStatus: z.nullable(friendStatus),
  pmAllow: z.string(),
  isBlocked: z.boolean(),
});
export type Thread = z.output<typeof thread>;

const withUser = {
  method: 'POST',
  access: 'member',
  limit: 'write',
  params: usernameParams,
  response: ok,
} as const;
const removing = { ...withUser, method: 'DELETE' } as const;

export const inboxRoutes = {
  list: route({
    method: 'GET',
    path: '/pm',
    summary: 'The caller’s conversations, friends and blocks.',
    access: 'member',
    limit: 'read',
    response: z.extend(ok, inbox.shape),
  }),
  thread: route({
    ...withUser,
    method: 'GET',
    path: '/pm/:username',
    summary: 'The latest messages with one person, or those before one.',
    limit: 'read',
    query: z.object({ before: z.optional(z.coerce.number().check(z.int())) }),
    response: thread,
  }),
  send: route({
    ...withUser,
    path: '/pm/:username',
    summary: 'Sends a private message.',
    idempotent: true,
    body: z.object({ message: messageText }),
    response: z.extend(ok, { sent: privateMessage }),
  }),
  read: route({
    ...withUser,
    path: '/pm/:username/read',
    summary: 'Marks a conversation as read.',
  }),
  close: route({
    ...withUser,
    path: '/pm/:username/close',
    summary: 'Puts a conversation away, and keeps its messages.',
  }),
  delete: route({
    ...removing,
    path: '/pm/:username',
    summary: 'Deletes the caller’s side of a conversation.',
  }),
  block: route({
    ...withUser,
    path: '/blocks/:username',
    summary: 'Blocks a person’s messages and friend requests.',
  }),
  unblock: route({ ...removing, path: '/blocks/:username', summary: 'Lifts a block.' }),
  befriend: route({ ...withUser, path: '/friends/:username', summary: 'Sends a friend request.' }),
  accept: route({
    ...withUser,
    path: '/friends/:username/accept',
    summary: 'Accepts a friend request.',
  }),
  unfriend: route({
    ...removing,
    path: '/friends/:username',
    summary: 'Ends a friendship, or declines or withdraws a request.',
  }),
  sendToMany: route({
    method: 'POST',
    path: '/creator/message',
    summary: 'Sends one message to all the caller’s fans or followers.',
    access: 'model',
    limit: 'write',
    body: z.object({ to: z.enum(['fans', 'followers']), message: messageText }),
    response: z.extend(ok, { recipients: z.number() }),
  }),
};
