import * as z from 'zod/mini';
import { event } from '../event.ts';

/** What versus adds to a room's record. */
export const versusFields = {
  /** `username` is the opponent's, and null if their room does not exist for the caller. */
  versus: z.nullable(z.object({ id: z.number(), username: z.nullable(z.string()) })),
  /** From check-in until the model is out. The room takes no privates meanwhile. */
  versusTournament: z.nullable(
    z.object({ id: z.number(), name: z.string(), status: z.enum(['starting', 'running']) }),
  ),
};

export const versusFieldsChanged = event(
  'v3.versus.room',
  "New values for these fields of the room's record. A snapshot has both.",
  z.partial(z.object(versusFields)),
);
export type VersusFields = z.output<typeof versusFieldsChanged.payload>;
