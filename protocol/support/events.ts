import * as z from 'zod/mini';
import { event } from '../event.ts';

export const supportEvents = {
  update: event(
    'v3.support.update',
    'A support request or chat changed. Its owner and the site’s moderators hear this.',
    z.object({ id: z.number() }),
  ),
};
