import * as z from 'zod/mini';
import type { OwnFile } from '#protocol/media/records.ts';
import { uploadRoutes, type Variant } from '#protocol/media/upload-routes.ts';
import { pathOf } from '#protocol/route.ts';
import type { Visitor } from '#server/account/index.ts';
import { MINUTE, SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import { mediaSettings } from '../settings.ts';
import type { Upload } from '../tables.ts';

const PURPOSE = 'media file';
const pass = z.object({ viewer: z.string(), expires: z.number(), isLent: z.boolean() });

type Viewer = Pick<Visitor, 'user' | 'name'>;
const viewerOf = ({ user, name }: Viewer): string => (user ? String(user.id) : name);

/** The lasting address of a thumbnail or a preview. Each request is still checked. */
export const openAddress = (id: string, variant: Exclude<Variant, 'full'>): string =>
  pathOf(uploadRoutes.file, { params: { id, variant } });

export interface Addresses {
  /** Works for this viewer alone, and not for long. `isLent` stands in for a purchase. */
  addressOf: (viewer: Viewer, file: Pick<Upload, 'id' | 'duration'>, isLent?: boolean) => string;
  readPass: (viewer: Viewer, id: string, token?: string) => { isLent: boolean } | undefined;
}

export function createAddresses(platform: Platform): Addresses {
  const { signer, clock } = platform;
  const lifeMs = platform.settings(mediaSettings).addressMinutes * MINUTE;
  return {
    addressOf(viewer, { id, duration }, isLent = false) {
      // Whole minutes, so that asking twice gives the same address and a player is not restarted.
      const expires = Math.ceil((clock.now() + lifeMs + duration * SECOND) / MINUTE) * MINUTE;
      const token = signer.seal(`${PURPOSE} ${id}`, { viewer: viewerOf(viewer), expires, isLent });
      return pathOf(uploadRoutes.file, { params: { id, variant: 'full' }, query: { token } });
    },
    readPass(viewer, id, token = '') {
      const given = signer.open(`${PURPOSE} ${id}`, token, pass);
      return given?.viewer === viewerOf(viewer) && given.expires > clock.now() ? given : undefined;
    },
  };
}

/** The statuses in which a file's owner can see it. */
export const SEEN_BY_OWNER: Upload['status'][] = ['ready', 'inReview', 'approved', 'rejected'];

export function describeOwn(file: Upload): OwnFile {
  const { id, filename, kind, status, reason, is_submitted } = file;
  const thumbnail_url = SEEN_BY_OWNER.includes(status) ? openAddress(id, 'thumb') : null;
  if (status !== 'quarantined') return { id, filename, kind, status, reason, thumbnail_url };
  // Whoever sends known illegal material must not learn that it was recognised.
  const seeming = is_submitted ? 'inReview' : 'ready';
  return { id, filename, kind, status: seeming, reason: null, thumbnail_url };
}
