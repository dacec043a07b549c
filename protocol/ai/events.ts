import * as z from 'zod/mini';
import { event } from '../event.ts';

export const aiEvents = {
  update: event(
    'v3.ai.update',
    "On the lobby socket: the user's conversation with this persona has changed.",
    z.object({ persona_id: z.number() }),
  ),
};
