import { sql } from 'kysely';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { inboxRoutes } from '#protocol/inbox/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { mayBroadcast } from '#server/access/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { deliver } from './deliver.ts';
import { inboxSettings, type InboxParts } from './parts.ts';

const PAGE = 500;

/** A model's one message to all their fans, or all their followers. */
export function serveMessagesToMany(parts: InboxParts): void {
  const { platform, account, moderation } = parts;
  const { db, limiter, clock } = platform;
  const { toManyRate } = platform.settings(inboxSettings);

  account.router.handle(inboxRoutes.sendToMany, async ({ visitor: { user: sender }, body }) => {
    const { to, message: text } = body;
    if (!mayBroadcast(sender, clock.now())) throw accessRefusals.room_not_found();
    await moderation.screenText(db.root, { message: text });
    await limiter.take(`pm to many:${sender.id}`, toManyRate);
    const audience =
      to === 'fans'
        ? sql`select member_id from fan_memberships where model_id = ${sender.id} and level is not null`
        : sql`select user_id from follows where model_id = ${sender.id}`;

    async function sendPage(tx: Tx, afterId: number): Promise<number[]> {
      const { rows } = await sql<{ id: number }>`
        select id from users
        where id in (${audience}) and id > ${afterId} and age_verified_at is not null
          and settings->>'pm_allow' is distinct from 'none'
          and not exists (
            select from user_blocks
            where (user_id, blocked_id) in ((users.id, ${sender.id}::bigint), (${sender.id}::bigint, users.id)))
        order by id limit ${PAGE}`.execute(tx);
      const recipientIds = rows.map(({ id }) => id);
      if (rows.length > 0) await deliver(parts, tx, { sender, recipientIds, text, sentTo: to });
      return recipientIds;
    }

    let recipients = 0;
    for (let afterId: number | undefined = 0; afterId !== undefined;) {
      const from: number = afterId;
      const page: number[] = await db.transaction((tx) => sendPage(tx, from));
      recipients += page.length;
      afterId = page[PAGE - 1];
    }
    return { ...OK, recipients };
  });
}
