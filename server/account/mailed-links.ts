import { accountRefusals } from '#protocol/account/refusals.ts';
import { phrase } from '#protocol/phrase.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { fingerprint } from '#server/platform/signer.ts';
import type { User } from './tables.ts';

/** Subjects name neither the site nor its kind, as they show on lock screens. */
const LINKS = {
  confirm_email: {
    path: '/email/confirm',
    lifeMs: 3 * DAY,
    subject: phrase`Confirm your e-mail address`,
    before: phrase`Open this link to confirm your e-mail address. It works for three days.`,
    after: phrase`If you did not sign up, ignore this mail.`,
  },
  reset_password: {
    path: '/reset-password',
    lifeMs: HOUR,
    subject: phrase`Reset your password`,
    before: phrase`Open this link to choose a new password. It works once, for one hour.`,
    after: phrase`If you did not ask for this, ignore this mail. Your password stays as it is.`,
  },
};

type Purpose = keyof typeof LINKS;

export interface MailedLinks {
  send: (tx: Tx, purpose: Purpose, user: User) => Promise<void>;
  /** Whose link this is. It stays usable. */
  ownerOf: (purpose: Purpose, token: string) => Promise<User | undefined>;
  /** Gives the user's id, and voids all their links of this purpose. */
  redeem: (tx: Tx, purpose: Purpose, token: string) => Promise<number>;
}

export function createMailedLinks({
  db,
  mailer,
  clock,
  random,
  jobs,
  url,
  config,
}: Platform): MailedLinks {
  jobs.every(DAY / 4, 'mailed links', () =>
    db.root.deleteFrom('mailed_links').where('expires_at', '<', clock.date()).execute(),
  );

  return {
    async send(tx, purpose, user) {
      const { path, lifeMs, subject, before, after } = LINKS[purpose];
      const token = random.token();
      await tx
        .insertInto('mailed_links')
        .values({
          token_hash: fingerprint(token),
          purpose,
          user_id: user.id,
          expires_at: clock.date(lifeMs),
        })
        .execute();
      const paragraphs = [
        phrase`Hello ${user.username},`,
        before,
        `${url}${path}?token=${token}`,
        after,
        config.siteName,
      ];
      await mailer.send(tx, { to: user.email, subject, text: paragraphs.join('\n\n') });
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
        .returning('user_id')
        .execute();
      if (!link) throw accountRefusals.link_expired();
      return link.user_id;
    },
  };
}
