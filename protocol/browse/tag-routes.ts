import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import { count, genderHide, listedRoom } from './routes.ts';

export const TAGS_PER_PAGE = 60;
export const TAG_SORTS = ['popular', 'live', 'name'] as const;

const tagUse = z.object({ slug: z.string(), count: z.number(), live_count: z.number() });

export const tagRoutes = {
  list: route({
    method: 'GET',
    path: '/tags/:gender',
    summary: 'Approved tags in use: `index` for every room, or `girls`, `couples`, `men`, `trans`.',
    access: 'anyone',
    limit: 'read',
    params: z.object({ gender: z.string() }),
    query: z.object({ page: count, sort: z.optional(z.string()) }),
    response: z.extend(ok, {
      tag_list: z.array(tagUse),
      /** The pairs of tags that most rooms share. */
      combo: z.array(z.object({ slugs: z.array(z.string()), count: z.number() })),
      tag_count: z.number(),
      page: z.number(),
      sort: z.enum(TAG_SORTS),
    }),
  }),
  suggest: route({
    method: 'GET',
    path: '/browse/suggest',
    summary: 'A few models and tags for what has been typed so far.',
    access: 'anyone',
    limit: 'read',
    query: z.object({ q: z.optional(z.string()), 'gender-hide': genderHide }),
    response: z.extend(ok, { userList: z.array(listedRoom), tagList: z.array(z.string()) }),
  }),
};
