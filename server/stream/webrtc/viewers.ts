import type { types } from 'mediasoup';
import { Gauge } from 'prom-client';
import { Refusal } from '#protocol/refusal.ts';
import { OK } from '#protocol/schemas.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { playRoutes } from '#protocol/stream/routes.ts';
import { addressKey, type Router } from '#server/account/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import { secretsMatch } from '#server/platform/signer.ts';
import type { Broadcast } from '../broadcast.ts';
import type { Epoch } from '../epoch.ts';
import type { Flow } from '../flow.ts';
import { VERDICT_MS, type Claim, type Grants } from '../grants.ts';
import { watchDelivery } from './delivery.ts';
import { preferredLayers } from './layers.ts';
import { describeConsumer, optionsOf, refusalOf, type Sfu } from './sfu.ts';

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

/** Ties a viewer's connection to its epoch: it pauses with the lease, and ends with the video. */
async function consume(
  { broadcast, epoch }: { broadcast: Broadcast; epoch: Epoch },
  transport: types.WebRtcTransport,
  producers: types.Producer[],
  wishes: Pick<types.ConsumerOptions, 'rtpCapabilities' | 'preferredLayers'>,
): Promise<types.Consumer[]> {
  const close = (): void => transport.close();
  const consumers = await Promise.all(
    producers.map(({ id: producerId }) => transport.consume({ producerId, ...wishes })),
  );
  const forward = (isOn: boolean): void => {
    for (const consumer of consumers) (isOn ? consumer.resume() : consumer.pause()).catch(close);
  };
  for (const consumer of consumers) consumer.once('producerclose', close);
  if (transport.closed || !epoch.isOpen || producers.some(({ closed }) => closed)) {
    throw streamRefusals.stream_not_ready();
  }
  broadcast.on('forwarding', forward);
  epoch.once('closed', close);
  transport.observer.once('close', () => {
    broadcast.off('forwarding', forward);
    epoch.off('closed', close);
  });
  return consumers;
}

export function serveViewers(
  { jobs, metrics, clock }: Platform,
  router: Router,
  { grants, flow, sfu, limit }: { grants: Grants; flow: Flow; sfu: Sfu | undefined; limit: number },
): void {
  const viewers = new Map<string, Viewer>();
  const seatsTaken = new Map<string, number>();

  function register(viewer: Viewer): void {
    const { transport, seat } = viewer;
    const taken = seatsTaken.get(seat) ?? 0;
    if (taken >= limit) throw streamRefusals.too_many_connections({ limit });
    seatsTaken.set(seat, taken + 1);
    viewers.set(transport.id, viewer);
    const timer = setTimeout(() => {
      if (transport.dtlsState !== 'connected') transport.close();
    }, CONNECT_WITHIN_MS);
    transport.observer.once('close', () => {
      clearTimeout(timer);
      viewers.delete(transport.id);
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

  router.handle(playRoutes.watch, async ({ body, request: { ip } }) => {
    const { token, rtpCapabilities, quality } = body;
    if (!sfu) throw streamRefusals.webrtc_off();
    const { claim, broadcast, epoch } = await grants.check(token, ip);
    const offered = broadcast.feed.producers();
    if (offered.length === 0) throw streamRefusals.stream_not_ready();
    const producers = offered.filter(({ id: producerId }) =>
      sfu.router()?.canConsume({ producerId, rtpCapabilities }),
    );
    if (!producers.some(({ kind }) => kind === 'video')) throw streamRefusals.codec_unsupported();

    const transport = await sfu.openTransport();
    try {
      const seat = `${claim.streamName} ${claim.userId || addressKey(ip)}`;
      const viewer: Viewer = { transport, token, ip, claim, seat };
      register(viewer);
      const consumers = await consume({ broadcast, epoch }, transport, producers, {
        rtpCapabilities,
        preferredLayers: preferredLayers(broadcast.feed, quality),
      });
      const video = consumers.find(({ kind }) => kind === 'video');
      if (video && flow.concerns(claim, epoch)) {
        const deliveredMs = watchDelivery(transport, video);
        viewer.probe = async () => {
          const ms = await deliveredMs();
          flow.sent(claim, epoch, { fromMs: clock.now() - ms, toMs: clock.now() });
        };
      }
      return { ...OK, transport: optionsOf(transport), consumers: consumers.map(describeConsumer) };
    } catch (error) {
      transport.close();
      throw refusalOf(error);
    }
  });

  router.handle(playRoutes.connectViewer, async ({ params, body, request }) => {
    // No media flows before this call, so this check covers whatever changed during `watch`.
    await grants.check(body.token, request.ip);
    const viewer = find(params.id, body.token);
    if (!viewer) throw streamRefusals.connection_gone();
    const dtlsParameters = body.dtlsParameters as types.DtlsParameters;
    await viewer.transport.connect({ dtlsParameters }).catch((error: unknown) => {
      throw refusalOf(error);
    });
    return OK;
  });

  router.handle(playRoutes.leave, ({ params, body }) => {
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
