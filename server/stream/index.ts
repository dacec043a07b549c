import type { StreamRecord } from '#protocol/stream/video.ts';
import type { User, Visitor } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { createTransmissions, type StatusReaction, type VideoState } from './transmissions.ts';

export { streamSettings } from './settings.ts';
export { streamMigrations } from './tables.ts';
export type { VideoState } from './transmissions.ts';

/**
 * Live video. Listings may left-join the table `transmissions` on `model_id` and read its `status`,
 * `stream_name` and `last_online_at`. A model without a row is offline; a room that is `online` or
 * `reconnecting` counts as live.
 */
export interface Stream {
  statusOf: (db: Reader, modelId: number) => Promise<VideoState>;
  /**
   * The visitor's own `stream` record, with a fresh play token. Null unless the room is online and
   * the access function lets them see its video. `origin` makes `hls_url` a whole address.
   */
  recordFor: (
    db: Reader,
    visitor: Visitor,
    model: User,
    origin?: string,
  ) => Promise<StreamRecord | null>;
  /** For a row of a listing, without a query. Access is checked when the picture is fetched. */
  thumbnailUrl: (row: { status: string | null; stream_name: string | null }) => string | null;
  /** The reaction joins the transaction that changes the status, which holds the row's lock. */
  onStatusChange: (reaction: StatusReaction) => void;
  /** What the model types into OBS. Never show it to anyone else. */
  ingestFor: (db: Reader, model: User) => Promise<{ server: string; stream_key: string }>;
  /** `degraded` means that ffmpeg or the media worker is missing, and `down` that both are. */
  health: () => 'ok' | 'degraded' | 'down';
}

export function createStream({ platform }: { platform: Platform }): Promise<Stream> {
  const rows = createTransmissions(platform, { ingest: '', thumbnail: () => null });
  return Promise.resolve({
    statusOf: async (db, modelId) => rows.videoStateOf(await rows.read(db, modelId)),
    recordFor: () => Promise.resolve(null),
    thumbnailUrl: () => null,
    onStatusChange: rows.onStatusChange,
    ingestFor: () => Promise.reject(new Error('RTMP ingest is not running.')),
    health: () => 'down',
  });
}
