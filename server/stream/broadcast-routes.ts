import { OK } from '#protocol/schemas.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { broadcastRoutes, type StreamerSettings } from '#protocol/stream/routes.ts';
import type { Account, User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Audiences } from './audiences.ts';
import type { Cluster } from './cluster/cluster.ts';
import type { Holders } from './cluster/holders.ts';
import type { MediaRouter } from './cluster/media-router.ts';
import type { Feed } from './feed.ts';
import type { MediaNode } from './node.ts';
import type { MediaTools } from './set-up.ts';
import type { Transmission } from './tables.ts';
import { broadcastStateOf, type Transmissions } from './transmissions.ts';
import { optionsOf } from './webrtc/sfu.ts';
import { createWebcamFeed, type WebcamFeed } from './webrtc/webcam-feed.ts';

interface Parts {
  rows: Transmissions;
  audiences: Audiences;
  node: MediaNode;
  tools: MediaTools;
  cluster: Cluster;
  holders: Holders;
  media: MediaRouter;
  available: () => StreamerSettings['available'];
  ingestOf: (row: Transmission) => StreamerSettings['obs'];
  maxBitrateKbps: number;
}

/** Browsers are asked to stay well under the limit that would end their broadcast. */
const WEBCAM_SHARE_OF_LIMIT = 0.75;

const isWebcam = (feed: Feed): feed is WebcamFeed => 'start' in feed;

export function serveBroadcasters(
  { db, clock }: Platform,
  { router, logins }: Account,
  parts: Parts,
): void {
  const { rows, audiences, node, tools, cluster, holders, media } = parts;
  const { available, ingestOf, maxBitrateKbps } = parts;

  const settingsOf = ({ settings }: User, row: Transmission): StreamerSettings => ({
    ...OK,
    streaming_tech: row.streaming_tech,
    obs: ingestOf(row),
    key_version: row.key_version,
    standby_enabled: settings.standby_enabled === '1',
    standby_notifications_enabled: settings.standby_notifications_enabled === '1',
    available: available(),
    max_bitrate_kbps: maxBitrateKbps,
    broadcast: broadcastStateOf(row, clock.now()),
  });

  router.handle(broadcastRoutes.settings, async ({ visitor }) =>
    settingsOf(visitor.user, await rows.read(db.root, visitor.user.id)),
  );

  router.handle(broadcastRoutes.saveSettings, ({ visitor, body }) =>
    db.transaction(async (tx) =>
      settingsOf(visitor.user, await rows.change(tx, await rows.lock(tx, visitor.user.id), body)),
    ),
  );

  async function rotateKey(tx: Tx, modelId: number): Promise<Transmission> {
    let row = await rows.lock(tx, modelId);
    if (row.context.source === 'obs') {
      row = await rows.apply(tx, row, { type: 'broadcast.stop', reason: 'key_rotated' });
    }
    return rows.change(tx, row, { key_version: row.key_version + 1 });
  }

  router.handle(broadcastRoutes.rotateKey, async ({ visitor }) =>
    settingsOf(visitor.user, await db.transaction((tx) => rotateKey(tx, visitor.user.id))),
  );
  logins.onRevokeAll(async (tx, user) => user.type === 'model' && rotateKey(tx, user.id));

  router.handle(broadcastRoutes.state, async ({ visitor }) => ({
    ...OK,
    broadcast: broadcastStateOf(await rows.read(db.root, visitor.user.id), clock.now()),
  }));

  router.handle(broadcastRoutes.stop, async ({ visitor, body }) => {
    const row = await rows.send(visitor.user.id, {
      type: 'broadcast.stop',
      streamName: body?.stream_name,
      reason: 'stopped',
    });
    return { ...OK, broadcast: broadcastStateOf(row, clock.now()) };
  });

  async function changeAudience(modelId: number, type: 'break.start' | 'public.resume') {
    const row = await db.transaction(async (tx) =>
      audiences.apply(tx, await rows.lock(tx, modelId), { type }),
    );
    if (row.audience === 'show') throw streamRefusals.break_unavailable();
    return { ...OK, broadcast: broadcastStateOf(row, clock.now()) };
  }

  router.handle(broadcastRoutes.takeBreak, ({ visitor }) =>
    changeAudience(visitor.user.id, 'break.start'),
  );
  router.handle(broadcastRoutes.backToPublic, ({ visitor }) =>
    changeAudience(visitor.user.id, 'public.resume'),
  );

  const place = (): string => cluster.place('rooms');

  media.handle(broadcastRoutes.openWebcam, place, async ({ visitor, body }) => {
    const sfu = tools.workers?.quietest();
    if (!sfu) throw streamRefusals.webrtc_off();
    const mediaRouter = sfu.router();
    if (!mediaRouter) throw streamRefusals.stream_not_ready();
    const transport = await sfu.openTransport();
    try {
      await transport.setMaxIncomingBitrate(maxBitrateKbps * 1000 * WEBCAM_SHARE_OF_LIMIT);
      const { streamName } = await node.admit({
        modelId: visitor.user.id,
        source: 'webrtc',
        visitor,
        replaces: body.replaces,
        createFeed: (host) => createWebcamFeed(host, { ...tools, sfu }, mediaRouter, transport),
      });
      return {
        ...OK,
        stream_name: streamName,
        rtpCapabilities: sfu.capabilities,
        transport: optionsOf(transport),
      };
    } catch (error) {
      transport.close();
      throw error;
    }
  });

  media.handle(
    broadcastRoutes.startWebcam,
    ({ params }) => holders.ofSource(params.stream_name),
    async ({ visitor, params, body }) => {
      const broadcast = node.find(params.stream_name);
      if (broadcast?.modelId !== visitor.user.id || !isWebcam(broadcast.feed)) {
        throw streamRefusals.connection_gone();
      }
      await broadcast.feed.start(body.dtlsParameters, body.tracks);
      return OK;
    },
  );
}
