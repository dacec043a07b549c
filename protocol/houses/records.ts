import * as z from 'zod/mini';
import { VOYEUR_PLACES } from '../browse/vocabulary.ts';

/** All but the living room have a tab of their own among the voyeur cams. */
export const PLACES = ['living', ...VOYEUR_PLACES] as const;
export const place = z.enum(PLACES);
export type Place = z.output<typeof place>;

/** Raise it when the text that residents agree to changes its meaning: all must then agree anew. */
export const CONSENT_VERSION = 1;

export const optIns = z.object({ allowsMovement: z.boolean(), allowsWaking: z.boolean() });
export type OptIns = z.output<typeof optIns>;

export const offReason = z.enum(['privacy', 'visitor']);
export type OffReason = z.output<typeof offReason>;

export const cameraState = z.enum(['waiting', 'off', 'allowed']);
export type CameraState = z.output<typeof cameraState>;

export const houseCamera = z.object({
  username: z.string(),
  place,
  state: cameraState,
  /** A picture is reaching the site now. */
  isLive: z.boolean(),
  /** The residents whose consent or ID is missing. */
  awaited: z.array(z.string()),
  /** Who holds it off. An empty name is the site's staff. */
  holds: z.array(z.object({ username: z.string(), reason: offReason, isOwn: z.boolean() })),
  /** Null unless the caller lives here and has consented. */
  ownConsent: z.nullable(optIns),
  /** What every resident has opted into. */
  agreed: optIns,
});
export type HouseCamera = z.output<typeof houseCamera>;

export const house = z.object({
  id: z.number(),
  name: z.string(),
  owner: z.string(),
  isOwner: z.boolean(),
  isResident: z.boolean(),
  residents: z.array(z.object({ username: z.string(), isCleared: z.boolean() })),
  cameras: z.array(houseCamera),
});
export type House = z.output<typeof house>;
