import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, usernameParams } from '../schemas.ts';
import { genderHide, listedRoom } from './routes.ts';

const read = { method: 'GET', access: 'anyone', limit: 'read' } as const;
const write = { method: 'POST', access: 'member', limit: 'write' } as const;
const following = z.extend(ok, { isFollowing: z.boolean(), countTotal: z.number() });
const hidingGenders = z.object({ 'gender-hide': genderHide });

const section = z.object({ key: z.string(), title: z.string(), path: z.string() });
export type HomeSection = z.output<typeof section>;
export const MOST_HOME_SECTIONS = 12;

const liked = z.extend(listedRoom, { like_count: z.number() });
export type LikedRoom = z.output<typeof liked>;

export const followRoutes = {
  follow: route({
    ...write,
    path: '/follow/:username',
    summary: 'Follows a model. Doing so again changes nothing.',
    params: usernameParams,
    response: following,
  }),
  unfollow: route({
    ...write,
    method: 'DELETE',
    path: '/follow/:username',
    summary: 'Stops following a model.',
    params: usernameParams,
    response: following,
  }),
};

export const likeRoutes = {
  like: route({
    ...write,
    path: '/user/like/:username',
    summary: 'Likes a model, which a member may do once in each UTC day.',
    params: usernameParams,
    response: z.extend(ok, { like_count: z.number() }),
  }),
  mostLiked: route({
    ...read,
    path: '/user/like',
    summary: "This week's most liked models, earlier winners, and the caller's own standing.",
    response: z.extend(ok, {
      leaderboard: z.array(liked),
      /** `week` is the date of its Monday. */
      past_winners: z.array(z.extend(liked, { week: z.string() })),
      user_like_count: z.number(),
      user_position: z.nullable(z.number()),
      /** The ids of the models whom the caller has liked today. */
      liked_today: z.array(z.number()),
    }),
  }),
};

export const historyRoutes = {
  clear: route({
    ...write,
    method: 'DELETE',
    path: '/view-history',
    summary: 'Forgets which rooms the caller has visited.',
    response: ok,
  }),
};

export const homeRoutes = {
  sections: route({
    ...read,
    path: '/browse/react/home/section',
    summary: 'The sections that a custom home page can have, and the keys of those chosen.',
    query: hidingGenders,
    response: z.extend(ok, { sectionList: z.array(section), chosenList: z.array(z.string()) }),
  }),
  custom: route({
    ...read,
    path: '/browse/react/home/custom',
    summary: "The caller's custom home page.",
    query: hidingGenders,
    response: z.extend(ok, {
      sectionList: z.array(
        z.extend(section, { userList: z.array(listedRoom), totalCount: z.number() }),
      ),
    }),
  }),
  save: route({
    ...write,
    path: '/browse/react/home/custom/setting',
    summary: 'Chooses the sections, in order, and switches to the custom home page.',
    body: z.object({
      sectionList: z
        .array(z.string().check(z.maxLength(60)))
        .check(z.minLength(1), z.maxLength(MOST_HOME_SECTIONS)),
    }),
    response: ok,
  }),
};
