import type { AudienceEvent, ShowRef } from '#machines/stream/audience.machine.ts';
import { pathOf } from '#protocol/route.ts';
import { playRoutes } from '#protocol/stream/routes.ts';
import type { StreamRecord } from '#protocol/stream/video.ts';
import type { Access } from '#server/access/index.ts';
import type { Account, User, Visitor } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { createAudiences, isHeld } from './audiences.ts';
import { serveBroadcasters } from './broadcast-routes.ts';
import { joinCluster } from './cluster/cluster.ts';
import { createHolders } from './cluster/holders.ts';
import { createMediaRouter } from './cluster/media-router.ts';
import { registerNode } from './cluster/membership.ts';
import { createMirrors } from './cluster/mirrors.ts';
import { createPipes } from './cluster/pipes.ts';
import { clusterSettings } from './cluster/settings.ts';
import { tenantsOf } from './cluster/tenants.ts';
import { confirmCuts } from './cuts.ts';
import type { Ffmpeg } from './ffmpeg.ts';
import { createFlow, type FlowListener } from './flow.ts';
import { createGrants } from './grants.ts';
import type { Epoch } from './epoch.ts';
import { createLadder } from './hls/ladder.ts';
import type { Fragment } from './hls/mp4.ts';
import { serveRewind } from './hls/rewind.ts';
import { serveHls } from './hls/serve.ts';
import { createThumbnails } from './hls/thumbnails.ts';
import { streamKeyOf } from './keys.ts';
import { createLinks, type Links } from './links/links.ts';
import { createMediaNode } from './node.ts';
import { servePlay } from './play-routes.ts';
import { admitEncoders } from './rtmp/ingest.ts';
import type { RtmpListener } from './rtmp/listener.ts';
import { ingestAddress, openRtmp, preferredRtmpPort, startTools } from './set-up.ts';
import { streamSettings } from './settings.ts';
import { createSynthetic, type Synthetic } from './synthetic.ts';
import type { Transmission } from './tables.ts';
import {
  createTransmissions,
  type SourceGuard,
  type StatusReaction,
  type VideoState,
} from './transmissions.ts';
import { serveViewers } from './webrtc/viewers.ts';

export { examineCluster } from './cluster/doctor.ts';
export { drainNode, listNodes, readNode, resumeNode } from './cluster/operator.ts';
export { clusterSettings, roleFaults } from './cluster/settings.ts';
export { clusterMigrations } from './cluster/tables.ts';
export { examineVideo, examineVideoPrograms, videoPortsOf } from './doctor.ts';
export { streamSettings };
export { streamMigrations } from './tables.ts';
export { words } from './ffmpeg.ts';
export type { Ffmpeg, Fragment, ShowRef };

export type VideoSource = { modelId: number } & Pick<Epoch, 'audience' | 'show'>;
export type { FlowReport } from './flow.ts';
export type { VideoState } from './transmissions.ts';

/**
 * Live video. Listings may left-join the table `transmissions` on `model_id` and read its `status`,
 * `audience`, `stream_name` (null unless the picture is public) and `last_online_at`.
 * A model without a row is offline; a room that is `online` or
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
  /** Lets a higher area refuse a room's webcam or encoder as it connects. */
  guardSources: (guard: SourceGuard) => void;
  /** Locks the room's video. Take it before a show's own row, as the reactions here hold it. */
  lock: (tx: Tx, modelId: number) => Promise<VideoState>;
  /**
   * Starts an epoch for these viewers alone. Everyone else gets `show_in_progress` from the access
   * function for video and thumbnails. Tell the model only from {@link onCut}.
   */
  startShow: (tx: Tx, modelId: number, show: ShowRef, viewerIds: number[]) => Promise<void>;
  /** This and the next two do nothing unless `show` is the running one. */
  admit: (tx: Tx, modelId: number, show: ShowRef, viewerIds: number[]) => Promise<void>;
  /** On commit, closes the viewer's WebRTC connections and refuses their next HLS request. */
  revoke: (tx: Tx, modelId: number, show: ShowRef, viewerId: number) => Promise<void>;
  /** Cuts every viewer off, and holds the picture until {@link backToPublic}. */
  endShow: (tx: Tx, modelId: number, show: ShowRef) => Promise<void>;
  /** Ends a hold or a break. It does nothing during a show. */
  backToPublic: (tx: Tx, modelId: number) => Promise<void>;
  /**
   * The audience has changed, and the media node has confirmed the cut or its lease has lapsed.
   * Changes in quick succession give one call, for the last. The reaction holds {@link lock}.
   */
  onCut: (reaction: StatusReaction) => void;
  /**
   * About once a second, on the process that sent it: which viewers of shows got new video, over
   * WebRTC or HLS. A frozen source or a dead connection gives no report.
   */
  onFlow: (listener: FlowListener) => void;
  /** Each fraction of a second of every broadcast in this process, as fragmented MP4. */
  onVideo: (listener: (source: VideoSource, fragment: Fragment) => void) => void;
  /** Undefined on a server without it. */
  ffmpeg: Ffmpeg | undefined;
  links: Links;
  synthetic: Synthetic;
  /** Ends the broadcast at once. An encoder's key is replaced, so that it cannot dial again. */
  cut: (
    tx: Tx,
    modelId: number,
    reason: 'cut_by_staff' | 'emergency_stop' | 'partner_left' | 'camera_off',
  ) => Promise<void>;
  /** An encoder with the old key can no longer connect. A running broadcast goes on. */
  replaceKey: (tx: Tx, modelId: number) => Promise<void>;
  /** A recent JPEG of the room or its show. Nobody's access is checked. */
  still: (modelId: number) => Promise<Buffer | undefined>;
  /** What the model types into OBS. Never show it to anyone else. */
  ingestFor: (db: Reader, model: User) => Promise<{ server: string; stream_key: string }>;
  /** `degraded` means that ffmpeg or the media worker is missing, and `down` that both are. */
  health: () => 'ok' | 'degraded' | 'down';
  /** Whether this is a media node that the operator is taking out of service. */
  isDraining: () => boolean;
  /** A media node does not count as drained while this finds work that only it can finish. */
  delayDrainWhile: (isBusy: () => Promise<boolean>) => void;
}

export async function createStream(parts: {
  platform: Platform;
  account: Account;
  access: Access;
}): Promise<Stream> {
  const { platform, account, access } = parts;
  const { lifecycle, signer } = platform;
  const config = platform.settings(streamSettings);
  const membership = platform.settings(clusterSettings);
  const carriesVideo = membership.role !== 'web';
  const tools = await startTools(platform, config, carriesVideo);
  const { ffmpeg, workers } = tools;
  const cluster = await joinCluster(platform, membership);
  const { directory } = cluster;

  let rtmpPort = preferredRtmpPort(platform, config);
  const ingest = (): string => ingestAddress(platform, config, rtmpPort);
  const ingestOf = (row: Transmission) => ({
    server: ingest(),
    stream_key: streamKeyOf(signer, row),
  });
  const thumbnail = (stream_name: string): string | null =>
    ffmpeg ? pathOf(playRoutes.thumbnail, { params: { stream_name } }) : null;

  const rows = createTransmissions(platform, { ingest, thumbnail });
  const node = createMediaNode(parts, rows, config);
  lifecycle.onStop(node.stop);
  const audiences = createAudiences(parts, rows);
  confirmCuts(platform, { rows, audiences, node, workers });
  const mirrors = createMirrors(platform, cluster, workers);
  const pipes = createPipes(platform, cluster, { mirrors, workers });
  const playing = (name: string) => node.playing(name) ?? mirrors.playing(name);
  const grants = createGrants(parts, playing, audiences);
  const holders = createHolders(platform, directory, grants);
  const flow = createFlow(platform);
  const changeAudience = async (tx: Tx, modelId: number, event: AudienceEvent): Promise<void> =>
    void (await audiences.apply(tx, await rows.lock(tx, modelId), event));

  /** Which sources the site can take, on this process or on any media node. */
  const available = (): { webrtc: boolean; obs: boolean } => ({
    webrtc: directory?.all().some(({ report }) => report.workers > 0) ?? workers !== undefined,
    obs: directory?.all().some(({ report }) => report.hasFfmpeg) ?? ffmpeg !== undefined,
  });

  const media = createMediaRouter(platform, account.router, cluster);
  const { maxBitrateKbps, connectionsPerViewer: limit } = config;
  const thumbnailOf = ffmpeg && createThumbnails(ffmpeg);
  const ladder = ffmpeg && createLadder(platform, ffmpeg, config);
  const issueRecord = servePlay(parts, media, {
    rows,
    node,
    grants,
    holders,
    tools,
    ladder,
    thumbnailOf,
  });
  serveHls(media, { holders, grants, flow, ladder });
  serveRewind(parts, media, { node, holders, grants, keptSeconds: config.rewindSeconds });
  serveViewers(platform, media, { cluster, holders, pipes, grants, flow, workers, limit });
  serveBroadcasters(platform, account, {
    ...{ rows, audiences, node, tools, cluster, holders, media },
    ...{ available, ingestOf, maxBitrateKbps },
  });
  const links = createLinks(parts, media, { cluster, workers });
  const stillAt = cluster.define('still', (epochName: string) => {
    const source = node.playing(epochName)?.epoch.source;
    return source?.growing && thumbnailOf?.(source);
  });

  let listener: RtmpListener | undefined;
  lifecycle.onStart(async () => {
    if (!ffmpeg || !carriesVideo) return;
    const admit = admitEncoders(platform, rows, node, { ...tools, ffmpeg });
    listener = await openRtmp(platform, config, admit);
    lifecycle.onStop(listener.close);
    rtmpPort = listener.port;
  });
  const chores: (() => Promise<boolean>)[] = [];
  if (cluster.self) {
    const acceptEncoders = async (isOn: boolean) => listener?.accept(isOn);
    const tenants = tenantsOf(platform, {
      rows,
      node,
      mirrors,
      links,
      tools,
      chores,
      acceptEncoders,
    });
    registerNode(platform, cluster.self.address, tenants);
  }

  return {
    statusOf: async (db, modelId) => rows.videoStateOf(await rows.read(db, modelId)),
    recordFor: async (db, visitor, model, origin = platform.url) =>
      (await access.denial(db, visitor, model, 'video'))
        ? null
        : issueRecord(db, visitor, model, { origin }),
    thumbnailUrl: ({ status, stream_name }) =>
      status === 'online' && stream_name ? thumbnail(stream_name) : null,
    onStatusChange: rows.onStatusChange,
    guardSources: rows.guardSources,
    lock: async (tx, modelId) => rows.videoStateOf(await rows.lock(tx, modelId)),
    async startShow(tx, modelId, show, viewerIds) {
      await changeAudience(tx, modelId, { type: 'show.start', show });
      await audiences.admit(tx, modelId, show, viewerIds);
    },
    admit: audiences.admit,
    revoke: audiences.revoke,
    endShow: (tx, modelId, show) => changeAudience(tx, modelId, { type: 'show.end', show }),
    backToPublic: (tx, modelId) => changeAudience(tx, modelId, { type: 'public.resume' }),
    onCut: audiences.onCut,
    onFlow: flow.onFlow,
    onVideo: (listener) =>
      node.onEpoch(({ modelId, epoch: { source, audience, show } }) =>
        source.onPart((part) => listener({ modelId, audience, show }, part)),
      ),
    ffmpeg,
    links,
    synthetic: createSynthetic(rows, node, flow),
    async cut(tx, modelId, reason) {
      const before = await rows.lock(tx, modelId);
      const row = await rows.apply(tx, before, { type: 'broadcast.stop', reason });
      if (before.status === 'offline' || before.context.source !== 'obs') return;
      // A guard keeps a house's camera out, so that it can come back with the same key.
      if (reason === 'camera_off') return;
      await rows.change(tx, row, { key_version: row.key_version + 1 });
    },
    async replaceKey(tx, modelId) {
      const row = await rows.lock(tx, modelId);
      await rows.change(tx, row, { key_version: row.key_version + 1 });
    },
    async still(modelId) {
      const { node_id, epoch_name, audience } = await rows.read(platform.db.root, modelId);
      if (!node_id || !epoch_name || isHeld(audience)) return undefined;
      return stillAt(node_id, epoch_name).catch(() => undefined);
    },
    ingestFor: async (db, model) => ingestOf(await rows.read(db, model.id)),
    health() {
      const { obs, webrtc } = available();
      const working = Number(obs) + Number(webrtc && (!!directory || !!workers?.load().workers));
      return working === 2 ? 'ok' : working === 1 ? 'degraded' : 'down';
    },
    delayDrainWhile: (isBusy) => void chores.push(isBusy),
    isDraining: () =>
      directory?.all().some((one) => one.node_id === platform.nodeId && one.state !== 'serving') ??
      false,
  };
}
