import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { mediaRoutes } from '#protocol/media/routes.ts';
import { orderRoutes, ratingRoutes } from '#protocol/orders/routes.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { DAY, MINUTE } from '#server/platform/clock.ts';
import { decide, jpeg, upload } from '#server/testing/media.ts';
import { SOME_ENGINES } from '#server/testing/databases.ts';
import { startTestSite, TEST_PASSWORD, type TestSite } from '#server/testing/site.ts';

const OFFERS = {
  sellCustomMedia: { isEnabled: true, priceInToken: 300, durationInMinute: 3 },
  snapchat: { isEnabled: true, priceInToken: 250, duration: '1M' },
  dickratingMedia: { isEnabled: true, priceInToken: 60 },
};

describe.each(SOME_ENGINES)('orders on %s', (engine) => {
  let site: TestSite;
  beforeAll(async () => {
    site = await startTestSite({ engine });
  });
  afterAll(async () => {
    const { problems } = await verifyLedger(site.platform.db);
    await site.stop();
    expect(problems).toEqual([]);
  });

  async function parties(fields = {}) {
    const [model, buyer, staff] = await Promise.all([
      site.model(),
      site.member(fields),
      site.member({ roles: ['SITE_MOD'] }),
    ]);
    const { db } = site.platform;
    await db.transaction((tx) =>
      site.ledger.grant(tx, { userId: buyer.user.id, tokens: 1000, reason: 'Test' }),
    );
    await model.call(orderRoutes.setOffers, {
      body: { ...OFFERS, snapchatUsername: 'secret.handle' },
    });
    const params = { username: model.user.username };
    return {
      model,
      buyer,
      staff,
      params,
      place: (body, idempotencyKey?) =>
        buyer.call(orderRoutes.place, { params, body, idempotencyKey }),
      act: (name, id, body?) =>
        (name === 'cancel' ? buyer : model).call(orderRoutes[name], { params: { id }, body }),
      latest: async () => (await buyer.call(orderRoutes.bought, { query: {} })).orders[0],
      queue: async () => (await model.call(orderRoutes.queue, { query: {} })).orders,
      /** What the buyer has, and what the model has earned. */
      books: async () => [
        (await site.ledger.balanceOf(db.root, buyer.user.id)).tokens,
        (await site.ledger.earningsOf(db.root, model.user.id)).total,
      ],
    };
  }

  it('holds the price of custom media until staff approve the delivery', async () => {
    const { model, buyer, staff, place, act, latest, books } = await parties();
    const order = { kind: 'custom_media', request: 'A birthday song', expected_price: 300 };
    const [{ id }] = await Promise.all([place(order, 'key'), place(order, 'key')]);
    await expect(place(order)).rejects.toMatchObject({ code: 'already_ordered' });
    expect(await books()).toEqual([700, 0]);
    expect(await (await model.fetch('/api/v1/tokens/pending?ssr=1')).json()).toMatchObject({
      custom_media: [{ id, request: 'A birthday song' }],
      snapchat_sale: [],
      dickrating_requests: [],
    });

    await act('accept', id);
    await expect(act('cancel', id)).rejects.toMatchObject({ code: 'order_moved_on' });
    for (const [decision, status, after] of [
      ['reject', 'accepted', [700, 0]],
      ['approve', 'delivered', [700, 150]],
    ]) {
      const file = await upload(model, await jpeg(), 'song.jpg');
      await act('deliver', id, { contents: { upload_ids: [file.id], attested: true } });
      expect([(await latest()).status, await books()]).toEqual(['checking', [700, 0]]);
      await decide(staff, decision, file.id);
      expect([(await latest()).status, await books()]).toEqual([status, after]);
    }
    const params = { id: (await latest()).media_id };
    expect((await buyer.call(mediaRoutes.get, { params })).access_type).toBe('complete');
    expect((await (await site.member()).call(mediaRoutes.get, { params })).result).toBe(false);
  });

  it('either pays or returns, when a delivery races a cancellation', async () => {
    const { place, act, books } = await parties();
    const { id } = await place({ kind: 'snapchat', request: 'my.handle' });
    const [delivery, cancellation] = await Promise.allSettled([
      act('deliver', id, {}),
      act('cancel', id),
    ]);
    expect(delivery.status).not.toBe(cancellation.status);
    expect(await books()).toEqual(delivery.status === 'fulfilled' ? [750, 125] : [1000, 0]);
  });

  it('refuses what is not offered, not affordable, not as quoted, or not theirs', async () => {
    const { model, params, place, books } = await parties();
    const order = { kind: 'snapchat', request: 'my.handle' };
    const [broke, rival] = await Promise.all([site.member(), site.model()]);
    await expect(broke.call(orderRoutes.place, { params, body: order })).rejects.toMatchObject({
      code: 'not_enough_tokens',
    });
    await expect(place({ ...order, expected_price: 1 })).rejects.toMatchObject({
      code: 'price_changed',
    });
    await expect(place({ kind: 'rating', upload_id: 'x', attested: true })).rejects.toMatchObject({
      code: 'uploader_not_cleared',
    });
    await expect(model.call(orderRoutes.place, { params, body: order })).rejects.toMatchObject({
      code: 'order_self',
    });
    const elsewhere = { params: { username: rival.user.username }, body: order };
    await expect(broke.call(orderRoutes.place, elsewhere)).rejects.toMatchObject({
      code: 'not_offered',
    });
    expect(await books()).toEqual([1000, 0]);
    const { id } = await place(order);
    await expect(
      rival.call(orderRoutes.deliver, { params: { id }, body: {} }),
    ).rejects.toMatchObject({ httpStatus: 404 });
  });

  it('shows a picture for rating only to staff and, once approved, the chosen model', async () => {
    const { model, buyer, staff, params, place, act, latest, queue, books } = await parties({
      compliance_status: 'approved',
    });
    const guest = await site.guest();
    expect((await guest.call(ratingRoutes.model, { params })).model.dickratingMedia).toEqual(
      OFFERS.dickratingMedia,
    );
    expect(
      (await guest.call(ratingRoutes.models, { query: {} })).models.map(({ id }) => id),
    ).toContain(model.user.id);
    expect(await guest.call(ratingRoutes.openRequest, {})).toEqual({
      camsoda_login_link: expect.stringContaining(`${site.url}/login`),
      data: null,
    });

    const refused = await upload(buyer, await jpeg(), 'me.jpg', 'rating');
    await expect(place({ kind: 'rating', upload_id: refused.id })).rejects.toThrow('shows you');
    await place({ kind: 'rating', upload_id: refused.id, attested: true });
    await decide(staff, 'reject', refused.id);
    expect([(await latest()).return_reason, await books(), await queue()]).toEqual([
      'unapproved',
      [1000, 0],
      [],
    ]);

    const picture = await upload(buyer, await jpeg(), 'me.jpg', 'rating');
    const { id } = await place({ kind: 'rating', upload_id: picture.id, attested: true });
    const rival = await site.model();
    const seenBy = () =>
      Promise.all(
        [model, rival, guest].map(async (one) => (await one.fetch(picture.thumbnail_url)).ok),
      );
    expect([await queue(), await seenBy()]).toEqual([[], [false, false, false]]);
    expect((await buyer.call(ratingRoutes.openRequest, {})).data).toMatchObject({
      id,
      status: 'screening',
    });
    await decide(staff, 'approve', picture.id);
    expect(await seenBy()).toEqual([true, false, false]);
    expect((await model.fetch((await queue())[0].picture_url)).status).toBe(200);

    await act('deliver', id, { score: 8, reply: 'Good light.' });
    expect(await latest()).toMatchObject({ status: 'delivered', score: 8, reply: 'Good light.' });
    expect([await books(), await seenBy()]).toEqual([
      [940, 30],
      [false, false, false],
    ]);
  });

  it('returns the tokens on a refusal, and after seven days', async () => {
    const { place, act, latest, books } = await parties();
    const order = { kind: 'custom_media', request: 'A poem' };
    await act('decline', (await place(order)).id, { reply: 'Not this week.' });
    expect([await latest(), await books()]).toMatchObject([
      { return_reason: 'declined', reply: 'Not this week.' },
      [1000, 0],
    ]);

    await act('accept', (await place(order)).id);
    await site.advance(7 * DAY - 10 * MINUTE);
    expect(await books()).toEqual([700, 0]);
    await site.advance(10 * MINUTE);
    expect([(await latest()).return_reason, await books()]).toEqual(['expired', [1000, 0]]);
  });

  it('reveals a snapchat handle only to its buyer, from delivery until the access ends', async () => {
    const { buyer, params, place, act, latest } = await parties();
    const order = { kind: 'snapchat', request: 'my.handle' };
    const { id } = await place(order);
    const room = await buyer.call(roomRoutes.load, { params, query: {} });
    expect(room.userSetting).toMatchObject(OFFERS);
    expect(
      JSON.stringify([room, await latest(), await buyer.call(orderRoutes.offers, { params })]),
    ).not.toContain('secret');

    await act('deliver', id, {});
    expect((await latest()).snapchat_username).toBe('secret.handle');
    await expect(place(order)).rejects.toMatchObject({ code: 'already_ordered' });
    await site.advance(32 * DAY);
    await buyer.logIn(buyer.user.username, TEST_PASSWORD);
    expect((await latest()).snapchat_username).toBeNull();
    await place(order);
  });
});
