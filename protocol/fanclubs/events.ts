import * as z from 'zod/mini';
import { event } from '../event.ts';
import { fanLevel } from './rules.ts';

const club = { modelUsername: z.string() };

/** These go to a fan's lobby socket, and carry no content: the page fetches what it may see. */
export const fanclubEvents = {
  subscriber: event(
    'v3.user.fans_subscriber.update',
    'The user’s membership of a club began, changed or ended.',
    z.object({ ...club, level: z.nullable(fanLevel) }),
  ),
  post: event(
    'fans.post.update',
    'A post was added or removed.',
    z.object({ ...club, id: z.number() }),
  ),
  thumb: event(
    'fans.post.thumb',
    'A post has more or fewer thumbs up. The model and whoever gave it hear this.',
    z.object({ ...club, id: z.number(), thumbs: z.number() }),
  ),
  logo: event(
    'fans.logo.update',
    'A club’s picture, description or prices changed.',
    z.object(club),
  ),
  streamPrivate: event(
    'fans.stream_private.update',
    'The model began or ended a private. Legends, who spy free, hear this.',
    z.object({ ...club, isPrivate: z.boolean() }),
  ),
  error: event('fans.error', 'A renewal failed.', z.object({ ...club, error: z.string() })),
};
