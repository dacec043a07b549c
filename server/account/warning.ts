import { phrase } from '#protocol/phrase.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { mailLetter } from './letter.ts';
import type { User } from './tables.ts';

/** Tells a user that a way into their account has changed. `what` is a phrase. */
export const warnOwner = (platform: Platform, tx: Tx, user: User, what: string): Promise<void> =>
  mailLetter(platform, tx, user, {
    subject: phrase`Your login has changed`,
    paragraphs: () => [
      phrase`${what} If that was not you, reset your password and write to support.`,
    ],
  });
