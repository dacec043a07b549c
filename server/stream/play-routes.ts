import { accessRefusals } from '#protocol/access/refusals.ts';
import { pathOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { playRoutes } from '#protocol/stream/routes.ts';
import { PLAY_TOKEN_SECONDS, type StreamRecord } from '#protocol/stream/video.ts';
import type { Access } from '#server/access/index.ts';
import { findUser, hasFlag, type User, type Visitor } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { isHeld } from './audiences.ts';
import type { Holders } from './cluster/holders.ts';
import type { MediaRequest, MediaRouter } from './cluster/media-router.ts';
import type { Grants } from './grants.ts';
import type { Ladder } from './hls/ladder.ts';
import type { Thumbnails } from './hls/thumbnails.ts';
import type { MediaNode } from './node.ts';
import type { MediaTools } from './set-up.ts';
import type { Transmissions } from './transmissions.ts';
import { layersOf } from './webrtc/layers.ts';

/** The caller has asked the access function. Null unless there is a picture for them. */
export type RecordIssuer = (
  db: Reader,
  visitor: Visitor,
  model: User,
  options: { origin: string; heldToken?: string },
) => Promise<StreamRecord | null>;

export function servePlay(
  { platform, access }: { platform: Platform; access: Access },
  router: MediaRouter,
  parts: {
    rows: Transmissions;
    node: MediaNode;
    grants: Grants;
    holders: Holders;
    tools: MediaTools;
    ladder: Ladder | undefined;
    thumbnailOf: Thumbnails | undefined;
  },
): RecordIssuer {
  const { db } = platform;
  const { rows, node, grants, holders, tools, ladder, thumbnailOf } = parts;

  const issueRecord: RecordIssuer = async (reader, visitor, model, { origin, heldToken }) => {
    const row = await rows.read(reader, model.id);
    const { streamName, originServer, audience } = rows.videoStateOf(row);
    if (!streamName || !originServer) return null;
    if (isHeld(audience) && visitor.user?.id !== model.id) return null;
    const token = grants.issue(visitor, model.id, streamName, heldToken);
    const feed = node.playing(streamName)?.feed;
    const { width = null, height = null } = feed?.read() ?? row.health ?? {};
    const qualities = {
      webrtc: feed && tools.workers ? layersOf(feed).map(({ side }) => side) : [],
      hls: ladder && width && height ? ladder.sidesFor({ width, height }) : [],
    };
    const canRewind = ladder && audience === 'public' && hasFlag(model, 'dvr');
    return {
      edge_servers: [new URL(origin).host],
      ffmpeg_server: originServer,
      ingest_server: originServer,
      origin_server: originServer,
      stream_name: streamName,
      audience,
      token,
      width,
      height,
      quality_renditions: qualities.hls.length || 1,
      qualities,
      hls_url: tools.ffmpeg ? origin + pathOf(playRoutes.playlist, { params: { token } }) : null,
      rewind_url: canRewind
        ? origin + pathOf(playRoutes.rewindPlaylist, { params: { token } })
        : null,
      is_vr: hasFlag(model, 'vr'),
      has_fixed_keyframes: row.context.source === 'obs',
      has_audio: row.health?.has_audio ?? false,
    };
  };

  /** The holder keeps the token's lease. Any process can say that a room is offline. */
  async function holderOf({ visitor, params }: MediaRequest<typeof playRoutes.play>) {
    const model = await access.requireRoom(db.root, visitor, params.username, 'video');
    return rows.videoStateOf(await rows.read(db.root, model.id)).originServer ?? platform.nodeId;
  }

  router.handle(playRoutes.play, holderOf, async ({ visitor, params, body, origin }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'video');
    await access.arrive(visitor, model, { at: 'player' });
    const stream = await issueRecord(db.root, visitor, model, { origin, heldToken: body?.token });
    if (!stream) {
      const { status, audience } = await rows.read(db.root, model.id);
      if (status === 'online' && isHeld(audience)) throw streamRefusals.stream_held({ audience });
      throw streamRefusals.stream_offline();
    }
    const rtpCapabilities = tools.workers?.capabilities ?? null;
    return { ...OK, stream, expires_in_seconds: PLAY_TOKEN_SECONDS, rtpCapabilities };
  });

  router.handle(
    playRoutes.thumbnail,
    ({ params }) => holders.ofPublicEpoch(params.stream_name),
    async ({ visitor, params, setHeaders }) => {
      if (!thumbnailOf) throw streamRefusals.hls_off();
      const broadcast = node.playing(params.stream_name);
      const epoch = broadcast?.epoch;
      const model = broadcast && (await findUser(db.root, broadcast.modelId));
      if (!model || epoch?.audience !== 'public') throw streamRefusals.stream_offline();
      const denial = await access.denial(db.root, visitor, model, 'thumbnail');
      if (denial) throw accessRefusals[denial]();

      const jpeg = await thumbnailOf(epoch.source);
      if (!epoch.isOpen) throw streamRefusals.stream_offline();
      if (!jpeg || !broadcast.isForwarding) throw streamRefusals.stream_not_ready();
      setHeaders({ 'cache-control': 'private, max-age=5', vary: 'cookie' });
      return jpeg;
    },
  );

  return issueRecord;
}
