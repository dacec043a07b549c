import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { User } from './tables.ts';

/** Tells a user that a way into their account has changed. `what` is a phrase. */
export const warnOwner = (
  { mailer, config }: Platform,
  tx: Tx,
  user: User,
  what: string,
): Promise<void> =>
  mailer.send(tx, {
    to: user.email,
    subject: 'Your login has changed',
    text: [
      `Hello ${user.username},`,
      `${what} If that was not you, reset your password and write to support.`,
      config.siteName,
    ].join('\n\n'),
  });
