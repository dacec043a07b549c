import * as z from 'zod/mini';
import { fanLevel } from '../fanclubs/rules.ts';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import { idParams, mediaItem, ownFile, uploadId } from './records.ts';
import {
  MAX_MEDIA_PRICE,
  MAX_MEDIA_TAGS,
  MAX_SET_PICTURES,
  MEDIA_DESCRIPTION_LENGTH,
  MEDIA_NAME_LENGTH,
} from './rules.ts';

const PRICE = `expected a whole number of tokens from 0 to ${MAX_MEDIA_PRICE}`;
const flag = z._default(z.boolean(), false);
const tag = z.string().check(z.regex(/^[\p{Ll}\p{Lo}\d-]{2,30}$/u, 'expected one lower-case word'));

export const mediaDetails = z.object({
  name: z
    .string()
    .check(z.trim(), z.minLength(1, 'give it a name'), z.maxLength(MEDIA_NAME_LENGTH)),
  description: z._default(z.string().check(z.trim(), z.maxLength(MEDIA_DESCRIPTION_LENGTH)), ''),
  token_price: z.int(PRICE).check(z.gte(0, PRICE), z.lte(MAX_MEDIA_PRICE, PRICE)),
  tags: z._default(z.array(tag).check(z.maxLength(MAX_MEDIA_TAGS)), []),
  fanclub_access_level: z._default(z.nullable(fanLevel), null),
  is_free_no_auth: flag,
  is_exclusive: flag,
  /** Shows a paid set's first picture unblurred, as its cover. */
  is_cover_clear: flag,
});
export type MediaDetails = z.output<typeof mediaDetails>;

/** The files of an item, and who is in them. */
export const mediaContents = z.object({
  upload_ids: z.array(uploadId).check(z.minLength(1, 'add a file'), z.maxLength(MAX_SET_PICTURES)),
  /** Usernames of everyone shown, besides the model. */
  performers: z._default(z.array(z.string().check(z.maxLength(100))).check(z.maxLength(20)), []),
  attested: z.literal(true, 'confirm that everyone shown is named, adult and has consented'),
});
export type MediaContents = z.output<typeof mediaContents>;

export const managedMedia = z.extend(mediaItem, {
  is_cover_clear: z.boolean(),
  is_published: z.boolean(),
  sales: z.number(),
  files: z.array(ownFile),
});
export type ManagedMedia = z.output<typeof managedMedia>;

export const shopSettings = z.object({
  sells_all: z.boolean(),
  sell_all_percent_off: z.int().check(z.gte(0), z.lte(90)),
  is_watermarked: z.boolean(),
});
export type ShopSettings = z.output<typeof shopSettings>;

const write = { method: 'POST', access: 'model', limit: 'write' } as const;

export const managerRoutes = {
  list: route({
    method: 'GET',
    path: '/creator/media',
    summary: "The caller's media, whatever its status, and their shop's settings.",
    access: 'model',
    limit: 'read',
    response: z.object({ mediaList: z.array(managedMedia), shop: shopSettings }),
  }),
  partners: route({
    method: 'GET',
    path: '/creator/media/partners',
    summary: 'The usernames of those whom the caller may show in media.',
    access: 'model',
    limit: 'read',
    response: z.object({ partners: z.array(z.string()) }),
  }),
  add: route({
    ...write,
    path: '/creator/media',
    summary: 'Makes an item of processed uploads, and sends them to review.',
    body: z.extend(mediaDetails, mediaContents.shape),
    response: z.extend(ok, { id: z.number() }),
  }),
  change: route({
    ...write,
    path: '/creator/media/:id',
    summary: "Changes an item's words, price and audience.",
    params: idParams,
    body: mediaDetails,
    response: ok,
  }),
  remove: route({
    ...write,
    method: 'DELETE',
    path: '/creator/media/:id',
    summary: 'Takes an item off sale. Those who bought it keep it.',
    params: idParams,
    response: ok,
  }),
  setShop: route({
    ...write,
    path: '/creator/media/shop',
    summary: 'Sets buy-all and the watermark.',
    body: shopSettings,
    response: ok,
  }),
};
