import * as z from 'zod/mini';
import type { ModelSettings } from '../room/records.ts';
import type { RoomStatus } from '../room/status.ts';

/** The kind of the links in `protocol/stream/links.ts` that carry shared cameras. */
export const CAM2CAM_LINK = 'cam2cam';
/** A model's connection and screen have room for only so many. */
export const MAX_SHARED_CAMERAS = 6;

export const shareMode = z.enum(['public', 'private']);
export type ShareMode = z.output<typeof shareMode>;

type Offer = ModelSettings['sharecam'];

export function canShareCam(
  mode: ShareMode,
  offer: Pick<Offer, 'isAllowedInPublic' | 'isAllowedInPrivate'>,
  status: RoomStatus,
): boolean {
  const isOpen = status === 'online' || status === 'standby';
  return mode === 'public'
    ? offer.isAllowedInPublic && (isOpen || status === 'limited')
    : offer.isAllowedInPrivate && (isOpen || status === 'private');
}

/** It costs nothing extra in a private. */
export const sharePrice = (mode: ShareMode, offer: Offer): number =>
  mode === 'public' ? offer.pricePerMinuteInPublicInToken : 0;
