import { sql } from 'kysely';
import { orderRefusals } from '#protocol/orders/refusals.ts';
import { ratingRoutes, type Rater } from '#protocol/orders/routes.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { isClearedForCamera } from '#server/access/index.ts';
import { fileUrl, hasFlag, type User } from '#server/account/index.ts';
import { describeSeller } from '#server/media/index.ts';
import { findOrder, type OrderLifecycle } from './lifecycle.ts';
import type { OffersOf } from './offers.ts';
import { orderSettings, type OrderParts } from './parts.ts';
import type { OpenOrders } from './queue.ts';

const PAGE_SIZE = 24;
const LOGIN_PATH = '/login?return=%2Fdickometrics%2Frequest';

/** The ratings section, and the pictures that members send to it. */
export function serveRatings(
  { platform, account, access, media }: OrderParts,
  { advance }: OrderLifecycle,
  offersOf: OffersOf,
  openOrders: OpenOrders,
): void {
  const { router } = account;
  const db = platform.db.root;
  const { hasRatings } = platform.settings(orderSettings);

  media.uploads.define('rating', {
    mayUpload: (user) => isClearedForCamera(user, platform.clock.now()),
    encodedType: 'dickrating_media_picture',
    reportedAs: 'order',
    ownerPath: '/account/orders',
    async admit(reader, { user }, file) {
      const order = await findOrder(reader, Number(file.ref));
      if (!user || order?.model_id !== user.id) throw shellRefusals.not_found();
    },
    async onChange(tx, { ref, status }) {
      if (status === 'approved') await advance(tx, Number(ref), 'picture.approved');
      else if (['rejected', 'removed', 'failed', 'erased'].includes(status))
        await advance(tx, Number(ref), 'order.struck');
    },
  });

  async function describe(model: User): Promise<Rater> {
    const { ratings_given } = await db
      .selectFrom('held_orders')
      .select(sql<number>`count(*)`.as('ratings_given'))
      .where((row) => row.and({ model_id: model.id, kind: 'rating', status: 'delivered' }))
      .executeTakeFirstOrThrow();
    const { dickratingMedia } = await offersOf(db, model);
    const pictureUrl = fileUrl(model.offline_picture_file);
    return { ...describeSeller(model), bio: model.bio, pictureUrl, dickratingMedia, ratings_given };
  }

  function requireSection(user: User | null): void {
    if (!hasRatings && !hasFlag(user, 'DICK_RATINGS')) throw orderRefusals.ratings_off();
  }

  router.handle(ratingRoutes.models, async ({ visitor, query: { page, seed } }) => {
    requireSection(visitor.user);
    const rows = await db
      .selectFrom('users')
      .selectAll()
      .select(sql<number>`count(*) over ()`.as('total'))
      .where(access.listable(visitor))
      .where(sql`settings ->> 'is_dickrating_media_enabled'`, '=', '1')
      .$if(!hasRatings, (some) => some.where(sql<boolean>`'dickrating' = any(flags)`))
      // Each visit has its own seed, so every model is first as often and pages do not overlap.
      .orderBy(sql`md5(id || ${seed}::text)`)
      .limit(PAGE_SIZE)
      .offset((page - 1) * PAGE_SIZE)
      .execute();
    const models: Rater[] = [];
    for (const model of rows) models.push(await describe(model));
    return { models, total: rows[0]?.total ?? 0, per_page: PAGE_SIZE };
  });

  router.handle(ratingRoutes.model, async ({ visitor, params }) => {
    requireSection(visitor.user);
    const model = await describe(await access.requireRoom(db, visitor, params.username, 'page'));
    if (!model.dickratingMedia.isEnabled) throw shellRefusals.not_found();
    return { model };
  });

  router.handle(ratingRoutes.openRequest, async ({ visitor: { user }, request }) => {
    requireSection(user);
    const open = user ? await openOrders(db, user, 'buyer_id') : [];
    return {
      camsoda_login_link: platform.originFor(request.headers.host) + LOGIN_PATH,
      data: open.find(({ kind }) => kind === 'rating') ?? null,
    };
  });
}
