import * as z from 'zod/mini';

/** What a notification is about. Its owner chooses, kind by kind, how else to hear of it. */
export const NOTIFICATION_KINDS = [
  'live',
  'featured',
  'message',
  'fanclub',
  'media',
  'order',
  'money',
  'account',
] as const;
export type NotificationKind = (typeof NOTIFICATION_KINDS)[number];
export const notificationKind = z.enum(NOTIFICATION_KINDS);

export const notify = z.object({
  isEmailEnabled: z.boolean(),
  isSmsEnabled: z.boolean(),
  isWebEnabled: z.boolean(),
});
export type Notify = z.output<typeof notify>;
export const NOTIFY_CHANNELS = ['isWebEnabled', 'isEmailEnabled', 'isSmsEnabled'] as const;

/** Nothing leaves the site unasked, except mail about the account itself. */
export const defaultNotify = (kind: NotificationKind): Notify => ({
  isEmailEnabled: kind === 'account',
  isSmsEnabled: false,
  // A browser gets nothing until its user has allowed it.
  isWebEnabled: kind !== 'featured',
});

export const PUSH_SYNC_INTERVAL_MS = 3_600_000;
