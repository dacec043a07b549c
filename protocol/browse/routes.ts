import * as z from 'zod/mini';
import { gender } from '../account/user.ts';
import { roomStatus } from '../room/status.ts';
import { route } from '../route.ts';
import { timestamp } from '../schemas.ts';
import { PAGE_SIZE } from './rules.ts';

export const listedRoom = z.object({
  id: z.number(),
  username: z.string(),
  displayName: z.string(),
  gender: z.nullable(gender),
  status: roomStatus,
  subjectText: z.string(),
  viewers: z.number(),
  tagList: z.array(z.string()),
  lastOnlineAt: z.nullable(timestamp),
  avatarUrl: z.nullable(z.string()),
  /** From the camera. Like the offline picture, it is null for a caller who may not see it. */
  thumbUrl: z.nullable(z.string()),
  offlinePictureUrl: z.nullable(z.string()),
});
export type ListedRoom = z.output<typeof listedRoom>;

export const listingPage = z.object({
  userList: z.array(listedRoom),
  /** Across all pages. */
  totalCount: z.number(),
  perPageCount: z.number(),
});
export type ListingPage = z.output<typeof listingPage>;

const count = z.optional(
  z.string().check(z.regex(/^[1-9]\d{0,5}$/, 'must be a whole number from 1 to 999999')),
);

export const browseRoutes = {
  home: route({
    method: 'GET',
    path: '/browse/react',
    summary: `Rooms that the caller may see: live ones by viewers and then by the last hour's tips, then the rest. Pages start at 1 and hold ${PAGE_SIZE.standard} rooms, or \`perPage\` up to ${PAGE_SIZE.largest}.`,
    access: 'anyone',
    limit: 'read',
    query: z.object({
      p: count,
      perPage: count,
      'gender-hide': z.optional(
        z.string().check(z.regex(/^([fmct](,[fmct]){0,3})?$/, 'must list f, m, c or t, as in m,t')),
      ),
    }),
    response: listingPage,
  }),
};
