import * as z from 'zod/mini';
import { isCalendarDate } from '../account/rules.ts';
import { idParams } from '../pages/articles.ts';
import { optionalLink } from '../pages/rich-text.ts';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import { line, pictureName } from './routes.ts';
import { bannerPlace } from './site.ts';

const day = z.string().check(z.refine((one) => !one || isCalendarDate(one), 'expected a date'));

export const bannerDraft = z.object({
  title: line(80).check(z.minLength(1)),
  text: line(160),
  link: optionalLink.check(z.minLength(1)),
  picture: pictureName,
  places: z.array(bannerPlace).check(z.minLength(1, 'choose at least one'), z.maxLength(3)),
  /** Null for every site. */
  brand_id: z.nullable(z.int()),
  /** Both days count, in UTC. An empty one sets no limit. */
  first_day: day,
  last_day: day,
  is_active: z.boolean(),
});
export type BannerDraft = z.output<typeof bannerDraft>;

const storedBanner = z.extend(bannerDraft, { id: z.number() });
export type StoredBanner = z.output<typeof storedBanner>;

export function bannerStatus(banner: BannerDraft, now: Date): 'off' | 'early' | 'running' | 'over' {
  const today = now.toISOString().slice(0, 10);
  if (!banner.is_active) return 'off';
  if (today < banner.first_day) return 'early';
  return banner.last_day && today > banner.last_day ? 'over' : 'running';
}

export const bannerRoutes = {
  list: route({
    method: 'GET',
    path: '/admin/banners',
    summary: 'Every banner.',
    access: 'admin',
    limit: 'read',
    response: z.extend(ok, { banners: z.array(storedBanner) }),
  }),
  save: route({
    method: 'POST',
    path: '/admin/banners',
    summary: 'Adds a banner, or changes the one named by `id`.',
    access: 'admin',
    limit: 'write',
    body: z.extend(bannerDraft, { id: z.optional(z.int()) }),
    response: z.extend(ok, { id: z.number() }),
  }),
  remove: route({
    method: 'DELETE',
    path: '/admin/banners/:id',
    summary: 'Deletes a banner.',
    access: 'admin',
    limit: 'write',
    params: idParams,
    response: ok,
  }),
};
