import type { types } from 'mediasoup';
import { Gauge } from 'prom-client';
import { Refusal } from '#protocol/refusal.ts';
import type { ResponseOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { playRoutes } from '#protocol/stream/routes.ts';
import { addressKey } from '#server/account/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import { secretsMatch } from '#server/platform/signer.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Holders } from '../cluster/holders.ts';
import type { MediaRouter } from '../cluster/media-router.ts';
import type { Pipes } from '../cluster/pipes.ts';
import type { Flow } from '../flow.ts';
import { VERDICT_MS, type Claim, type Grant, type Grants } from '../grants.ts';
import { consumeEpoch } from './consume.ts';
import { watchDelivery } from './delivery.ts';
import { preferredLayers } from './layers.ts';
import { describeConsumer, optionsOf, refusalOf, type Sfu } from './sfu.ts';
import type { Workers } from './workers.ts';

const CONNECT_WITHIN_MS = 30 * SECOND;

interface Viewer {
  transport: types.WebRtcTransport;
  token: string;
  ip: string;
  claim: Claim;
  /** Who is watching which epoch, for the limit on connections. */
  seat: string;
  /** Reports a show's video, if any has been delivered since the last call. */
  probe?: () => Promise<void>;
}

type Wish = Pick<Viewer, 'token' | 'ip'> &
  Pick<types.ConsumerOptions, 'rtpCapabilities' | 'preferredLayers'>;
type Offer = ResponseOf<typeof playRoutes.watch>;

interface Parts {
  cluster: Cluster;
  holders: Holders;
  pipes: Pipes;
  grants: Grants;
  flow: Flow;
  workers: Workers | undefined;
  limit: number;
}

export function serveViewers(
  { jobs, metrics, clock, nodeId }: Platform,
  router: MediaRouter,
  { cluster, holders, pipes, grants, flow, workers, limit }: Parts,
): void {
  const viewers = new Map<string, Viewer>();
  const seatsTaken = new Map<string, number>();

  /** A connection's id names its node, which need not be the one that holds the source. */
  const idOf = ({ id }: types.Transport): string => (cluster.self ? `${nodeId}.${id}` : id);
  function nodeOf({ params: { id } }: { params: { id: string } }): string {
    const [holder = ''] = id.split('.', 1);
    return cluster.directory?.has(holder) ? holder : nodeId;
  }

  function register(viewer: Viewer): void {
    const { transport, seat } = viewer;
    const taken = seatsTaken.get(seat) ?? 0;
    if (taken >= limit) throw streamRefusals.too_many_connections({ limit });
    seatsTaken.set(seat, taken + 1);
    viewers.set(idOf(transport), viewer);
    const timer = setTimeout(() => {
      if (transport.dtlsState !== 'connected') transport.close();
    }, CONNECT_WITHIN_MS);
    transport.observer.once('close', () => {
      clearTimeout(timer);
      viewers.delete(idOf(transport));
      const left = (seatsTaken.get(seat) ?? 1) - 1;
      if (left > 0) seatsTaken.set(seat, left);
      else seatsTaken.delete(seat);
    });
  }

  /** This also renews the token's lease. While the database is away, the node's lease decides. */
  async function review({ transport, token, ip }: Viewer): Promise<void> {
    try {
      await grants.check(token, ip);
    } catch (error) {
      if (error instanceof Refusal && !streamRefusals.stream_not_ready.is(error)) transport.close();
    }
  }

  jobs.every(VERDICT_MS, 'stream viewers', async () => {
    for (const viewer of [...viewers.values()]) await review(viewer);
  });
  grants.onChange((userId) => {
    const isConcerned = ({ claim }: Viewer): boolean =>
      userId === undefined || claim.userId === userId || claim.modelId === userId;
    return Promise.all([...viewers.values()].filter(isConcerned).map(review));
  });

  flow.addProbe(() => Promise.all([...viewers.values()].flatMap(({ probe }) => probe?.() ?? [])));

  function find(id: string, token: string): Viewer | undefined {
    const viewer = viewers.get(id);
    return viewer && secretsMatch(viewer.token, token) ? viewer : undefined;
  }

  function playableTracks({ broadcast }: Grant, { rtpCapabilities }: Wish): types.Producer[] {
    const offered = broadcast.feed.producers();
    const home = workers?.homeOf(offered)?.router();
    if (!home) throw streamRefusals.stream_not_ready();
    const producers = offered.filter(({ id: producerId }) =>
      home.canConsume({ producerId, rtpCapabilities }),
    );
    if (!producers.some(({ kind }) => kind === 'video')) throw streamRefusals.codec_unsupported();
    return producers;
  }

  async function seatOn(sfu: Sfu, grant: Grant, wish: Wish): Promise<Offer> {
    const { claim, epoch } = grant;
    const { token, ip, ...wishes } = wish;
    const transport = await sfu.openTransport();
    try {
      const seat = `${claim.streamName} ${claim.userId || addressKey(ip)}`;
      const viewer: Viewer = { transport, token, ip, claim, seat };
      register(viewer);
      const producers = (await workers?.tracksOn(sfu, playableTracks(grant, wish))) ?? [];
      const consumers = await consumeEpoch(grant, transport, producers, wishes);
      const video = consumers.find(({ kind }) => kind === 'video');
      if (video && flow.concerns(claim, epoch)) {
        const deliveredMs = watchDelivery(transport, video);
        viewer.probe = async () => {
          const ms = await deliveredMs();
          flow.sent(claim, epoch, { fromMs: clock.now() - ms, toMs: clock.now() });
        };
      }
      const options = { ...optionsOf(transport), id: idOf(transport) };
      return { ...OK, transport: options, consumers: consumers.map(describeConsumer) };
    } catch (error) {
      transport.close();
      throw refusalOf(error);
    }
  }

  /** The mirror's node asks the access function itself, now and for as long as they watch. */
  const seatAtMirror = cluster.define('seat viewer', async (wish: Wish) => {
    grants.adopt(wish.token, wish.ip);
    const grant = await grants.check(wish.token, wish.ip);
    const sfu = workers?.withRoomFor(playableTracks(grant, wish));
    return sfu && seatOn(sfu, grant, wish);
  });

  router.handle(
    playRoutes.watch,
    ({ body, ip }) => holders.ofToken(body.token, ip),
    async ({ body: { token, rtpCapabilities, quality }, ip }) => {
      if (!workers) throw streamRefusals.webrtc_off();
      const grant = await grants.check(token, ip);
      const layers = preferredLayers(grant.broadcast.feed, quality);
      const wish = { token, ip, rtpCapabilities, preferredLayers: layers };
      const sfu = workers.withRoomFor(playableTracks(grant, wish));
      if (sfu) return seatOn(sfu, grant, wish);
      // Nobody is turned away because every worker is full.
      const elsewhere = await pipes.spill(grant, (mirror) => seatAtMirror(mirror, wish));
      return elsewhere ?? seatOn(workers.quietest(), grant, wish);
    },
  );

  router.handle(playRoutes.connectViewer, nodeOf, async ({ params, body, ip }) => {
    // No media flows before this call, so this check covers whatever changed during `watch`.
    await grants.check(body.token, ip);
    const viewer = find(params.id, body.token);
    if (!viewer) throw streamRefusals.connection_gone();
    const dtlsParameters = body.dtlsParameters as types.DtlsParameters;
    await viewer.transport.connect({ dtlsParameters }).catch((error: unknown) => {
      throw refusalOf(error);
    });
    return OK;
  });

  router.handle(playRoutes.leave, nodeOf, ({ params, body }) => {
    find(params.id, body.token)?.transport.close();
    return OK;
  });

  new Gauge({
    name: 'footlight_webrtc_viewers',
    help: 'WebRTC viewers of this process.',
    registers: [metrics],
    collect() {
      this.set(viewers.size);
    },
  });
}
