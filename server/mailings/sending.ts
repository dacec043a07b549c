import type { Selectable } from 'kysely';
import { mailingMachine, type MailingEvent } from '#machines/mailings/mailing.machine.ts';
import { mailingRefusals } from '#protocol/mailings/refusals.ts';
import { mailingRoutes, type MailingDraft, type MailingList } from '#protocol/mailings/routes.ts';
import { phrase } from '#protocol/phrase.ts';
import { pathOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import { answerOnce } from '#server/platform/idempotency.ts';
import type { Mail } from '#server/platform/mailer.ts';
import { firstStep, step } from '#server/platform/step.ts';
import { FOLLOW, LEAVE, type MailingParts } from './subscriptions.ts';

/** The queue is first come, first served, so a password reset waits behind at most two batches. */
const BATCH = 50;

type Row = Selectable<Tables['mailings']>;
interface Recipient {
  id: number;
  email: string;
  home_domain: string | null;
}

/** What staff can do, and the job that does it. */
export function serveSending({ platform, account }: MailingParts): void {
  const { db, clock, mailer, signer, jobs, siteAt } = platform;
  const { router, audit } = account;

  const readersOf = (reader: Reader, list: MailingList) =>
    reader
      .selectFrom('mail_subscriptions')
      .innerJoin('users', 'users.id', 'user_id')
      .where('list', '=', list)
      .where('email_confirmed', '=', true)
      .where((eb) =>
        eb.or([eb('suspended_until', 'is', null), eb('suspended_until', '<=', clock.date())]),
      );

  async function countReaders(list: MailingList): Promise<number> {
    const { count } = await readersOf(db.root, list)
      .select((eb) => eb.fn.countAll<number>().as('count'))
      .executeTakeFirstOrThrow();
    return count;
  }

  /** A test has no id, and links straight to its page. */
  function mailOf(
    { id, list, subject, text, link }: MailingDraft & { id?: number },
    to: Recipient,
  ): Mail {
    const { name: senderName, url } = siteAt(to.home_domain);
    const query = { token: signer.seal(LEAVE, [to.id, list]) };
    const address = id
      ? pathOf(mailingRoutes.follow, { query: { token: signer.seal(FOLLOW, [to.id, id]) } })
      : link;
    const paragraphs = [
      text,
      link && (address.startsWith('/') ? url + address : address),
      `${phrase`You subscribed to these mails. To get no more, open:`}\n${url}/email/subscription?leave=${query.token}`,
    ];
    return {
      ...{ to: to.email, senderName, subject, text: paragraphs.filter(Boolean).join('\n\n') },
      unsubscribeUrl: url + pathOf(mailingRoutes.leave, { query }),
    };
  }

  /** Gives whether mails are to be queued. The caller holds the row's lock. */
  async function advance(tx: Tx, row: Row, event: MailingEvent): Promise<boolean> {
    const before = { lastUserId: row.cursor, recipients: row.recipients };
    const { state, context, effects } = step(
      mailingMachine,
      { state: row.state, context: before },
      event,
    );
    await tx
      .updateTable('mailings')
      .set({ state, cursor: context.lastUserId, recipients: context.recipients })
      .where('id', '=', row.id)
      .execute();
    return effects.length > 0;
  }

  const sending = jobs.every(5 * SECOND, 'mailings', () =>
    db.transaction(async (tx) => {
      const row = await tx
        .selectFrom('mailings')
        .selectAll()
        .where('state', '=', 'sending')
        .orderBy('id')
        .limit(1)
        .forUpdate()
        .executeTakeFirst();
      if (!row || (await mailer.waiting(tx)) >= BATCH) return;
      const readers = await readersOf(tx, row.list)
        .select(['id', 'email', 'home_domain'])
        .where('id', '>', row.cursor)
        .orderBy('id')
        .limit(BATCH)
        .execute();
      if (await advance(tx, row, { type: 'readers.found', userIds: readers.map(({ id }) => id) }))
        for (const reader of readers) await mailer.send(tx, mailOf(row, reader));
    }),
  );

  router.handle(mailingRoutes.list, async () => {
    const rows = await db.root
      .selectFrom('mailings')
      .selectAll()
      .orderBy('id', 'desc')
      .limit(50)
      .execute();
    return {
      ...OK,
      mailings: rows.map((row) => ({ ...row, created_at: row.created_at.toISOString() })),
      readers: {
        news: await countReaders('news'),
        offers: await countReaders('offers'),
        models: await countReaders('models'),
      },
    };
  });

  router.handle(mailingRoutes.test, async ({ visitor, body }) => {
    if (!mailer.isOn) throw mailingRefusals.mailing_needs_mail();
    await db.transaction((tx) => mailer.send(tx, mailOf(body, visitor.user)));
    return OK;
  });

  router.handle(mailingRoutes.send, async ({ visitor: { user }, body, idempotencyKey }) => {
    if (!mailer.isOn) throw mailingRefusals.mailing_needs_mail();
    if ((await countReaders(body.list)) === 0)
      throw mailingRefusals.mailing_list_empty({ field: 'list' });
    const attempt = { userId: user.id, idempotencyKey, parameters: body, now: clock.date() };
    await db.transaction((tx) =>
      answerOnce(tx, { ...attempt, route: mailingRoutes.send }, async () => {
        const { state, context } = firstStep(mailingMachine, undefined);
        const progress = { state, cursor: context.lastUserId, recipients: context.recipients };
        const details = await tx
          .insertInto('mailings')
          .values({ ...body, ...progress, created_at: clock.date() })
          .returning(['id', 'list', 'subject'])
          .executeTakeFirstOrThrow();
        await audit(tx, { actor: user, action: 'mailing.send', details });
        return OK;
      }),
    );
    void sending.run();
    return OK;
  });

  router.handle(mailingRoutes.stop, ({ visitor, params }) =>
    db.transaction(async (tx) => {
      const row = await tx
        .selectFrom('mailings')
        .selectAll()
        .where('id', '=', params.id)
        .forUpdate()
        .executeTakeFirst();
      if (!row) throw shellRefusals.not_found();
      await advance(tx, row, { type: 'mailing.stop' });
      await audit(tx, { actor: visitor.user, action: 'mailing.stop', details: params });
      return OK;
    }),
  );
}
