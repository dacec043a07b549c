import { expect } from 'vitest';
import { API_PREFIX } from '#protocol/route.ts';
import type { SiteClient } from '../../platform/client.ts';
import { DAY } from '../../platform/clock.ts';
import { decide, jpeg, publish, upload } from '../media.ts';
import { preparePayee, spendOn } from '../money.ts';
import { buy, productOf } from '../shop.ts';
import type { TestSite, TestUser } from '../site.ts';
import { memberWith, startPrivate } from '../video.ts';

export interface Stage {
  site: TestSite;
  /** A super admin, who approves what needs it. */
  staff: TestUser;
}

/** Something that belongs to someone, and the calls that only they may make on it. */
interface Belonging {
  /** Gives the owner, and the values of the routes' parameters. `id` is the usual one. */
  make: (stage: Stage) => Promise<{ owner: SiteClient } & Record<string, unknown>>;
  /** By route, with a valid body where it needs one. */
  calls: Record<string, object | undefined>;
  /** Where the owner sees it, if a stranger's call is answered as done and simply has no effect. */
  seenAt?: string;
}

/** Any answer, read loosely. */
interface Json {
  [name: string]: Json | undefined;
}

async function api(client: SiteClient, path: string, body?: object): Promise<Json> {
  const method = body ? 'POST' : 'GET';
  const response = await client.fetch(API_PREFIX + path, { method, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
  return (await response.json()) as Json;
}

const _ = undefined;
const TERMS = { cut_percent: 10, studio_pays: false };
const CLEARED = { compliance_status: 'approved' } as const;
const NO_OFFER = { isEnabled: false, priceInToken: 100 };

export async function studioOwner(site: TestSite, fields = {}): Promise<TestUser> {
  const owner = await memberWith(site, 1000, { roles: ['STUDIO_OWNER'], ...fields });
  await api(owner, '/studio', { name: `Studio ${owner.user.id}` });
  return owner;
}

async function contract({ site }: Stage) {
  const [manager, model] = [await studioOwner(site), await site.model()];
  await api(manager, '/studio/contracts', {
    username: model.user.username,
    terms: TERMS,
    substudio_id: null,
  });
  return { manager, model, id: (await api(model, '/studio/memberships')).contracts?.[0]?.id };
}

async function partnership({ site }: Stage) {
  const [model, partner] = [await site.model(), await site.member(CLEARED)];
  await api(model, '/partners', { username: partner.user.username });
  return { model, partner, id: (await api(model, '/partners')).partners?.[0]?.id };
}

async function order({ site }: Stage) {
  const [model, buyer] = [await site.model(), await memberWith(site, 500)];
  await api(model, '/creator/offers', {
    sellCustomMedia: { isEnabled: true, priceInToken: 100, durationInMinute: 5 },
    ...{
      snapchat: { ...NO_OFFER, duration: '1M' },
      dickratingMedia: NO_OFFER,
      snapchatUsername: '',
    },
  });
  const { id } = await api(buyer, `/user/${model.user.username}/orders`, {
    kind: 'custom_media',
    request: 'A song',
  });
  return { model, buyer, id };
}

async function liveRoom({ site }: Stage) {
  const [model, buyer] = [await site.model(), await memberWith(site, 500, CLEARED)];
  await api(model, '/shows/prices', { private_enabled: true, sharecam_in_private: true });
  await site.stream.synthetic.goLive(model.user.id);
  return { model, buyer, username: model.user.username };
}

async function sharedCamera(stage: Stage) {
  const { model, buyer: viewer, username } = await liveRoom(stage);
  await startPrivate(stage.site, model, viewer);
  const { camera } = await api(viewer, `/cam2cam/${username}/start`, {
    mode: 'private',
    price_per_minute: 0,
  });
  return { model, viewer, kind: 'cam2cam', id: camera?.id };
}

async function buyer({ site }: Stage, product = '1_100') {
  const owner = await site.member();
  await buy(owner, product);
  await expect.poll(async () => (await api(owner, '/billing/cards')).cards).toHaveLength(1);
  return owner;
}

export const BELONGINGS: Record<string, Belonging> = {
  'a saved card': {
    async make(stage) {
      const owner = await buyer(stage);
      return { owner, id: (await api(owner, '/billing/cards')).cards?.[0]?.id };
    },
    calls: {
      'POST /billing/cards/:id/affidavit': { name: 'Ann Example', consent: true },
      'DELETE /billing/cards/:id': _,
    },
  },
  'a house': {
    async make({ site, staff }) {
      const owner = await site.member({ ...CLEARED, username: 'house_keeper' });
      const { id } = await api(staff, '/admin/houses', { name: 'Home', owner: 'house_keeper' });
      return { owner, id };
    },
    calls: {
      'POST /houses/:id/residents': { username: 'house_keeper' },
      'POST /houses/:id/move-out': _,
    },
  },
  'an order of tokens': {
    async make(stage) {
      const owner = await buyer(stage);
      const ticket = (await productOf(owner)).biller_link.split('/').at(-1);
      return { owner, ticket, id: (await api(owner, '/billing/receipts')).receipts?.[0]?.order_id };
    },
    calls: { 'GET /billing/orders/:id': _, 'POST /billing/checkout/:ticket': {} },
  },
  'a membership': {
    async make(stage) {
      await stage.site.platform.db.root
        .updateTable('token_packs')
        .set({ is_on_sale: true })
        .execute();
      const owner = await buyer(stage, 'membership_vip');
      return { owner, id: (await api(owner, '/billing/memberships')).subscriptions?.[0]?.id };
    },
    calls: { 'DELETE /billing/memberships/:id': _ },
  },
  'a payout': {
    async make({ site }) {
      const owner = await site.model();
      await spendOn(site, { buyer: await site.member(), model: owner, tokens: 2000 });
      await preparePayee(owner);
      await site.advance(3 * DAY);
      return { owner, id: (await api(owner, '/payouts', {})).id };
    },
    calls: { 'DELETE /payouts/:id': _ },
  },
  'an upload': {
    async make({ site }) {
      const owner = await site.model();
      return { owner, variant: 'thumb', id: (await upload(owner, await jpeg(), 'a.jpg')).id };
    },
    calls: { 'GET /media/upload/:id': _, 'GET /media/file/:id/:variant': _ },
  },
  'an item for sale': {
    async make({ site, staff }) {
      const owner = await site.model();
      return { owner, ...(await publish(owner, staff)) };
    },
    calls: {
      'POST /creator/media/:id': { name: 'Mine now', token_price: 1 },
      'DELETE /creator/media/:id': _,
    },
  },
  'a purchase': {
    async make({ site, staff }) {
      const [{ id }, owner] = [
        await publish(await site.model(), staff),
        await memberWith(site, 100),
      ];
      await api(owner, `/media/purchase/${id}`, {});
      return { owner, id };
    },
    calls: { 'DELETE /media/purchase/:id': _, 'POST /media/purchase/restore/:id': _ },
  },
  'a feed token': {
    seenAt: '/creator/feed-tokens',
    async make({ site }) {
      const owner = await site.model();
      await api(owner, '/creator/feed-tokens', { scope: 'events' });
      return { owner, id: (await api(owner, '/creator/feed-tokens')).tokens?.[0]?.id };
    },
    calls: { 'DELETE /creator/feed-tokens/:id': _ },
  },
  'a playlist': {
    seenAt: '/media/user/playlist',
    async make({ site }) {
      const owner = await site.member();
      return { owner, id: (await api(owner, '/media/user/playlist', { name: 'Mine' })).id };
    },
    calls: {
      'POST /media/user/playlist/:id': { name: 'Mine now' },
      'DELETE /media/user/playlist/:id': _,
    },
  },
  'a fan club post': {
    async make({ site }) {
      const owner = await site.model();
      const prices = { supporter: 10, insider: 20, legend: 30 };
      await api(owner, '/creator/fanclub', {
        enabled: true,
        description: 'Hi',
        prices,
        showsFans: true,
      });
      return { owner, id: (await api(owner, '/fan-posts', { level: 'legend', text: 'Psst' })).id };
    },
    calls: { 'POST /fan-posts/:id/thumb': { isThumbed: true }, 'DELETE /fan-posts/:id': _ },
  },
  'an order that was placed': {
    make: (stage) => order(stage).then((made) => ({ ...made, owner: made.buyer })),
    calls: { 'POST /held-orders/:id/cancel': _ },
  },
  'an order that was received': {
    make: (stage) => order(stage).then((made) => ({ ...made, owner: made.model })),
    calls: {
      'POST /creator/orders/:id/accept': _,
      'POST /creator/orders/:id/deliver': { reply: 'Here' },
      'POST /creator/orders/:id/decline': {},
    },
  },
  'a document to sign': {
    async make(stage) {
      const { partner: owner, id } = await partnership(stage);
      const body = { allows_distribution: true, allows_download: true };
      return { owner, id: (await api(owner, `/partners/${Number(id)}/consent`, body)).document_id };
    },
    calls: { 'GET /legal/document/:id': _ },
  },
  'a partner': {
    make: (stage) => partnership(stage).then((made) => ({ ...made, owner: made.model })),
    calls: { 'POST /partners/:id/remove': _ },
  },
  'an invitation to appear': {
    make: (stage) => partnership(stage).then((made) => ({ ...made, owner: made.partner })),
    calls: {
      'POST /partners/:id/consent': { allows_distribution: true, allows_download: true },
      'POST /partners/:id/withdraw': _,
    },
  },
  'an invitation to a studio': {
    make: (stage) => contract(stage).then((made) => ({ ...made, owner: made.model })),
    calls: { 'POST /studio/memberships/:id': { answer: 'accept', terms: TERMS } },
  },
  'a studio’s contract': {
    make: (stage) => contract(stage).then((made) => ({ ...made, owner: made.manager })),
    calls: {
      'POST /studio/contracts/:id/terms': { ...TERMS, cut_percent: 20 },
      'POST /studio/contracts/:id/substudio': { substudio_id: null },
      'DELETE /studio/contracts/:id': _,
    },
  },
  'a sub-studio': {
    async make({ site }) {
      const owner = await studioOwner(site);
      await site.member({ username: 'a_manager' });
      await api(owner, '/studio/substudios', { name: 'Upstairs' });
      return { owner, id: (await api(owner, '/studio')).studio?.substudios?.[0]?.id };
    },
    calls: {
      'POST /studio/substudios/:id/managers': { username: 'a_manager', is_manager: true },
      'DELETE /studio/substudios/:id': _,
    },
  },
  'a room': {
    async make({ site }) {
      const owner = await site.model();
      await site.member({ username: 'a_viewer' });
      return { owner, username: owner.user.username };
    },
    calls: {
      'GET /moderation/rooms/:username/marks': _,
      'POST /moderation/rooms/:username/marks': { username: 'a_viewer', state: 'banned' },
    },
  },
  'a request for a private': {
    async make(stage) {
      const { model: owner, buyer: asker, username } = await liveRoom(stage);
      await api(asker, `/private/${username}/request`, {});
      return { owner, username };
    },
    calls: { 'POST /private/:username/accept': {} },
  },
  'a running private': {
    seenAt: '/shows/receipts',
    async make(stage) {
      const { model, buyer: owner, username } = await liveRoom(stage);
      await startPrivate(stage.site, model, owner);
      return { owner, username };
    },
    calls: { 'POST /private/:username/end': _ },
  },
  'a shared camera': {
    make: (stage) => sharedCamera(stage).then((made) => ({ ...made, owner: made.viewer })),
    calls: {
      'POST /video/links/:kind/:id/open': _,
      'POST /video/links/:kind/:id/start': {
        dtlsParameters: {},
        tracks: [{ kind: 'video', rtpParameters: {} }],
      },
    },
  },
  'a camera that is shared with a model': {
    async make(stage) {
      const { model: owner, viewer, kind, id } = await sharedCamera(stage);
      await api(viewer, `/video/links/${kind}/${Number(id)}/open`, {});
      return { owner, kind, id };
    },
    calls: { 'POST /video/links/:kind/:id/receive': { rtpCapabilities: {} } },
  },
  'a note': {
    async make({ site, staff: { user } }) {
      const owner = await site.member();
      const { notes } = await api(owner, `/user/${user.username}/notes`, { text: 'Psst' });
      return { owner, username: user.username, id: notes?.[0]?.id };
    },
    calls: { 'DELETE /user/:username/notes/:id': _ },
  },
  'a sanction': {
    async make({ site, staff }) {
      const owner = await site.member();
      const grounds = { reason: 'fraud', note: 'Spam', suspend_days: 1 };
      return {
        owner,
        id: (await api(staff, `/admin/users/${owner.user.username}/cases`, grounds)).case_id,
      };
    },
    calls: { 'POST /moderation/decisions/:id/appeal': { statement: 'No' } },
  },
  'a picture made by AI': {
    async make({ site, staff }) {
      const { db } = site.platform;
      const words = { display_name: 'Lyra', bio: 'Hi', instructions: 'Hi', appearance: 'A coat' };
      const persona = {
        ...words,
        username: 'lyra-ai',
        gender: 'f',
        age: 30,
        nsfw: false,
        is_active: true,
      } as const;
      const personaId = await db.transaction((tx) => site.ai.savePersona(tx, persona));
      const owner = await memberWith(site, 100);
      const asked = await api(owner, `/ai/image/generate/prompt/${personaId}`, {
        message: 'stars',
      });
      const id = Number(asked.exchange_id);
      const files = () => site.media.uploads.filesOf(db.root, 'ai_picture', [id]);
      await expect.poll(files).toHaveLength(1);
      await decide(staff, 'approve', ...(await files()).map((file) => file.id));
      return { owner, id };
    },
    calls: { 'GET /ai/image/:id': _ },
  },
};
