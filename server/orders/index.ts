import { phrase } from '#protocol/phrase.ts';
import { fileKey } from '#server/media/index.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { createOrderLifecycle, findOrder, ORDER_NAMES, type OrderLifecycle } from './lifecycle.ts';
import { serveOffers } from './offers.ts';
import { orderSettings, type OrderParts } from './parts.ts';
import { servePlacing } from './placing.ts';
import { serveQueue } from './queue.ts';
import { serveRatings } from './ratings.ts';

export { orderSettings } from './parts.ts';
export { ordersMigrations } from './tables.ts';

/** An order's id has no place on the site, so only its two parties can report one. */
function serveReports(
  { platform, moderation, media }: OrderParts,
  { advance }: OrderLifecycle,
): void {
  moderation.addReportable('order', {
    async capture(db, id, reporter) {
      const order = /^\d{1,15}$/.test(id) ? await findOrder(db, Number(id)) : undefined;
      if (!order) return undefined;
      const { buyer_id, model_id, upload_id, request, reply, kind } = order;
      if (reporter && ![buyer_id, model_id].includes(reporter.user?.id ?? 0)) return undefined;
      const bytes = upload_id ? await platform.files.get(fileKey(upload_id, 'thumb')) : undefined;
      return {
        ownerId: reporter?.user?.id === buyer_id ? model_id : buyer_id,
        title: `An order for ${ORDER_NAMES[kind]}`,
        path: null,
        text: `Request: ${request}\nReply: ${reply}`,
        files: bytes ? [{ bytes, type: 'image/webp' }] : [],
      };
    },
    async takeDown(tx, id) {
      const picture = (await findOrder(tx, Number(id)))?.upload_id;
      const change = { reason: phrase`It was taken down after a report.` };
      if (picture) await media.uploads.advance(tx, picture, { type: 'review.remove' }, change);
      await advance(tx, Number(id), 'order.struck');
    },
  });
}

/** Custom media, snapchat access and ratings, whose tokens are held until they are delivered. */
export function createOrders(parts: OrderParts): { hasRatings: boolean } {
  const { platform, account, media } = parts;
  const lifecycle = createOrderLifecycle(parts);
  const offersOf = serveOffers(parts);
  const openOrders = serveQueue(parts, lifecycle);
  servePlacing(parts, lifecycle, offersOf);
  serveRatings(parts, lifecycle, offersOf, openOrders);
  serveReports(parts, lifecycle);
  platform.jobs.every(MINUTE, 'overdue held orders', lifecycle.expireOverdue);

  media.onReviewed(async (tx, mediaId, isPublished) => {
    const order = await tx
      .selectFrom('held_orders')
      .select('id')
      .where('media_id', '=', mediaId)
      .executeTakeFirst();
    if (order)
      await lifecycle.advance(
        tx,
        order.id,
        isPublished ? 'delivery.approved' : 'delivery.rejected',
      );
  });

  account.extendPending(async (db, user) => {
    const open = await openOrders(db, user, user.type === 'model' ? 'model_id' : 'buyer_id');
    return {
      custom_media: open.filter(({ kind }) => kind === 'custom_media'),
      dickrating_requests: open.filter(({ kind }) => kind === 'rating'),
      snapchat_sale: open.filter(({ kind }) => kind === 'snapchat'),
    };
  });

  return platform.settings(orderSettings);
}
