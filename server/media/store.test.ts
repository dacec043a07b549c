import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { managerRoutes } from '#protocol/media/manager-routes.ts';
import { freeVideoRoutes, libraryRoutes, mediaRoutes } from '#protocol/media/routes.ts';
import { isNewMedia, isUploadedToday, refreshDelayMs } from '#protocol/media/rules.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { clip, decide, jpeg, publish, runOn } from '#server/testing/media.ts';
import { ENGINES, startTestSite, type TestSite, type TestUser } from '#server/testing/site.ts';

let site: TestSite;
let staff: TestUser;

function useSite(engine = ENGINES[0]) {
  beforeAll(async () => {
    site = await startTestSite({ engine });
    staff = await site.member({ roles: ['SITE_MOD'] });
  });
  afterAll(() => site.stop());
}

async function buyer(tokens = 100, fields = {}) {
  const member = await site.member(fields);
  const gift = { userId: member.user.id, tokens, reason: 'Test' };
  await site.platform.db.transaction((tx) => site.ledger.grant(tx, gift));
  return member;
}

async function fanOf(model: TestUser, level) {
  const member = await buyer();
  await site.platform.db.root
    .insertInto('fan_memberships')
    .values({
      member_id: member.user.id,
      model_id: model.user.id,
      level,
      state: 'active',
      context: '{}',
      joined_at: new Date(),
      is_listed: true,
    })
    .execute();
  return member;
}

const get = (client, id) => client.call(mediaRoutes.get, { params: { id } });
const buy = (client, id, body = {}, idempotencyKey?) =>
  client.call(mediaRoutes.buy, { params: { id }, body, idempotencyKey });
const tokensOf = async (client) => (await client.identity()).tokens;
const statusAt = async (client, address) => (await client.fetch(address)).status;
const bytesAt = async (client, address) =>
  Buffer.from(await (await client.fetch(address)).arrayBuffer());
const change = (user, fields) =>
  site.platform.db.transaction((tx) => site.account.updateUser(tx, user.user.id, fields));
const setShop = (model, shop) =>
  model.call(managerRoutes.setShop, {
    body: { sells_all: false, sell_all_percent_off: 0, is_watermarked: false, ...shop },
  });
const tab = async (client, name, filters?) =>
  (
    await client.call(libraryRoutes.index, { params: { tab: name, page: 1 }, query: { filters } })
  ).items.map(({ id }) => id);

describe.each(ENGINES)('paying for media on %s', (engine) => {
  useSite(engine);

  it('charges once for any number of clicks, and pays the model half', async () => {
    const [model, member] = await Promise.all([site.model(), buyer(500)]);
    const { id } = await publish(model, staff);
    const answers = await Promise.all(
      [undefined, undefined, 'a', 'a', 'b'].map((key) => buy(member, id, { source: 'test' }, key)),
    );
    expect(answers.map(({ status }) => status)).toEqual([true, true, true, true, true]);
    expect(await member.identity()).toMatchObject({ tokens: 450, media_ids: [id] });
    expect((await site.ledger.earningsOf(site.platform.db.root, model.user.id)).total).toBe(25);
  });

  it('refuses a short balance or another price with a false status and a message', async () => {
    const [model, member] = await Promise.all([site.model(), buyer(49)]);
    const { id } = await publish(model, staff);
    const response = await member.fetch(`/api/v1/media/purchase/${id}`, { method: 'POST' });
    expect(await response.json()).toMatchObject({ status: false, message: 'Not enough tokens' });
    await expect(buy(member, id, { expected_price: 40 })).rejects.toMatchObject({
      code: 'price_changed',
    });
    expect(await member.identity()).toMatchObject({ tokens: 49, media_ids: [] });
  });

  it('sells all that is not yet owned for one quoted total, from two items up', async () => {
    const [model, member] = await Promise.all([site.model(), buyer()]);
    const ids = [];
    for (const token_price of [10, 25, 30, 0])
      ids.push((await publish(model, staff, { token_price })).id);
    const params = { username: model.user.username };
    const quote = async () => (await member.call(mediaRoutes.ofModel, { params })).buyAll;
    const buyAll = (expected_price) =>
      member.call(mediaRoutes.buyAll, { params, body: { expected_price } });
    await expect(buyAll(65)).rejects.toMatchObject({ code: 'buy_all_unavailable' });

    await setShop(model, { sells_all: true, sell_all_percent_off: 10 });
    await buy(member, ids[0]);
    expect(await quote()).toEqual({ count: 2, separately: 55, price: 49 });
    const outcomes = await Promise.allSettled([buyAll(49), buyAll(49)]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    expect([await tokensOf(member), await quote()]).toEqual([41, null]);
    expect((await tab(member, 'pictures')).sort()).toEqual(ids.slice(0, 3).sort());

    const room = await member.call(roomRoutes.load, { params, query: {} });
    expect(room.userSetting.sellAllMedia).toEqual({ isEnabled: true, priceInToken: 58 });
    expect(room.userMediaList.map(({ id }) => id)).toEqual(ids.toReversed());
  });
});

describe('the store', () => {
  useSite();

  it('gives an unbought file to nobody, by any address', async () => {
    const [model, owner, other, guest] = await Promise.all([
      site.model(),
      buyer(),
      buyer(),
      site.guest(),
    ]);
    const paid = await publish(model, staff, { files: [await jpeg(), await jpeg()] });
    const free = await publish(model, staff, { token_price: 0 });
    await buy(owner, paid.id);
    const { access_type, media } = await get(owner, paid.id);
    const [file] = media.items;
    expect([access_type, await statusAt(owner, file.url)]).toEqual(['complete', 200]);

    const base = `/api/v1/media/file/${file.id}`;
    const tokenForAnother = (await get(other, free.id)).media.items[0].url.split('?')[1];
    for (const stranger of [other, guest]) {
      for (const address of [
        file.url,
        file.thumbnail_url,
        `${base}/full`,
        `${base}/full?${tokenForAnother}`,
        `${base}/original`,
      ])
        expect(await statusAt(stranger, address), address).toBeGreaterThanOrEqual(400);
      const seen = await get(stranger, paid.id);
      expect(seen.access_type).toBe('preview');
      expect(
        JSON.stringify(seen)
          .match(/\/media\/file\/\w+\/\w+/g)
          .filter((path) => !path.endsWith('preview')),
      ).toEqual([]);
      expect(await statusAt(stranger, seen.media.items[0].url)).toBe(200);
    }

    await site.advance(17 * MINUTE);
    expect(await statusAt(owner, file.url)).toBe(403);
    const renewed = (await get(owner, paid.id)).media.items[0].url;
    expect(await statusAt(owner, renewed)).toBe(200);
    await decide(staff, 'remove', ...paid.upload_ids);
    expect([await statusAt(owner, renewed), (await get(owner, paid.id)).result]).toEqual([
      404,
      false,
    ]);
  });

  it('waives login for an open free item, but never the age check or a blocked place', async () => {
    const [model, guest, member, unverified] = await Promise.all([
      site.model(),
      site.guest(),
      site.member(),
      site.member({ age_verified_at: null }),
    ]);
    const open = await publish(model, staff, { token_price: 0, is_free_no_auth: true });
    const forMembers = await publish(model, staff, { token_price: 0 });
    const access = async (client) => [
      (await get(client, open.id)).access_type,
      (await get(client, forMembers.id)).access_type,
    ];
    expect([await access(guest), await access(member)]).toEqual([
      ['free', 'preview'],
      ['free', 'free'],
    ]);

    const { url, preview_url } = (await get(guest, open.id)).media.items[0];
    expect([await statusAt(guest, url), await statusAt(unverified, preview_url)]).toEqual([
      200, 403,
    ]);
    await expect(get(unverified, open.id)).rejects.toMatchObject({
      code: 'age_verification_required',
    });
    const listed = await unverified.call(mediaRoutes.ofModel, {
      params: { username: model.user.username },
    });
    expect(listed.mediaList.map((item) => item.thumbnail_url)).toEqual([null, null]);

    await change(model, { blocked_countries: ['DE'] });
    expect([await statusAt(guest, url), (await get(member, open.id)).result]).toEqual([404, false]);
  });

  it('opens an item to fans from its level up, and discounts the rest', async () => {
    const model = await site.model();
    const { id } = await publish(model, staff, {
      token_price: 15,
      fanclub_access_level: 'insider',
    });
    const plain = await publish(model, staff, { token_price: 15 });
    const seen = [];
    for (const level of ['supporter', 'insider', 'legend']) {
      const fan = await fanOf(model, level);
      await buy(fan, plain.id);
      seen.push([
        (await get(fan, id)).access_type,
        await tab(fan, 'fanclub'),
        100 - (await tokensOf(fan)),
      ]);
    }
    expect(seen).toEqual([
      ['preview', [], 13],
      ['complete', [id], 11],
      ['complete', [id], 11],
    ]);
  });

  it('lets buyers keep what goes off sale, or whose seller closes', async () => {
    const [model, early, late] = await Promise.all([site.model(), buyer(), buyer()]);
    const [withdrawn, left] = [await publish(model, staff), await publish(model, staff)];
    await buy(early, withdrawn.id);
    await buy(early, left.id);
    await model.call(managerRoutes.remove, { params: { id: withdrawn.id } });
    await expect(buy(late, withdrawn.id)).rejects.toMatchObject({ code: 'media_not_for_sale' });
    await change(model, { compliance_status: 'rejected' });
    await expect(buy(late, left.id)).rejects.toMatchObject({ code: 'media_not_found' });

    expect(await tab(early, 'pictures')).toEqual([left.id, withdrawn.id]);
    for (const { id } of [withdrawn, left]) {
      const { media } = await get(early, id);
      expect([media.user_status, await statusAt(early, media.items[0].url)]).toEqual([3, 200]);
    }
  });

  it('hides and restores purchases, and keeps playlists in their order', async () => {
    const [model, member, other] = await Promise.all([site.model(), buyer(), buyer()]);
    const ids = [];
    for (const name of ['Dawn', '100% dusk', 'Unbought'])
      ids.push((await publish(model, staff, { name, token_price: 5 })).id);
    const [dawn, dusk, unbought] = ids;
    await Promise.all([buy(member, dawn), buy(member, dusk)]);
    expect(await tab(member, 'pictures', '%')).toEqual([dusk]);

    const params = { id: dawn };
    expect(await member.call(libraryRoutes.hide, { params })).toEqual({ status: true });
    expect([
      await tab(member, 'pictures'),
      await tab(member, 'hidden'),
      await tokensOf(member),
    ]).toEqual([[dusk], [dawn], 90]);
    await member.call(libraryRoutes.restore, { params });

    const made = await member.call(libraryRoutes.addPlaylist, {
      body: { name: 'Skies', media_ids: [dawn, unbought, dusk, dawn] },
    });
    expect(made.media_ids).toEqual([dawn, dusk]);
    const reorder = { params: { id: made.id }, body: { name: 'Skies', media_ids: [dusk, dawn] } };
    await expect(other.call(libraryRoutes.changePlaylist, reorder)).rejects.toMatchObject({
      httpStatus: 404,
    });
    await member.call(libraryRoutes.changePlaylist, reorder);
    expect(await member.call(libraryRoutes.playlists, {})).toMatchObject({
      counts: { videos: 0, pictures: 2, fanclub: 0, playlists: 1, hidden: 0 },
      items: [{ name: 'Skies', media_ids: [dusk, dawn] }],
      media: [{}, {}],
    });
  });

  it('lists by tag and price, and ranks models by their sales', async () => {
    const [model, member] = await Promise.all([site.model(), buyer()]);
    const dear = await publish(model, staff, { token_price: 9, tags: ['neon'] });
    const cheap = await publish(model, staff, { token_price: 2, tags: ['neon'] });
    const list = (query) =>
      member.call(mediaRoutes.list, {
        params: { type: 'pictures' },
        query: { tag: 'neon', ...query },
      });
    expect(await list({ sort_by: 'cheapest' })).toMatchObject({
      count_total: 2,
      page: 1,
      mediaList: [{ id: cheap.id }, { id: dear.id }],
    });
    await expect(list({ page: 2 })).rejects.toMatchObject({ httpStatus: 404 });

    for (let sales = 0; sales < 6; sales++) await buy(await buyer(), dear.id);
    for (const route of [mediaRoutes.topOfMonth, mediaRoutes.top]) {
      const { models } = await member.call(route, { query: {} });
      expect(models[0]).toMatchObject({
        id: model.user.id,
        media_count: 2,
        mediaList: [{ id: dear.id }, { id: cheap.id }],
      });
    }
  });

  it('serves a video with seeking, as free, as exclusive, and with the buyer’s watermark', async () => {
    const [model, member, guest] = await Promise.all([site.model(), buyer(), site.guest()]);
    const details = {
      name: 'Colour bars',
      token_price: 0,
      is_free_no_auth: true,
      is_exclusive: true,
    };
    const { id } = await publish(model, staff, { ...details, files: [await clip()] });
    const params = { username: model.user.username, slug: `colour-bars-${id}`, id };
    const listed = {
      mediaList: [{ id, slug: params.slug, usernameSeo: params.username, muted: false }],
    };
    for (const route of [freeVideoRoutes.list, freeVideoRoutes.ofModel, freeVideoRoutes.exclusive])
      expect(await guest.call(route, { params, query: { q: 'BARS' } })).toMatchObject(listed);
    expect((await guest.call(freeVideoRoutes.models, { query: {} })).models).toMatchObject([
      listed,
    ]);

    expect(
      (await guest.call(roomRoutes.load, { params, query: {} })).user.showPornProfileLink,
    ).toBe(true);
    const { url, preview_url } = (await guest.call(freeVideoRoutes.bySlug, { params, query: {} }))
      .video.items[0];
    const whole = await bytesAt(guest, url);
    const part = await guest.fetch(url, { headers: { range: 'bytes=100-199' } });
    expect([part.status, part.headers.get('content-range')]).toEqual([
      206,
      `bytes 100-199/${whole.length}`,
    ]);
    expect(Buffer.from(await part.arrayBuffer())).toEqual(whole.subarray(100, 200));
    expect((await guest.fetch(url, { headers: { range: `bytes=${whole.length}-` } })).status).toBe(
      416,
    );
    const previewSeconds = await runOn(
      'ffprobe -show_entries format=duration -of csv=p=0 IN',
      await bytesAt(guest, preview_url),
    );
    expect(Number(previewSeconds)).toBeLessThan(0.6);

    await model.call(managerRoutes.change, { params, body: { ...details, token_price: 10 } });
    await setShop(model, { is_watermarked: true });
    expect(await statusAt(guest, url)).toBe(403);
    await expect(guest.call(freeVideoRoutes.byId, { params, query: {} })).rejects.toMatchObject({
      httpStatus: 404,
    });
    await buy(member, id);
    expect((await get(member, id)).media.items[0].is_preparing).toBe(true);
    await site.advance(0);
    const [marked] = (await get(member, id)).media.items;
    const copy = await bytesAt(member, marked.url);
    expect([marked.is_preparing, copy.equals(whole)]).toEqual([false, false]);
    expect(
      String(await runOn('ffprobe -show_entries stream=codec_name -of csv=p=0 IN', copy)),
    ).toBe('h264\naac\n');

    const stranger = await site.member();
    const lent = await site.media.lendVideo(
      site.platform.db.root,
      { user: stranger.user, name: '' },
      id,
    );
    expect([await statusAt(stranger, lent.url), await statusAt(guest, lent.url)]).toEqual([
      200, 403,
    ]);
  });

  it("burns each buyer's own name into a picture", async () => {
    const [model, first, second] = await Promise.all([site.model(), buyer(), buyer()]);
    const black = await sharp({
      create: { width: 400, height: 300, channels: 3, background: 'black' },
    })
      .png()
      .toBuffer();
    const { id } = await publish(model, staff, { files: [black] });
    await setShop(model, { is_watermarked: true });
    const copies = [];
    for (const client of [model, first, second]) {
      await buy(client, id);
      copies.push(await bytesAt(client, (await get(client, id)).media.items[0].url));
    }
    const isLit = async (bytes) => (await sharp(bytes).stats()).channels[0].max > 80;
    expect(await Promise.all(copies.map(isLit))).toEqual([false, true, true]);
    expect(copies[1].equals(copies[2])).toBe(false);
  });

  it('takes only named partners who have consented, and no forbidden words', async () => {
    const [model, partner] = await Promise.all([
      site.model(),
      site.member({ compliance_status: 'approved' }),
    ]);
    const performers = [partner.user.username];
    await expect(publish(model, staff, { performers })).rejects.toMatchObject({
      code: 'performer_unknown',
    });
    await expect(publish(model, staff, { name: 'underage' })).rejects.toMatchObject({
      code: 'forbidden_term',
    });
    await site.platform.db.root
      .insertInto('partnerships')
      .values({
        model_id: model.user.id,
        partner_id: partner.user.id,
        status: 'consented',
        allows_distribution: true,
        invited_at: new Date(),
      })
      .execute();
    const { id } = await publish(model, staff, { performers });
    expect((await get(partner, id)).result).toBe(true);
  });
});

it('counts media as new for 30 days and as uploaded today for one, and spreads refreshes', () => {
  const made = '2027-01-01T00:00:00.000Z';
  const after = (seconds) =>
    [isUploadedToday, isNewMedia].map((rule) => rule(made, Date.parse(made) + seconds * 1000));
  expect([86_399, 86_400, 30 * 86_400].map(after)).toEqual([
    [true, true],
    [false, true],
    [false, false],
  ]);
  expect([0, 0.99999].map(refreshDelayMs)).toEqual([2000, 11_999]);
});
