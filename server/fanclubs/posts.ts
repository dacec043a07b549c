import { sql } from 'kysely';
import { fanclubEvents } from '#protocol/fanclubs/events.ts';
import { fanclubRefusals } from '#protocol/fanclubs/refusals.ts';
import { fanclubRoutes, POSTS_PER_PAGE } from '#protocol/fanclubs/routes.ts';
import { FAN_LEVELS, reaches, type FanLevel } from '#protocol/fanclubs/rules.ts';
import { OK } from '#protocol/schemas.ts';
import { findUser, type User, type Visitor } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { answerOnce } from '#server/platform/idempotency.ts';
import { channels } from '#server/platform/outbox.ts';
import { tellFans } from './clubs.ts';
import { fanIdsOf, levelOf } from './levels.ts';
import type { FanclubParts } from './parts.ts';

const thumbsSql = sql<number>`(select count(*) from fan_post_thumbs where post_id = fan_posts.id)`;

export async function publishPost(
  { platform, notifications, moderation }: FanclubParts,
  tx: Tx,
  model: User,
  { level, text }: { level: FanLevel; text: string },
): Promise<number> {
  await moderation.screenText(tx, { text });
  const { id } = await tx
    .insertInto('fan_posts')
    .values({ model_id: model.id, level, text, created_at: platform.clock.date() })
    .returning('id')
    .executeTakeFirstOrThrow();
  const readers = FAN_LEVELS.filter((one) => reaches(one, level));
  await notifications.send(tx, await fanIdsOf(tx, model.id, readers), {
    kind: 'fanclub',
    text: `${model.display_name} has a new post for fans.`,
    path: `/${model.username}/fanclub`,
  });
  await tellFans(platform, tx, { modelId: model.id }, fanclubEvents.post, {
    modelUsername: model.username,
    id,
  });
  return id;
}

export function servePosts(parts: FanclubParts): void {
  const { platform, account, access, moderation } = parts;
  const { db, clock, outbox } = platform;
  const { router } = account;

  /** The highest level of post that this visitor may read. */
  async function readingLevel(
    reader: Reader,
    visitor: Visitor,
    model: User,
  ): Promise<FanLevel | null> {
    if (visitor.user?.id === model.id) return 'legend';
    if (access.needsAgeCheck(visitor) || (await access.denial(reader, visitor, model, 'page')))
      return null;
    return levelOf(reader, visitor.user?.id, model.id);
  }

  async function findPost(reader: Reader, id: number) {
    const post = await reader
      .selectFrom('fan_posts')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirst();
    const model = post && (await findUser(reader, post.model_id));
    return post && model && { ...post, model };
  }

  const setRemoved = (tx: Tx, id: string | number, is_removed: boolean): Promise<unknown> =>
    tx.updateTable('fan_posts').set({ is_removed }).where('id', '=', Number(id)).execute();

  moderation.addReportable('post', {
    async capture(reader, id, reporter) {
      const post = /^\d{1,15}$/.test(id) ? await findPost(reader, Number(id)) : undefined;
      if (!post) return undefined;
      const { model, text } = post;
      if (reporter && !reaches(await readingLevel(reader, reporter, model), post.level))
        return undefined;
      const title = `A fan club post by ${model.username}`;
      return { ownerId: model.id, title, path: `/${model.username}/fanclub`, text };
    },
    takeDown: (tx, id) => setRemoved(tx, id, true),
    restore: (tx, id) => setRemoved(tx, id, false),
  });

  router.handle(fanclubRoutes.posts, async ({ visitor, params, query }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'page');
    const level = await readingLevel(db.root, visitor, model);
    const shown = db.root
      .selectFrom('fan_posts')
      .where('model_id', '=', model.id)
      .where('is_removed', '=', false);
    const rows = await shown
      .select(['id', 'level', 'text', 'created_at', thumbsSql.as('thumbs')])
      .select(
        sql<boolean>`exists (select from fan_post_thumbs
          where post_id = fan_posts.id and user_id = ${visitor.user?.id ?? 0})`.as('isThumbed'),
      )
      .orderBy('id', 'desc')
      .limit(POSTS_PER_PAGE)
      .offset((query.page - 1) * POSTS_PER_PAGE)
      .execute();
    const { total } = await shown
      .select(({ fn }) => fn.countAll<number>().as('total'))
      .executeTakeFirstOrThrow();
    const posts = rows.map((row) => ({
      ...row,
      text: reaches(level, row.level) ? row.text : null,
      created_at: row.created_at.toISOString(),
    }));
    return { ...OK, posts, total };
  });

  router.handle(fanclubRoutes.publish, ({ visitor: { user }, body, idempotencyKey }) => {
    const attempt = {
      route: fanclubRoutes.publish,
      now: clock.date(),
      userId: user.id,
      idempotencyKey,
    };
    return db.transaction((tx) =>
      answerOnce(tx, { ...attempt, parameters: body }, async () => ({
        ...OK,
        id: await publishPost(parts, tx, user, body),
      })),
    );
  });

  router.handle(fanclubRoutes.removePost, async ({ visitor: { user }, params: { id } }) => {
    if ((await findPost(db.root, id))?.model_id !== user.id)
      throw fanclubRefusals.fan_post_not_found();
    await db.transaction(async (tx) => {
      await setRemoved(tx, id, true);
      await tellFans(platform, tx, { modelId: user.id }, fanclubEvents.post, {
        modelUsername: user.username,
        id,
      });
    });
    return OK;
  });

  router.handle(fanclubRoutes.thumb, async ({ visitor, params: { id }, body }) => {
    const post = await findPost(db.root, id);
    if (!post || post.is_removed) throw fanclubRefusals.fan_post_not_found();
    const { model } = post;
    if (!reaches(await readingLevel(db.root, visitor, model), post.level))
      throw fanclubRefusals.fan_post_locked();
    const user_id = visitor.user.id;
    return db.transaction(async (tx) => {
      await (
        body.isThumbed
          ? tx
              .insertInto('fan_post_thumbs')
              .values({ post_id: id, user_id })
              .onConflict((conflict) => conflict.doNothing())
          : tx
              .deleteFrom('fan_post_thumbs')
              .where('post_id', '=', id)
              .where('user_id', '=', user_id)
      ).execute();
      const { thumbs } = await tx
        .selectFrom('fan_posts')
        .select(thumbsSql.as('thumbs'))
        .where('id', '=', id)
        .executeTakeFirstOrThrow();
      for (const to of new Set([model.id, user_id]))
        outbox.publish(tx, channels.user(to), fanclubEvents.thumb, {
          modelUsername: model.username,
          id,
          thumbs,
        });
      return { ...OK, thumbs };
    });
  });
}
