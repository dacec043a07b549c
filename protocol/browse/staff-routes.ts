import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';
import { tagSlug } from './profile-routes.ts';
import { count } from './routes.ts';

const read = { method: 'GET', access: 'moderator', limit: 'read' } as const;
const write = { method: 'POST', access: 'moderator', limit: 'write' } as const;
const slugParams = z.object({ slug: tagSlug });
const line = (most: number) => z.string().check(z.trim(), z.minLength(1), z.maxLength(most));

export const STAFF_TAGS_PER_PAGE = 50;

/** These have an address at the top level. Any other is at `/collection/{slug}`. */
export const FIXED_COLLECTIONS = [
  'jb-cams',
  'julmodels',
  'independent-romanian',
  'reallifecam',
  'casa-salsa',
];
export const collectionPathOf = (slug: string): string =>
  FIXED_COLLECTIONS.includes(slug) ? `/${slug}` : `/collection/${slug}`;

const collectionFields = z.object({
  title: line(80),
  description: z.string().check(z.maxLength(300)),
  footerHtml: z.string().check(z.maxLength(10_000)),
  isPublished: z.boolean(),
  usernames: z.array(line(100)).check(z.maxLength(1000)),
});
const collection = z.extend(collectionFields, { slug: z.string() });
export type Collection = z.output<typeof collection>;

export const browseStaffRoutes = {
  tags: route({
    ...read,
    path: '/admin/tags',
    summary: 'Tags that are approved or in use, those that wait for approval first.',
    query: z.object({ page: count, q: z.optional(z.string().check(z.maxLength(100))) }),
    response: z.extend(ok, {
      tags: z.array(z.object({ slug: z.string(), models: z.number(), isApproved: z.boolean() })),
      total: z.number(),
    }),
  }),
  setTag: route({
    ...write,
    path: '/admin/tags/:slug',
    summary: "Gives a tag a page, takes its page away, or removes it from every model's profile.",
    params: slugParams,
    body: z.object({ decision: z.enum(['approve', 'withdraw', 'remove']) }),
    response: ok,
  }),
  collections: route({
    ...read,
    access: 'admin',
    path: '/admin/collections',
    summary: 'Every collection of rooms.',
    response: z.extend(ok, { collections: z.array(collection) }),
  }),
  saveCollection: route({
    ...write,
    access: 'admin',
    path: '/admin/collections/:slug',
    summary: 'Makes or replaces a collection.',
    params: slugParams,
    body: collectionFields,
    response: ok,
  }),
  deleteCollection: route({
    ...write,
    access: 'admin',
    method: 'DELETE',
    path: '/admin/collections/:slug',
    summary: 'Deletes a collection that has no fixed address.',
    params: slugParams,
    response: ok,
  }),
  featured: route({
    ...read,
    access: 'admin',
    path: '/admin/featured',
    summary: 'The featured shows that have not ended.',
    response: z.extend(ok, {
      shows: z.array(
        z.object({
          id: z.number(),
          username: z.string(),
          title: z.string(),
          startsAt: timestamp,
          endsAt: timestamp,
        }),
      ),
    }),
  }),
  feature: route({
    ...write,
    access: 'admin',
    path: '/admin/featured',
    summary: 'Features a show on the home page.',
    body: z.object({
      username: line(100),
      title: line(100),
      startsAt: z.iso.datetime(),
      endsAt: z.iso.datetime(),
    }),
    response: ok,
  }),
  unfeature: route({
    ...write,
    access: 'admin',
    method: 'DELETE',
    path: '/admin/featured/:id',
    summary: 'Takes a show off the home page.',
    params: z.object({ id: z.string().check(z.regex(/^\d{1,15}$/)) }),
    response: ok,
  }),
};
