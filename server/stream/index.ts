import { pathOf } from '#protocol/route.ts';
import { playRoutes } from '#protocol/stream/routes.ts';
import type { StreamRecord } from '#protocol/stream/video.ts';
import type { Access } from '#server/access/index.ts';
import type { Account, User, Visitor } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { serveBroadcasters } from './broadcast-routes.ts';
import { createGrants } from './grants.ts';
import { serveHls } from './hls/serve.ts';
import { streamKeyOf } from './keys.ts';
import { createMediaNode } from './node.ts';
import { servePlay } from './play-routes.ts';
import { admitEncoders } from './rtmp/ingest.ts';
import { ingestAddress, openRtmp, preferredRtmpPort, startTools } from './set-up.ts';
import { streamSettings } from './settings.ts';
import type { Transmission } from './tables.ts';
import { createTransmissions, type StatusReaction, type VideoState } from './transmissions.ts';
import { serveViewers } from './webrtc/viewers.ts';

export { streamSettings };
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

export async function createStream(parts: {
  platform: Platform;
  account: Account;
  access: Access;
}): Promise<Stream> {
  const { platform, account, access } = parts;
  const { lifecycle, signer } = platform;
  const config = platform.settings(streamSettings);
  const tools = await startTools(platform, config);
  const { ffmpeg, sfu } = tools;

  let rtmpPort = preferredRtmpPort(platform, config);
  const ingest = (): string => ingestAddress(platform, config, rtmpPort);
  const ingestOf = (row: Transmission) => ({
    server: ingest(),
    stream_key: streamKeyOf(signer, row),
  });
  const thumbnail = (stream_name: string): string | null =>
    ffmpeg ? pathOf(playRoutes.thumbnail, { params: { stream_name } }) : null;

  const rows = createTransmissions(platform, { ingest, thumbnail });
  const node = createMediaNode(parts, rows, { ...config, hasHls: ffmpeg !== undefined });
  lifecycle.onStop(node.stop);
  const grants = createGrants(parts, node);

  const { router } = account;
  const { maxBitrateKbps, connectionsPerViewer: limit } = config;
  const issueRecord = servePlay(parts, { rows, node, grants, tools });
  serveHls(router, grants);
  serveViewers(platform, router, { grants, sfu, limit });
  serveBroadcasters(platform, account, { rows, node, tools, ingestOf, maxBitrateKbps });

  lifecycle.onStart(async () => {
    if (!ffmpeg) return;
    const admit = admitEncoders(platform, rows, node, { ...tools, ffmpeg });
    const listener = await openRtmp(platform, config, admit);
    lifecycle.onStop(listener.close);
    rtmpPort = listener.port;
  });

  return {
    statusOf: async (db, modelId) => rows.videoStateOf(await rows.read(db, modelId)),
    recordFor: async (db, visitor, model, origin = platform.url) =>
      (await access.denial(db, visitor, model, 'video'))
        ? null
        : issueRecord(db, visitor, model, { origin }),
    thumbnailUrl: ({ status, stream_name }) =>
      status === 'online' && stream_name ? thumbnail(stream_name) : null,
    onStatusChange: rows.onStatusChange,
    ingestFor: async (db, model) => ingestOf(await rows.read(db, model.id)),
    health() {
      const working = [ffmpeg, sfu?.router()].filter(Boolean).length;
      return working === 2 ? 'ok' : working === 1 ? 'degraded' : 'down';
    },
  };
}
