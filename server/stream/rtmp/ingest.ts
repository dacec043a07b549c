import { Refusal } from '#protocol/refusal.ts';
import { MAX_PICTURE, type EndReason } from '#protocol/stream/video.ts';
import type { Platform } from '#server/platform/index.ts';
import { secretsMatch } from '#server/platform/signer.ts';
import type { Ffmpeg } from '../ffmpeg.ts';
import { claimedModelId, streamKeyOf } from '../keys.ts';
import type { MediaNode } from '../node.ts';
import type { MediaTools } from '../set-up.ts';
import type { Transmission } from '../tables.ts';
import type { Transmissions } from '../transmissions.ts';
import { createEncoderFeed } from './encoder-feed.ts';
import type { Admit } from './session.ts';

const WRONG_KEY = 'The stream key is wrong. Copy it again from your broadcast page.';

/** For the encoder's log. The console has translations of its own. */
const GOODBYES: Record<EndReason, string> = {
  stopped: 'The broadcast was stopped.',
  connection_lost: 'The connection was lost.',
  no_video: 'No video arrived.',
  replaced: 'Another broadcast has taken over this room.',
  already_live: 'Your room is already live from another source.',
  key_rotated: 'The stream key has been replaced.',
  not_allowed: 'Your account may no longer broadcast.',
  cut_by_staff: 'A moderator ended this broadcast.',
  partner_left: 'A streaming partner may no longer appear.',
  camera_off: 'This camera has been switched off.',
  emergency_stop: 'The site has stopped all broadcasts.',
  unsupported_video: 'The video must be H.264.',
  unsupported_audio: 'The audio must be AAC.',
  picture_too_large: `The picture must fit ${MAX_PICTURE.long}x${MAX_PICTURE.short}.`,
  bitrate_too_high: "The bitrate is above this site's limit.",
  server_restarted: 'The server is restarting.',
};

/** Decides who may publish over RTMP. */
export function admitEncoders(
  { db, signer }: Platform,
  rows: Transmissions,
  node: MediaNode,
  tools: MediaTools & { ffmpeg: Ffmpeg },
): Admit {
  return async (name, refuse) => {
    // Some encoders add options of their own after the key.
    const key = name.split('?', 1)[0]?.trim() ?? '';
    const check = (row: Transmission | undefined): void => {
      if (row && secretsMatch(key, streamKeyOf(signer, row))) return;
      throw new Refusal('wrong_key', 403, WRONG_KEY);
    };
    try {
      // First without the lock, so that a stranger writes nothing.
      const modelId = claimedModelId(key) ?? 0;
      check(modelId ? await rows.read(db.root, modelId) : undefined);
      const { feed } = await node.admit({
        modelId,
        source: 'obs',
        check,
        createFeed: (host) =>
          createEncoderFeed(host, { ...tools, sfu: tools.workers?.quietest() }, (reason) =>
            refuse(GOODBYES[reason]),
          ),
      });
      return feed;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refuse(error.message);
      return undefined;
    }
  };
}
