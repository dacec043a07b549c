import { createHmac, randomBytes } from 'node:crypto';
import type { IceServer } from '#protocol/stream/webrtc.ts';
import { refuseFaults } from '#server/platform/settings.ts';
import type { StreamConfig } from '../settings.ts';

/** A relayed connection renews itself with the same pass, so it must outlast a long broadcast. */
const VALID_SECONDS = 24 * 60 * 60;

/** Makes a pass to the TURN relay for each connection, in the form of coturn's `use-auth-secret`. */
export function relayPassesOf({ turnUrls, turnSecret = '' }: StreamConfig): () => IceServer[] {
  if (turnUrls.length === 0) return () => [];
  if (!turnSecret) refuseFaults(['FOOTLIGHT_TURN_URLS needs FOOTLIGHT_TURN_SECRET.']);
  return () => {
    const expiry = Math.floor(Date.now() / 1000) + VALID_SECONDS;
    const username = `${expiry}:${randomBytes(6).toString('hex')}`;
    const credential = createHmac('sha1', turnSecret).update(username).digest('base64');
    return [{ urls: turnUrls, username, credential }];
  };
}
