import { accountRefusals } from '#protocol/account/refusals.ts';
import { phrase } from '#protocol/phrase.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { fingerprint } from '#server/platform/signer.ts';
import { mailLetter } from './letter.ts';
import type { User } from './tables.ts';
import { isEmailFree } from './users.ts';

/** Subjects name neither the site nor its kind, as they show on lock screens. */
const LINKS = {
  confirm_email: {
    path: '/email/confirm',
    lifeMs: 3 * DAY,
    subject: phrase`Confirm your e-mail address`,
    before: phrase`Open this link to confirm your e-mail address. It works for three days.`,
    after: phrase`If you did not sign up, ignore this mail.`,
  },
  change_email: {
    path: '/email/confirm',
    lifeMs: DAY,
    subject: phrase`Confirm your new e-mail address`,
    before: phrase`Open this link to use this address for your account. It works for one day.`,
    after: phrase`If you did not ask for this, ignore this mail.`,
  },
  reset_password: {
    path: '/reset-password',
    lifeMs: HOUR,
    subject: phrase`Reset your password`,
    before: phrase`Open this link to choose a new password. It works once, for one hour.`,
    after: phrase`If you did not ask for this, ignore this mail. Your password stays as it is.`,
  },
};

const IN_USE = phrase`Somebody entered this address for another account, but you already have one. If that was you, log in here, or reset your password. If not, ignore this mail: they were not told that you have an account.`;

type Purpose = keyof typeof LINKS;

export interface MailedLinks {
  /** An address that another account holds gets a note instead, and the sender cannot tell. */
  send: (tx: Tx, purpose: Purpose, user: User, to?: string) => Promise<void>;
  /** Whose link this is. It stays usable. */
  ownerOf: (purpose: Purpose, token: string) => Promise<User | undefined>;
  /** Voids all the user's links of this purpose. `email` is the new address, for a change. */
  redeem: (
    tx: Tx,
    purpose: Purpose,
    token: string,
  ) => Promise<{ userId: number; email: string | null }>;
  /** Voids the user's links: all, or those of one purpose. */
  withdraw: (tx: Tx, userId: number, purpose?: Purpose) => Promise<unknown>;
}

export function createMailedLinks(platform: Platform): MailedLinks {
  const { db, mailer, clock, random, jobs, siteAt } = platform;
  jobs.every(DAY / 4, 'mailed links', () =>
    db.root.deleteFrom('mailed_links').where('expires_at', '<', clock.date()).execute(),
  );

  return {
    withdraw: (tx, userId, purpose) =>
      tx
        .deleteFrom('mailed_links')
        .where((link) => link.and({ user_id: userId, ...(purpose && { purpose }) }))
        .execute(),
    async send(tx, purpose, user, to = user.email) {
      if (!(await isEmailFree(tx, to, user.id))) {
        const { name: senderName, url } = siteAt(user.home_domain);
        const text = [IN_USE, `${url}/login`, senderName].join('\n\n');
        return mailer.send(tx, { to, senderName, subject: 'About your account', text });
      }
      const { path, lifeMs, subject, before, after } = LINKS[purpose];
      const token = random.token();
      await tx
        .insertInto('mailed_links')
        .values({
          token_hash: fingerprint(token),
          purpose,
          user_id: user.id,
          email: purpose === 'change_email' ? to : null,
          expires_at: clock.date(lifeMs),
        })
        .execute();
      await mailLetter(platform, tx, user, {
        to,
        subject,
        paragraphs: (url) => [before, `${url}${path}?token=${token}`, after],
      });
    },
    ownerOf: (purpose, token) =>
      db.root
        .selectFrom('mailed_links')
        .innerJoin('users', 'users.id', 'user_id')
        .selectAll('users')
        .where('token_hash', '=', fingerprint(token))
        .where('purpose', '=', purpose)
        .where('expires_at', '>', clock.date())
        .executeTakeFirst(),
    async redeem(tx, purpose, token) {
      const [link] = await tx
        .deleteFrom('mailed_links')
        .where('purpose', '=', purpose)
        .where('user_id', '=', (query) =>
          query
            .selectFrom('mailed_links')
            .select('user_id')
            .where('token_hash', '=', fingerprint(token))
            .where('purpose', '=', purpose)
            .where('expires_at', '>', clock.date()),
        )
        .returning(['user_id as userId', 'email'])
        .execute();
      if (!link) throw accountRefusals.link_expired();
      return link;
    },
  };
}
