import type { types } from 'mediasoup';
import { OK } from '#protocol/schemas.ts';
import { linkRoutes, type LinkName } from '#protocol/stream/links.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { isClearedForCamera, type Access } from '#server/access/index.ts';
import { isSuspended, type Account, type Visitor } from '#server/account/index.ts';
import { topic } from '#server/platform/bus.ts';
import { SECOND } from '#server/platform/clock.ts';
import { afterCommit, type Reader, type Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { createLinkPlaces } from '../cluster/link-places.ts';
import type { MediaRouter } from '../cluster/media-router.ts';
import { describeConsumer, optionsOf, refusalOf } from '../webrtc/sfu.ts';
import type { Workers } from '../webrtc/workers.ts';
import { Link } from './link.ts';

const MAX_BITS_PER_SECOND = 1_500_000;
const linkEnded = topic<{ kind: string; id: number }>('stream.linkEnded');

/** What a feature decides about its links. */
export interface LinkRules {
  /** Undefined once the link is over. It is asked at each call, and every two seconds. */
  partiesOf: (
    db: Reader,
    id: number,
  ) => Promise<{ senderId: number; receiverId: number } | undefined>;
  /** The sender's picture has reached the server, so the receiver can connect. */
  onArrived: (id: number) => Promise<unknown>;
  /** The sender's connection has closed, for whatever reason. */
  onLost: (id: number) => Promise<unknown>;
  /** About once a second: how much video each receiver got since the last report. */
  onFlow: (reports: { id: number; senderId: number; receiverId: number; ms: number }[]) => unknown;
}

/** Cameras that go to one person only. A sender must be cleared to appear on camera. */
export interface Links {
  define: (kind: string, rules: LinkRules) => void;
  /** Closes the link on commit, sooner than `partiesOf` would. */
  end: (tx: Tx, kind: string, id: number) => void;
}

/** Those that this process carries. */
export interface OpenLinks {
  count: () => number;
  /** Resolves once their features have heard. */
  closeAll: () => Promise<unknown>;
}

export function createLinks(
  { platform, account, access }: { platform: Platform; account: Account; access: Access },
  router: MediaRouter,
  { cluster, workers }: { cluster: Cluster; workers: Workers | undefined },
): Links & OpenLinks {
  const { db, bus, jobs, clock, log, lifecycle } = platform;
  const { visitors } = account;
  const kinds = new Map<string, LinkRules>();
  const links = new Map<string, Link>();
  const keyOf = ({ kind, id }: { kind: string; id: number | string }) => `${kind} ${Number(id)}`;
  const logFailure = (error: unknown): void => log.error({ err: error }, 'a camera link failed');

  const places = createLinkPlaces(platform, cluster, ({ kind, id }) => kinds.get(kind)?.onLost(id));
  const place = (): string => cluster.place('connections');
  const holderOf = ({ params: { kind, id } }: { params: LinkName }): Promise<string> | string =>
    places?.holderOf({ kind, id: Number(id) }) ?? platform.nodeId;
  // Every node has the same codecs, and one that is draining may be the only one.
  const anyNode = (): string =>
    cluster.directory?.all().find(({ report }) => report.workers > 0)?.node_id ?? platform.nodeId;

  function requireWorkers(): Workers {
    if (!workers) throw streamRefusals.webrtc_off();
    return workers;
  }

  /** A stranger hears the same as for a link that is over. */
  async function rulesFor({ kind, id }: LinkName, role: 'senderId' | 'receiverId', userId: number) {
    const rules = kinds.get(kind);
    const parties = await rules?.partiesOf(db.root, Number(id));
    if (!rules || parties?.[role] !== userId) throw streamRefusals.connection_gone();
    return rules;
  }

  function find(name: LinkName): Link {
    const link = links.get(keyOf(name));
    if (!link) throw streamRefusals.connection_gone();
    return link;
  }

  async function userStill(visitor: Visitor) {
    const user = (await visitors.refresh(db.root, visitor))?.user;
    return user && !isSuspended(user, clock.now()) ? user : undefined;
  }

  async function review(link: Link): Promise<void> {
    const parties = await kinds.get(link.kind)?.partiesOf(db.root, link.id);
    const sender = await userStill(link.sender);
    if (!parties || !sender || !isClearedForCamera(sender, clock.now())) return link.close();
    for (const { visitor, transport } of [...link.receivers.values()]) {
      if ((await userStill(visitor))?.id !== parties.receiverId) transport.close();
    }
    link.renew();
    await places?.renew(link);
  }

  jobs.every(2 * SECOND, 'stream links', () => Promise.all([...links.values()].map(review)));
  access.onChange((userId) => {
    const isConcerned = ({ sender, receivers }: Link): boolean =>
      [sender, ...[...receivers.values()].map(({ visitor }) => visitor)].some(
        ({ user }) => user?.id === userId,
      );
    return Promise.all([...links.values()].filter(isConcerned).map(review));
  });
  bus.subscribe(linkEnded, (name) => links.get(keyOf(name))?.close());

  jobs.every(SECOND, 'stream link flow', async () => {
    const readings = await Promise.all(
      [...links.values()].map(async (link) => {
        const [receiver] = link.receivers.values();
        const [senderId = 0, receiverId = 0] = [link.sender.user?.id, receiver?.visitor.user?.id];
        return { kind: link.kind, id: link.id, senderId, receiverId, ms: await link.deliveredMs() };
      }),
    );
    for (const [kind, rules] of kinds) {
      const reports = readings.filter((reading) => reading.kind === kind && reading.ms > 0);
      if (reports.length > 0) await rules.onFlow(reports);
    }
  });

  const losses = new Set<Promise<unknown>>();
  function closeAll(): Promise<unknown> {
    for (const link of [...links.values()]) link.close();
    return Promise.all(losses);
  }
  lifecycle.onStop(closeAll);

  router.handle(linkRoutes.open, place, async ({ visitor, params }) => {
    const rules = await rulesFor(params, 'senderId', visitor.user.id);
    if (!isClearedForCamera(visitor.user, clock.now())) throw streamRefusals.not_cleared();
    const sfu = requireWorkers().quietest();
    const [key, name] = [keyOf(params), { kind: params.kind, id: Number(params.id) }];
    const alreadyOpen = streamRefusals.webrtc_invalid({ reason: 'it is already open' });
    if (places && !(await places.claim(name))) throw alreadyOpen;
    const transport = await sfu.openTransport().catch(async (error: unknown) => {
      await places?.release(name);
      throw error;
    });
    if (links.has(key)) {
      transport.close();
      throw alreadyOpen;
    }
    const link = new Link(name, visitor, sfu, transport);
    links.set(key, link);
    link.onClose(() => {
      links.delete(key);
      const loss = rules
        .onLost(link.id)
        .then(() => places?.release(link))
        .catch(logFailure)
        .finally(() => losses.delete(loss));
      losses.add(loss);
    });
    await transport.setMaxIncomingBitrate(MAX_BITS_PER_SECOND);
    return { ...OK, rtpCapabilities: sfu.capabilities, transport: optionsOf(transport) };
  });

  router.handle(linkRoutes.start, holderOf, async ({ visitor, params, body }) => {
    const rules = await rulesFor(params, 'senderId', visitor.user.id);
    const link = find(params);
    const onArrived = (): void => void rules.onArrived(link.id).catch(logFailure);
    await link.start(body.dtlsParameters, body.tracks, onArrived).catch((error: unknown) => {
      link.close();
      throw refusalOf(error);
    });
    return OK;
  });

  router.handle(linkRoutes.capabilities, anyNode, () => ({
    ...OK,
    rtpCapabilities: requireWorkers().capabilities,
  }));

  router.handle(linkRoutes.receive, holderOf, async ({ visitor, params, body }) => {
    await rulesFor(params, 'receiverId', visitor.user.id);
    const link = find(params);
    const transport = await link.sfu.openTransport();
    try {
      const consumers = await link.receive(visitor, transport, body.rtpCapabilities);
      return { ...OK, transport: optionsOf(transport), consumers: consumers.map(describeConsumer) };
    } catch (error) {
      transport.close();
      throw refusalOf(error);
    }
  });

  router.handle(linkRoutes.connect, holderOf, async ({ visitor, params, body }) => {
    await rulesFor(params, 'receiverId', visitor.user.id);
    const receiver = find(params).receivers.get(body.transport_id);
    if (!receiver) throw streamRefusals.connection_gone();
    const dtlsParameters = body.dtlsParameters as types.DtlsParameters;
    await receiver.transport.connect({ dtlsParameters }).catch((error: unknown) => {
      throw refusalOf(error);
    });
    return OK;
  });

  return {
    closeAll,
    count: () => links.size,
    define: (kind, rules) => void kinds.set(kind, rules),
    end: (tx, kind, id) => afterCommit(tx, () => bus.publish(linkEnded, { kind, id })),
  };
}
