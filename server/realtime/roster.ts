import { accessRefusals, type Denial } from '#protocol/access/refusals.ts';
import { accountEvents } from '#protocol/account/events.ts';
import { socketEvents } from '#protocol/realtime/events.ts';
import type { Refusal } from '#protocol/refusal.ts';
import type { Access } from '#server/access/index.ts';
import { isSuspended, type Account, type User, type Visitor } from '#server/account/index.ts';
import { MINUTE } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import { userLookup } from './audience.ts';
import { CLOSE, type Connection } from './connection.ts';
import type { Feeds } from './feeds.ts';
import type { Peer } from './peer.ts';

/** Knows who is on which socket, and cuts each one that loses its login or its access. */
export interface Roster {
  peers: ReadonlyMap<Peer, unknown>;
  /** How many sockets of this process belong to a user or are in their room. */
  countAround: (userId: number) => number;
  denial: (visitor: Visitor, model: User | null) => Promise<Denial | undefined>;
  /**
   * Enrols the peer that `admit` makes. A change that comes while `admit` is looking at the
   * database is not lost: the peer is checked again at once.
   */
  enrol: <P extends Peer>(
    admit: () => Promise<P>,
    onCheck: (peer: P, denial?: Denial) => unknown,
  ) => Promise<P>;
  remove: (peer: Peer) => void;
}

export function sendFailure(connection: Connection, { code, message }: Refusal): void {
  connection.send(socketEvents.authorizeFailed, {
    success: false,
    errorType: code,
    error: message,
  });
}

const idsOf = ({ visitor, model }: Peer): number[] =>
  [visitor.user?.id, model?.id].filter((id) => id !== undefined);

export function createRoster(
  { platform, account, access }: { platform: Platform; account: Account; access: Access },
  feeds: Feeds,
): Roster {
  const { db, clock, jobs } = platform;
  const peers = new Map<Peer, (peer: Peer, denial?: Denial) => unknown>();
  const peersByUser = new Map<number, Set<Peer>>();
  const admissions = new Set<Set<number | undefined>>();

  const denial: Roster['denial'] = async (visitor, model) => {
    if (model) return access.denial(db.root, visitor, model, 'chat');
    return isSuspended(visitor.user, clock.now()) ? 'suspended' : undefined;
  };

  async function endLogin({ connection, visitor, model }: Peer): Promise<void> {
    // The lobby's copy was committed with the logout, and must be out before the socket closes.
    if (model) connection.send(accountEvents.logout, {});
    else await feeds.catchUp(channels.user(visitor.user?.id ?? 0));
    connection.close(CLOSE.loginEnded, 'This login has ended.');
  }

  async function check(
    peer: Peer,
    userId: number | undefined,
    lookUp: ReturnType<typeof userLookup>,
  ): Promise<void> {
    const isAboutVisitor = userId === undefined || userId === peer.visitor.user?.id;
    const visitor = isAboutVisitor
      ? await account.visitors.refresh(db.root, peer.visitor)
      : peer.visitor;
    if (!visitor) return endLogin(peer);
    const model = peer.model && (await lookUp(peer.model.id));
    const reason = model === undefined ? 'room_not_found' : await denial(visitor, model);
    if (reason) {
      await peers.get(peer)?.(peer, reason);
      sendFailure(peer.connection, accessRefusals[reason]());
      return peer.connection.close(CLOSE.denied, reason);
    }
    Object.assign(peer, { visitor, model });
    await peers.get(peer)?.(peer);
  }

  function recheck(which: Iterable<Peer>, userId: number | undefined): void {
    const lookUp = userLookup(db.root);
    for (const peer of which) {
      const { connection } = peer;
      // Nothing more of a room goes out until we know that it still may. A failure closes the socket.
      const release = peer.model ? connection.hold() : undefined;
      connection.enqueue(async () => {
        if (peers.has(peer) && !connection.wasCut) await check(peer, userId, lookUp);
        release?.();
      });
    }
  }

  access.onChange((userId) => {
    for (const changed of admissions) changed.add(userId);
    recheck(userId === undefined ? peers.keys() : (peersByUser.get(userId) ?? []), userId);
  });

  // Logins also expire, and a bus message can be lost. One at a time leaves the database free.
  jobs.every(5 * MINUTE, 'sockets', async () => {
    for (const peer of [...peers.keys()]) {
      recheck([peer], undefined);
      await peer.connection.settled();
    }
  });

  return {
    peers,
    countAround: (userId) => peersByUser.get(userId)?.size ?? 0,
    denial,
    async enrol(admit, onCheck) {
      const changed = new Set<number | undefined>();
      admissions.add(changed);
      try {
        const peer = await admit();
        peers.set(peer, onCheck as (peer: Peer) => unknown);
        for (const id of idsOf(peer))
          peersByUser.set(id, (peersByUser.get(id) ?? new Set()).add(peer));
        if ([undefined, ...idsOf(peer)].some((id) => changed.has(id))) recheck([peer], undefined);
        return peer;
      } finally {
        admissions.delete(changed);
      }
    },
    remove(peer) {
      peers.delete(peer);
      for (const id of idsOf(peer)) {
        peersByUser.get(id)?.delete(peer);
        if (peersByUser.get(id)?.size === 0) peersByUser.delete(id);
      }
    },
  };
}
