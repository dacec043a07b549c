import * as z from 'zod/mini';
import { gender } from '../account/user.ts';
import { idParams } from '../pages/articles.ts';
import { pathOf, route } from '../route.ts';
import { ok } from '../schemas.ts';
import { isDarkEnough, isLightEnough } from './palette.ts';
import { variant } from './site.ts';

export const MAX_CSS_LENGTH = 20_000;
export const PICTURE_MEGABYTES = 2;
/** The tag by which a model offers their room to sites without nudity. */
export const NON_NUDE_TAG = 'non-nude';

export const line = (most: number) => z.string().check(z.trim(), z.maxLength(most));

const colour = z.string().check(z.regex(/^(#[0-9a-f]{6})?$/, 'expected a colour such as #7c3aed'));
export const pictureName = z.nullable(z.string().check(z.maxLength(80)));

/** What staff set for one domain. */
export const brandDraft = z.object({
  domain: line(253).check(
    z.toLowerCase(),
    z.regex(
      /^[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*$/,
      'expected a domain such as cams.example, without https:// or a port',
    ),
  ),
  display_name: line(40).check(z.minLength(1)),
  variant,
  /** A niche has the rooms of these genders that carry one of these tags. None means any. */
  genders: z.array(gender).check(z.maxLength(4)),
  tags: z.array(line(40).check(z.toLowerCase(), z.minLength(1))).check(z.maxLength(20)),
  logo: pictureName,
  favicon: pictureName,
  accent_color: colour,
  light_color: colour.check(
    z.refine(
      (one) => !one || isLightEnough(one),
      'choose a lighter colour, or text is hard to read',
    ),
  ),
  dark_color: colour.check(
    z.refine((one) => !one || isDarkEnough(one), 'choose a darker colour, or text is hard to read'),
  ),
  force_dark_mode: z.boolean(),
  custom_css: z.string().check(z.maxLength(MAX_CSS_LENGTH)),
  h1_content: line(80),
  meta_title: line(80),
  meta_description: line(200),
  support_email: z.union([z.literal(''), z.email()], 'expected an e-mail address'),
  is_non_nude: z.boolean(),
  hide_explicit: z.boolean(),
  hide_banner: z.boolean(),
  show_offline_pic_on_browse_page: z.boolean(),
  /** The username of the affiliate who runs the site. */
  owner: line(30),
  is_allow_affiliate_id: z.boolean(),
  sitecode: line(30).check(z.regex(/^[a-z0-9-]*$/, 'use small letters, digits and hyphens')),
  analytics_id: line(60).check(z.regex(/^[\w-]*$/, 'use letters, digits and hyphens')),
});
export type BrandDraft = z.output<typeof brandDraft>;

export const BLANK_BRAND: BrandDraft = {
  ...{ domain: '', display_name: '', variant: 'main', genders: [], tags: [] },
  ...{ logo: null, favicon: null, accent_color: '', light_color: '', dark_color: '' },
  ...{ force_dark_mode: false, custom_css: '' },
  ...{ h1_content: '', meta_title: '', meta_description: '', support_email: '' },
  ...{ is_non_nude: false, hide_explicit: false, hide_banner: false },
  show_offline_pic_on_browse_page: false,
  ...{ owner: '', is_allow_affiliate_id: true, sitecode: '', analytics_id: '' },
};

const storedBrand = z.extend(brandDraft, { id: z.number(), revision: z.number(), url: z.string() });
export type StoredBrand = z.output<typeof storedBrand>;

export const pictureUse = z.enum(['logo', 'favicon', 'banner']);
export type PictureUse = z.output<typeof pictureUse>;

const open = { method: 'GET', access: 'anyone', limit: 'read' } as const;
const editing = { method: 'POST', access: 'admin', limit: 'write' } as const;

export const brandRoutes = {
  styles: route({
    ...open,
    path: '/site/theme',
    summary: 'The colours and the custom CSS of the domain that is asked.',
    query: z.object({ v: z.optional(line(40)) }),
    response: 'text/css; charset=utf-8',
  }),
  picture: route({
    ...open,
    path: '/site/pictures/:name',
    summary: 'A logo, a favicon or the picture of a banner.',
    params: z.object({ name: line(80) }),
    response: 'application/octet-stream',
  }),

  list: route({
    ...editing,
    method: 'GET',
    limit: 'read',
    path: '/admin/brands',
    summary: 'Every domain that has a brand, and the main domain, which may have one too.',
    response: z.extend(ok, { brands: z.array(storedBrand), mainDomain: z.string() }),
  }),
  save: route({
    ...editing,
    path: '/admin/brands',
    summary: 'Adds a brand, or changes the one named by `id` if it is still at `revision`.',
    body: z.extend(brandDraft, { id: z.optional(z.int()), revision: z.optional(z.int32()) }),
    response: z.extend(ok, { id: z.number() }),
  }),
  remove: route({
    ...editing,
    method: 'DELETE',
    path: '/admin/brands/:id',
    summary: 'Deletes a brand, with the banners that were only for it.',
    params: idParams,
    response: ok,
  }),
  addPicture: route({
    ...editing,
    path: '/admin/site-pictures',
    summary: 'Takes a PNG, JPEG, WebP or GIF as base64. Unless it is used, it is kept for a day.',
    bodyLimitKb: PICTURE_MEGABYTES * 1400,
    body: z.object({ use: pictureUse, base64: z.string() }),
    response: z.extend(ok, { name: z.string() }),
  }),
};

export const pictureUrl = (name: string | null): string | null =>
  name && pathOf(brandRoutes.picture, { params: { name } });
