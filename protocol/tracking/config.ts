import * as z from 'zod/mini';

/** The trackers that the operator has switched on. None runs before the visitor agrees. */
export const trackingConfig = z.object({
  analytics: z.boolean(),
  adverts: z.nullable(z.object({ tagPath: z.nullable(z.string()) })),
  pixelUrl: z.nullable(z.string()),
  popUnder: z.nullable(z.object({ url: z.string(), domains: z.array(z.string()) })),
  fingerprint: z.nullable(
    z.object({
      scriptUrl: z.string(),
      apiUrl: z.string(),
      cacheSeconds: z.number(),
      isForced: z.boolean(),
    }),
  ),
});
export type TrackingConfig = z.output<typeof trackingConfig>;
