import * as z from 'zod/mini';
import { event } from '../event.ts';

export const notificationEvents = {
  count: event(
    'v3.notification.count',
    'How many notifications the user has not read.',
    z.object({ count: z.number() }),
  ),
};
