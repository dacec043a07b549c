import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import { bannerPlace } from './site.ts';

const shownBanner = z.object({
  id: z.number(),
  title: z.string(),
  text: z.string(),
  link: z.string(),
  image_url: z.nullable(z.string()),
});
export type ShownBanner = z.output<typeof shownBanner>;

/** Apart from the editor's calls, which the home page has no room for. */
export const shownBannerRoutes = {
  list: route({
    method: 'GET',
    path: '/media/banner/list',
    summary: 'The banners for this visitor and site, newest first. `room` is a username.',
    access: 'anyone',
    limit: 'read',
    query: z.object({
      place: z.optional(bannerPlace),
      room: z.optional(z.string().check(z.maxLength(100))),
    }),
    response: z.extend(ok, { data: z.array(shownBanner) }),
  }),
};
