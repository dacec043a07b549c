import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyRequest } from 'fastify';
import type * as z from 'zod/mini';
import { appRefusals } from '#protocol/apps/refusals.ts';
import { feedRoutes, type FeedScope, type feedTip } from '#protocol/apps/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { ANONYMOUS_LEVEL, publicComment } from '#protocol/tips/rules.ts';
import { isSuspended } from '#server/account/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import { fingerprint } from '#server/platform/signer.ts';
import { installedIn, panelsOf } from './installed.ts';
import { kingOf } from './king.ts';
import type { AppParts } from './parts.ts';

const MAX_TOKENS = 10;
const PAGE = 100;
const POLL_MS = 500;
const OVERLAY_TIPS = { count: 4, ms: 10 * SECOND };

/** What a model's own tools and OBS may read, each with a token for that alone. */
export function serveFeed({ platform, account, room }: AppParts): void {
  const { db, clock, random } = platform;
  const { router } = account;

  async function modelIdOf(
    request: FastifyRequest,
    inQuery: string | undefined,
    scope: FeedScope,
  ): Promise<number> {
    const token = /^Bearer (\S+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? inQuery ?? '';
    const model = await db.root
      .selectFrom('feed_tokens')
      .innerJoin('users', 'users.id', 'model_id')
      .selectAll('users')
      .where('hash', '=', fingerprint(token))
      .where('scope', '=', scope)
      .executeTakeFirst();
    if (!model || isSuspended(model, clock.now())) throw appRefusals.feed_token_wrong();
    return model.id;
  }

  /** A room's tips are paid under its lock, so their ids rise in the order of commits. */
  const tipsOf = (modelId: number) =>
    db.root
      .selectFrom('tips')
      .innerJoin('users', 'users.id', 'sender_id')
      .select([
        'tips.id',
        'username',
        'settings',
        'tokens',
        'tips.type',
        'comment',
        'app_data',
        'tips.created_at',
      ])
      .where('model_id', '=', modelId);

  type Row = Awaited<ReturnType<ReturnType<typeof tipsOf>['executeTakeFirstOrThrow']>>;
  const describe = (row: Row): z.output<typeof feedTip> => ({
    ...row,
    type: 'tip',
    username: Number(row.settings.invisible_mode_level) >= ANONYMOUS_LEVEL ? '' : row.username,
    created_at: row.created_at.toISOString(),
  });

  router.handle(feedRoutes.events, async ({ request, reply, query }) => {
    const giveUpAt = Date.now() + query.wait * SECOND;
    for (;;) {
      // Asked each time round, so that a revoked token gets nothing more.
      const modelId = await modelIdOf(request, query.token, 'events');
      if (query.cursor === undefined) {
        const latest = await tipsOf(modelId).orderBy('tips.id', 'desc').limit(1).executeTakeFirst();
        return { ...OK, events: [], cursor: latest?.id ?? 0 };
      }
      const rows = await tipsOf(modelId)
        .where('tips.id', '>', query.cursor)
        .orderBy('tips.id')
        .limit(PAGE)
        .execute();
      if (rows.length > 0 || Date.now() >= giveUpAt || reply.raw.destroyed)
        return { ...OK, events: rows.map(describe), cursor: rows.at(-1)?.id ?? query.cursor };
      await sleep(POLL_MS);
    }
  });

  router.handle(feedRoutes.overlay, async ({ request, query }) => {
    const modelId = await modelIdOf(request, query.token, 'overlay');
    // What is painted into a paid show could still be on screen when the room goes public again.
    const isInShow = ['private', 'limited'].includes(await room.statusOf(db.root, modelId));
    const rows = await tipsOf(modelId)
      .where('tips.created_at', '>', clock.date(-OVERLAY_TIPS.ms))
      .orderBy('tips.id', 'desc')
      .limit(isInShow ? 0 : OVERLAY_TIPS.count)
      .execute();
    return {
      tips: rows.map((row) => ({ ...describe(row), comment: publicComment(row) })),
      panel: panelsOf(await installedIn(db.root, modelId), clock.now()).app_panel,
      king: await kingOf(db.root, modelId),
    };
  });

  const tokensOf = (modelId: number) =>
    db.root
      .selectFrom('feed_tokens')
      .select(['id', 'scope', 'created_at'])
      .where('model_id', '=', modelId)
      .orderBy('id')
      .execute();

  router.handle(feedRoutes.tokens, async ({ visitor: { user } }) => ({
    ...OK,
    tokens: (await tokensOf(user.id)).map((row) => ({
      ...row,
      created_at: row.created_at.toISOString(),
    })),
  }));

  router.handle(feedRoutes.issue, async ({ visitor: { user }, body: { scope } }) => {
    if ((await tokensOf(user.id)).length >= MAX_TOKENS)
      throw appRefusals.feed_token_limit({ limit: MAX_TOKENS });
    const token = random.token();
    await db.root
      .insertInto('feed_tokens')
      .values({ model_id: user.id, scope, hash: fingerprint(token), created_at: clock.date() })
      .execute();
    return { ...OK, token };
  });

  router.handle(feedRoutes.revoke, async ({ visitor: { user }, params }) => {
    await db.root
      .deleteFrom('feed_tokens')
      .where('id', '=', params.id)
      .where('model_id', '=', user.id)
      .execute();
    return OK;
  });

  account.logins.onRevokeAll((tx, user) =>
    tx.deleteFrom('feed_tokens').where('model_id', '=', user.id).execute(),
  );
}
