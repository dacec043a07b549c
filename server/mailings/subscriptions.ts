import { sql } from 'kysely';
import * as z from 'zod/mini';
import { mailingRefusals } from '#protocol/mailings/refusals.ts';
import { mailingList, mailingRoutes, type MailingList } from '#protocol/mailings/routes.ts';
import { OK } from '#protocol/schemas.ts';
import type { Account } from '#server/account/index.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';

export interface MailingParts {
  platform: Platform;
  account: Account;
}

/** The purposes under which a mail's two links are signed. */
export const LEAVE = 'leave list';
export const FOLLOW = 'follow mailing';

/** What a reader can do. */
export function serveSubscriptions({ platform, account }: MailingParts): void {
  const { db, clock, signer, url } = platform;
  const { router } = account;

  async function listsOf(userId: number): Promise<typeof OK & { lists: MailingList[] }> {
    const rows = await db.root
      .selectFrom('mail_subscriptions')
      .select('list')
      .where('user_id', '=', userId)
      .execute();
    return { ...OK, lists: rows.map(({ list }) => list) };
  }

  const leave = (user_id: number, list: MailingList): Promise<unknown> =>
    db.root
      .deleteFrom('mail_subscriptions')
      .where((eb) => eb.and({ user_id, list }))
      .execute();

  account.extendIdentity(async (reader, { user }) => {
    if (!user) return {};
    const click = await reader
      .selectFrom('mail_clicks')
      .select('clicked_at')
      .where('user_id', '=', user.id)
      .executeTakeFirst();
    const days = click && Math.floor((clock.now() - click.clicked_at.getTime()) / DAY);
    return { user: { emailLastClickDaysAgo: days ?? null } };
  });

  router.handle(mailingRoutes.subscriptions, ({ visitor }) => listsOf(visitor.user.id));

  router.handle(mailingRoutes.choose, async ({ visitor: { user }, body }) => {
    const { list, is_subscribed } = body;
    if (is_subscribed) {
      await db.root
        .insertInto('mail_subscriptions')
        .values({ user_id: user.id, list, subscribed_at: clock.date() })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    } else await leave(user.id, list);
    return listsOf(user.id);
  });

  router.handle(mailingRoutes.leave, async ({ query }) => {
    const claim = signer.open(LEAVE, query.token, z.tuple([z.number(), mailingList]));
    if (!claim) throw mailingRefusals.mailing_link_wrong();
    await leave(...claim);
    return { ...OK, list: claim[1] };
  });

  router.handle(mailingRoutes.follow, async ({ query, reply }) => {
    const [userId = 0, id = 0] = signer.open(FOLLOW, query.token, z.array(z.number())) ?? [];
    const mailing = await db.root
      .selectFrom('mailings')
      .select('link')
      .where('id', '=', id)
      .executeTakeFirst();
    // Nothing is noted of someone who has left every list.
    await sql`
      insert into mail_clicks select user_id, ${clock.date()}::timestamptz
      from mail_subscriptions where user_id = ${userId} limit 1
      on conflict (user_id) do update set clicked_at = excluded.clicked_at`.execute(db.root);
    reply.code(302).header('location', URL.parse(mailing?.link ?? '/', url)?.href ?? url);
    return '';
  });
}
