import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, timestamp, usernameParams } from '../schemas.ts';
import { notificationKind, notify } from './rules.ts';

export const notification = z.object({
  id: z.number(),
  kind: notificationKind,
  text: z.string(),
  path: z.string(),
  isRead: z.boolean(),
  created_at: timestamp,
});
export type SiteNotification = z.output<typeof notification>;

export const alertChoices = z.extend(ok, {
  choices: z.record(notificationKind, notify),
  phone: z.string(),
  isSmsOffered: z.boolean(),
});
export type AlertChoices = z.output<typeof alertChoices>;

const text = (max: number) => z.string().check(z.maxLength(max));
const reading = { method: 'GET', access: 'member', limit: 'read' } as const;
const writing = { method: 'POST', access: 'member', limit: 'write' } as const;

export const notificationRoutes = {
  list: route({
    ...reading,
    path: '/notifications',
    summary: 'The caller’s latest 50 notifications.',
    response: z.extend(ok, { notifications: z.array(notification) }),
  }),
  markRead: route({
    ...writing,
    path: '/notifications/read',
    summary: 'Marks notifications as read, up to and including one.',
    body: z.object({ throughId: z.int() }),
    response: ok,
  }),
  choices: route({
    ...reading,
    path: '/notifications/choices',
    summary: 'How the caller hears of each kind of news.',
    response: alertChoices,
  }),
  choose: route({
    ...writing,
    path: '/notifications/choices',
    summary: 'Chooses how to hear of one kind of news.',
    body: z.object({ kind: notificationKind, notify }),
    response: alertChoices,
  }),
  chooseForRoom: route({
    ...writing,
    path: '/notifications/room/:username',
    summary: 'Chooses how to hear that one followed model is live.',
    params: usernameParams,
    body: notify,
    response: z.extend(ok, { notify }),
  }),
  unsubscribe: route({
    method: 'POST',
    path: '/notifications/unsubscribe',
    summary: 'Stops every notification by mail and text message. It needs no login.',
    access: 'signed',
    limit: 'write',
    query: z.object({ token: text(200) }),
    response: ok,
  }),
  pushKey: route({
    ...reading,
    path: '/notifications/push',
    summary: 'The key with which a browser subscribes to Web Push.',
    response: z.extend(ok, { publicKey: z.string() }),
  }),
  subscribe: route({
    ...writing,
    path: '/onesignal_subscribed',
    summary: 'Ties a browser’s push subscription to this login, or asks whether it still is.',
    body: z.object({
      player_id: z.optional(text(200)),
      subscription: z.optional(
        z.object({
          endpoint: z.url().check(z.maxLength(2000)),
          keys: z.object({ p256dh: text(200), auth: text(100) }),
        }),
      ),
    }),
    response: z.extend(ok, { player_id: z.nullable(z.string()) }),
  }),
  stopPush: route({
    ...writing,
    method: 'DELETE',
    path: '/notifications/push',
    summary: 'Stops push to the browser of this login.',
    response: ok,
  }),
  addPhone: route({
    ...writing,
    path: '/notifications/phone',
    summary: 'Sends a code to a telephone number.',
    limit: 'mail',
    body: z.object({ phone: text(40) }),
    response: ok,
  }),
  confirmPhone: route({
    ...writing,
    path: '/notifications/phone/confirm',
    summary: 'Proves a telephone number with the code that was sent to it.',
    body: z.object({ code: text(20) }),
    response: alertChoices,
  }),
  removePhone: route({
    ...writing,
    method: 'DELETE',
    path: '/notifications/phone',
    summary: 'Forgets the caller’s telephone number.',
    response: alertChoices,
  }),
};
