import * as z from 'zod/mini';

const waiting = z.array(z.looseObject({ id: z.union([z.number(), z.string()]) }));

/** What awaits an account. Each area fills in its own lists. */
export const pendingData = z.object({
  /** Files that review turned down, of items that their model has not removed yet. */
  aj_media_rejected: waiting,
  cc_verification: z.boolean(),
  custom_media: waiting,
  dickrating_requests: waiting,
  snapchat_sale: waiting,
  streaming_partners: waiting,
});
export type PendingData = z.output<typeof pendingData>;
