import { sql } from 'kysely';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { orderRefusals } from '#protocol/orders/refusals.ts';
import { orderRoutes } from '#protocol/orders/routes.ts';
import { OPEN_ORDER_STATUSES, SNAPCHAT_HANDLE, offerFor } from '#protocol/orders/rules.ts';
import { phrase } from '#protocol/phrase.ts';
import { Refusal } from '#protocol/refusal.ts';
import type { ResponseOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { isClearedForCamera } from '#server/access/index.ts';
import type { Call } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { decideOnce } from '#server/platform/idempotency.ts';
import type { OrderLifecycle } from './lifecycle.ts';
import type { OffersOf } from './offers.ts';
import type { OrderParts } from './parts.ts';

type Placing = Call<typeof orderRoutes.place>;

function checkComplete({ kind, request, upload_id, attested }: Placing['body']): void {
  const lacks = (field: string, reason: string): Refusal =>
    orderRefusals.order_incomplete({ field, reason });
  if (kind === 'custom_media' && !request) throw lacks('request', phrase`Say what you would like.`);
  if (kind === 'snapchat' && !SNAPCHAT_HANDLE.test(request))
    throw lacks('request', phrase`Give your Snapchat username, so that the model can add you.`);
  if (kind === 'rating' && !upload_id) throw lacks('upload_id', phrase`Add a picture.`);
  if (kind === 'rating' && !attested)
    throw lacks('attested', phrase`Confirm that the picture shows you, and nobody else.`);
}

export function servePlacing(
  parts: OrderParts,
  lifecycle: OrderLifecycle,
  offersOf: OffersOf,
): void {
  const { platform, account, access, ledger, moderation, media } = parts;
  const { db, clock } = platform;

  async function place(
    tx: Tx,
    { visitor, params, body }: Placing,
  ): Promise<ResponseOf<typeof orderRoutes.place>> {
    const { user } = visitor;
    const { kind, request } = body;
    const model = await access.requireRoom(tx, visitor, params.username, 'tip');
    if (model.id === user.id) throw orderRefusals.order_self();
    const { isEnabled, priceInToken: tokens, terms } = offerFor(kind, await offersOf(tx, model));
    if (!isEnabled) throw orderRefusals.not_offered();
    if ((body.expected_price ?? tokens) !== tokens)
      throw spendRefusals.price_changed({ price: tokens });
    if (kind === 'rating' && !isClearedForCamera(user, clock.now()))
      throw uploadRefusals.uploader_not_cleared();
    checkComplete(body);
    await moderation.screenText(tx, { request });

    // Snapchat access is had once. The others repeat only if they ask for something else.
    const between = { kind, buyer_id: user.id, model_id: model.id };
    const upload_id = kind === 'rating' ? (body.upload_id ?? null) : null;
    const earlier = await tx
      .selectFrom('held_orders')
      .selectAll()
      .where((row) => row.and(between))
      .where('status', '<>', 'returned')
      .execute();
    const isRepeat = earlier.some((order) =>
      kind === 'snapchat'
        ? (order.access_until?.getTime() ?? Infinity) > clock.now()
        : order.request === request &&
          order.upload_id === upload_id &&
          OPEN_ORDER_STATUSES.some((status) => status === order.status),
    );
    if (isRepeat) throw orderRefusals.already_ordered();

    const { id } = await lifecycle.open(tx, { ...between, tokens, terms, request, upload_id });
    if (upload_id) {
      const caption = `For a rating by ${model.username}. The sender says that it shows only them.`;
      await media.uploads.submit(tx, {
        userId: user.id,
        use: 'rating',
        ref: id,
        ids: [upload_id],
        caption,
      });
    }
    return { ...OK, id, balance: await ledger.balanceOf(tx, user.id) };
  }

  account.router.handle(orderRoutes.place, (call) => {
    const { visitor, params, body, idempotencyKey } = call;
    const userId = visitor.user.id;
    const attempts = [{ userId, idempotencyKey, parameters: { ...params, ...body } }];
    return db.transaction(async (tx) => {
      await sql`select pg_advisory_xact_lock(hashtextextended(${`orderer ${userId}`}, 0))`.execute(
        tx,
      );
      const once = { route: orderRoutes.place, attempts, now: clock.date() };
      const [answer] = await decideOnce(tx, once, async () => [await place(tx, call)]);
      if (!answer || answer instanceof Refusal) throw answer ?? new Error('No answer.');
      return answer;
    });
  });
}
