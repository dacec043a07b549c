import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { User } from './tables.ts';

/** Tells a user that a way into their account has changed. `what` is a phrase. */
export function warnOwner(
  { mailer, siteAt }: Platform,
  tx: Tx,
  user: User,
  what: string,
): Promise<void> {
  const senderName = siteAt(user.home_domain).name;
  return mailer.send(tx, {
    to: user.email,
    senderName,
    subject: 'Your login has changed',
    text: [
      `Hello ${user.username},`,
      `${what} If that was not you, reset your password and write to support.`,
      senderName,
    ].join('\n\n'),
  });
}
