import { sql } from 'kysely';
import { createTransport } from 'nodemailer';
import type { Logger } from 'pino';
import type { SiteLanguage } from '#protocol/languages/rules.ts';
import { MINUTE, SECOND, type Clock } from './clock.ts';
import { afterCommit, type Database, type Tx } from './db/database.ts';
import type { Jobs } from './jobs.ts';
import { inLanguage } from './phrasebooks.ts';

export interface Mail {
  to: string;
  subject: string;
  text: string;
  /** The site that writes. A sender that the operator has set is never renamed. */
  senderName?: string;
  /** A POST to it stops such mail, so that mail programs can offer a button (RFC 8058). */
  unsubscribeUrl?: string;
  /** Its phrases are translated. Without this, into the language of the account at `to`. */
  language?: SiteLanguage;
}

type LanguageAt = (tx: Tx, address: string) => Promise<SiteLanguage>;

export interface Mailer {
  isOn: boolean;
  /** Queues the mail with the transaction, so an outage of the mail server delays but loses none. */
  send: (tx: Tx, mail: Mail) => Promise<void>;
  /** Skips the queue, and rejects with what went wrong. Not for use inside a transaction. */
  sendNow: (mail: Omit<Mail, 'senderName' | 'unsubscribeUrl'>) => Promise<void>;
  /** How many mails have not yet gone out. */
  waiting: (tx: Tx) => Promise<number>;
  findLanguageWith: (languageAt: LanguageAt) => void;
}

interface MailerParts {
  smtpUrl: string | undefined;
  from: string | { name: string; address: string };
  db: Database;
  jobs: Jobs;
  clock: Clock;
  log: Logger;
}

/** The waits double from a minute, so a mail is given up after about four hours. */
const MAX_ATTEMPTS = 9;
const SMTP_TIMEOUT_MS = 15 * SECOND;

const NO_MAILER: Mailer = {
  isOn: false,
  send: () => Promise.resolve(),
  sendNow: () => Promise.reject(new Error('FOOTLIGHT_SMTP_URL is not set.')),
  waiting: () => Promise.resolve(0),
  findLanguageWith: () => {},
};

export function createMailer({ smtpUrl, from, db, jobs, clock, log }: MailerParts): Mailer {
  if (!smtpUrl) return NO_MAILER;
  let languageAt: LanguageAt | undefined;
  const transport = createTransport({
    url: smtpUrl,
    connectionTimeout: SMTP_TIMEOUT_MS,
    greetingTimeout: SMTP_TIMEOUT_MS,
    socketTimeout: SMTP_TIMEOUT_MS,
  });

  /** Claiming a mail schedules its next attempt, so a crash while sending only delays it. */
  const claimNext = () =>
    db.root
      .updateTable('mail_queue')
      .set({
        attempts: sql`attempts + 1`,
        due_at: sql`${clock.date()}::timestamptz + interval '1 minute' * power(2, attempts)`,
      })
      .where('id', '=', (query) =>
        query
          .selectFrom('mail_queue')
          .select('id')
          .where('due_at', '<=', clock.date())
          .orderBy('id')
          .limit(1)
          .forUpdate()
          .skipLocked(),
      )
      .returningAll()
      .executeTakeFirst();

  const delivery = jobs.every(MINUTE / 2, 'mail', async (stopping) => {
    while (!stopping.aborted) {
      const mail = await claimNext();
      if (!mail) return;
      const { id, recipient, subject, body, unsubscribe_url, sender_name, attempts } = mail;
      try {
        await transport.sendMail({
          from: sender_name && typeof from !== 'string' ? { ...from, name: sender_name } : from,
          to: { name: '', address: recipient },
          subject,
          text: body,
          headers: unsubscribe_url
            ? {
                'List-Unsubscribe': `<${unsubscribe_url}>`,
                'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
              }
            : {},
        });
      } catch (error) {
        log.warn({ mail: id, attempts, reason: (error as Error).message }, 'a mail was not sent');
        if (attempts < MAX_ATTEMPTS) continue;
      }
      await db.root.deleteFrom('mail_queue').where('id', '=', id).execute();
    }
  });

  return {
    isOn: true,
    async waiting(tx) {
      const { rows } = await sql<{ count: number }>`select count(*) from mail_queue`.execute(tx);
      return rows[0]?.count ?? 0;
    },
    findLanguageWith: (given) => void (languageAt = given),
    async sendNow({ to, subject, text, language = 'en' }) {
      await transport.sendMail({
        from,
        to: { name: '', address: to },
        subject: inLanguage(language, subject),
        text: inLanguage(language, text),
      });
    },
    async send(tx, { to, subject, text, senderName, unsubscribeUrl, language }) {
      // A deleted account has no address.
      if (!to.includes('@')) return;
      language ??= (await languageAt?.(tx, to)) ?? 'en';
      await tx
        .insertInto('mail_queue')
        .values({
          recipient: to,
          subject: inLanguage(language, subject),
          body: inLanguage(language, text),
          sender_name: senderName,
          unsubscribe_url: unsubscribeUrl,
          due_at: clock.date(),
        })
        .execute();
      afterCommit(tx, () => void delivery.run());
    },
  };
}
