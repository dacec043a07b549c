import { phrase } from '#protocol/phrase.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { User } from './tables.ts';

interface Letter {
  /** The default is the account's address. */
  to?: string;
  subject: string;
  /** Given the origin for links. */
  paragraphs: (url: string) => string[];
}

/** Greets the user, and signs in the name of the site that they belong to. */
export function mailLetter(
  { mailer, siteAt }: Platform,
  tx: Tx,
  user: User,
  { to = user.email, subject, paragraphs }: Letter,
): Promise<void> {
  const { name, url } = siteAt(user.home_domain);
  const text = [phrase`Hello ${user.username},`, ...paragraphs(url), name].join('\n\n');
  return mailer.send(tx, { to, senderName: name, subject, text });
}
