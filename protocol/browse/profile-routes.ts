import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, usernameParams } from '../schemas.ts';
import { listedRoom } from './routes.ts';
import { LANGUAGES, TAG_LENGTH, TAG_PATTERN, TAGS_PER_MODEL } from './vocabulary.ts';

export const BIO_LENGTH = 2000;
export const SCHEDULE_SLOTS = 21;

/** A model gives only a handle, so a link can lead nowhere but to its network. */
export const SOCIAL_ADDRESSES = {
  amazon: 'https://www.amazon.com/hz/wishlist/ls/',
  bluesky: 'https://bsky.app/profile/',
  instagram: 'https://www.instagram.com/',
  twitter: 'https://x.com/',
};
export type Network = keyof typeof SOCIAL_ADDRESSES;
export const NETWORKS = Object.keys(SOCIAL_ADDRESSES) as Network[];

export const tagSlug = z
  .string()
  .check(z.maxLength(TAG_LENGTH), z.regex(TAG_PATTERN, 'a tag has only a-z, 0-9 and hyphens'));

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const time = z.string().check(z.regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'expected a time, as in 21:30'));
/** `day` 0 is Monday. A slot that ends before it starts runs past midnight. */
const slot = z.object({ day: z.int().check(z.gte(0), z.lte(6)), from: time, to: time });
export type Slot = z.output<typeof slot>;

export const profile = z.object({
  bio: z.string().check(z.maxLength(BIO_LENGTH)),
  tags: z.array(tagSlug).check(z.maxLength(TAGS_PER_MODEL)),
  languageList: z.array(z.enum(LANGUAGES)).check(z.maxLength(LANGUAGES.length)),
  /** The country that the model chooses to show. It need not be where they live. */
  country: z.nullable(z.string().check(z.regex(/^[A-Z]{2}$/, 'expected a code such as CA'))),
  timeZone: z.string().check(z.refine(isTimeZone, 'expected a zone such as Europe/Paris')),
  schedule: z.array(slot).check(z.maxLength(SCHEDULE_SLOTS)),
  links: z
    .array(
      z.object({
        network: z.enum(NETWORKS),
        handle: z
          .string()
          .check(z.regex(/^\w[\w.-]{0,79}$/, 'give the handle alone, without an address')),
        /** Shown beside the video too. */
        streamIcon: z.boolean(),
      }),
    )
    .check(z.maxLength(NETWORKS.length)),
  followEnabled: z.boolean(),
});
export type Profile = z.output<typeof profile>;

const own = z.extend(ok, { profile, approvedTagSlugs: z.array(z.string()) });

export const profileRoutes = {
  bio: route({
    method: 'GET',
    path: '/user/:username/bio',
    summary: "A model's public profile.",
    access: 'anyone',
    limit: 'read',
    params: usernameParams,
    response: z.extend(ok, {
      room: listedRoom,
      profile,
      followerCount: z.number(),
      /** This week's. */
      likeCount: z.number(),
      isLikedToday: z.boolean(),
    }),
  }),
  own: route({
    method: 'GET',
    path: '/profile',
    summary: "The caller's own profile, to edit.",
    access: 'model',
    limit: 'read',
    response: own,
  }),
  save: route({
    method: 'POST',
    path: '/profile',
    summary: "Changes the given parts of the caller's profile.",
    access: 'model',
    limit: 'write',
    body: z.partial(profile),
    response: own,
  }),
};
