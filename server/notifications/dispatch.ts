import { sql } from 'kysely';
import { notificationRoutes } from '#protocol/notifications/routes.ts';
import type { NotificationKind } from '#protocol/notifications/rules.ts';
import { phrase } from '#protocol/phrase.ts';
import { pathOf } from '#protocol/route.ts';
import { languageOf, settingsOf } from '#server/account/index.ts';
import { MINUTE } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Job } from '#server/platform/jobs.ts';
import { inLanguage } from '#server/platform/phrasebooks.ts';
import type { Alert, QueueAlerts } from './alert-queue.ts';
import { UNSUBSCRIBE } from './choice-routes.ts';
import { featuredNotify, readChoices } from './choices.ts';
import { publishCounts } from './feed.ts';

const PAGE = 200;

/** All that leaves the site. Anyone may see a lock screen, so it names nobody and nothing. */
const DISCREET: Record<NotificationKind, string> = {
  live: phrase`Someone you follow is online`,
  featured: phrase`An event is starting`,
  message: phrase`You have a new message`,
  fanclub: phrase`There is news from a club`,
  media: phrase`There is an update for you`,
  order: phrase`There is an update on an order`,
  money: phrase`There is an update on a payment`,
  account: phrase`There is news about your account`,
};

/** Turns stored notifications into badges, mail, push and text messages, each once. */
export function startDispatch(platform: Platform, queue: QueueAlerts): Job {
  const { db, jobs, mailer, signer, siteAt } = platform;

  async function dispatchPage(tx: Tx): Promise<number> {
    const notices = await tx
      .updateTable('notifications')
      .set({ is_dispatched: true })
      .where(
        sql<boolean>`id = any(array(
          select id from notifications where not is_dispatched
          order by id limit ${PAGE} for update skip locked
        ))`,
      )
      .returningAll()
      .execute();
    if (notices.length === 0) return 0;
    const userIds = [...new Set(notices.map((notice) => notice.user_id))];
    const users = await tx.selectFrom('users').selectAll().where('id', 'in', userIds).execute();
    const chosen = await readChoices(tx, userIds);
    const browsers = await tx
      .selectFrom('push_subscriptions')
      .select(['id', 'user_id'])
      .where('user_id', 'in', userIds)
      .execute();

    const alerts: Alert[] = [];
    for (const user of users) {
      const settings = settingsOf(user);
      const language = languageOf(user);
      const { name: senderName, url } = siteAt(user.home_domain);
      const query = { token: signer.seal(UNSUBSCRIBE, user.id) };
      const stopLink = `${url}/email/subscription?token=${query.token}`;
      for (const { kind, path, model_id } of notices.filter((one) => one.user_id === user.id)) {
        const notify =
          kind === 'featured' ? featuredNotify(settings) : chosen(user.id, kind, model_id);
        const title = inLanguage(language, DISCREET[kind]);
        // A room's address would name the model.
        const link = `${url}/account/notifications`;
        if (notify.isEmailEnabled && user.email_confirmed) {
          await mailer.send(tx, {
            to: user.email,
            senderName,
            language,
            subject: title,
            text: `${title}:\n${link}\n\nTo get no more of these, open:\n${stopLink}\n`,
            unsubscribeUrl: url + pathOf(notificationRoutes.unsubscribe, { query }),
          });
        }
        if (notify.isSmsEnabled && settings.user_phone_number) {
          const body = `${title}. ${inLanguage(language, phrase`To stop these: ${stopLink}`)}`;
          alerts.push({ channel: 'sms', recipient: settings.user_phone_number, body });
        }
        if (!notify.isWebEnabled) continue;
        for (const { id } of browsers.filter((one) => one.user_id === user.id))
          alerts.push({
            channel: 'push',
            recipient: id,
            body: JSON.stringify({ title, kind, path }),
          });
      }
    }
    await queue(tx, alerts);
    await publishCounts(platform, tx, userIds);
    return notices.length;
  }

  return jobs.every(MINUTE / 2, 'notifications', async (stopping) => {
    while (!stopping.aborted && (await db.transaction(dispatchPage)) === PAGE);
  });
}
