import { accessRefusals, type Denial } from '#protocol/access/refusals.ts';
import { GUEST_PREFIX } from '#protocol/account/rules.ts';
import type { PayloadOf } from '#protocol/event.ts';
import { socketEvents, type Cursors } from '#protocol/realtime/events.ts';
import { realtimeRefusals } from '#protocol/realtime/refusals.ts';
import { socketRequests } from '#protocol/realtime/requests.ts';
import type { Message, Templates } from '#protocol/realtime/wire.ts';
import { Refusal } from '#protocol/refusal.ts';
import { addressKey, type Account, type Visitor } from '#server/account/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import { CLOSE, type Connection } from './connection.ts';
import { feedOf } from './events.ts';
import type { Feeds } from './feeds.ts';
import { parsePayload, readFrames } from './frames.ts';
import type { Parcel } from './parcel.ts';
import type { Hooks, Peer } from './peer.ts';
import { sendFailure, type Roster } from './roster.ts';
import type { Limits } from './settings.ts';

export interface SessionParts {
  platform: Platform;
  account: Account;
  limits: Limits;
  feeds: Feeds;
  roster: Roster;
  templates: Templates;
}

/** What tells the lobby socket and a room's socket apart. */
export interface SocketKind<P extends Peer> {
  hooks: Hooks<P>;
  /** Throws a Refusal if there is no such room. */
  findModel: () => Promise<P['model']>;
  channelsOf: (peer: P) => string[];
  /** Fields for the user in `v3.authorize.success`. */
  describe?: (peer: P) => Promise<object>;
}

type Credentials = PayloadOf<typeof socketRequests.authorize>;

/** Serves one socket from its first frame to its close. */
export function serveSocket<P extends Peer>(
  { platform, account, limits, feeds, roster, templates }: SessionParts,
  connection: Connection,
  { hooks, findModel, channelsOf, describe }: SocketKind<P>,
): void {
  const { db, random, signer } = platform;
  let peer: P | undefined;

  const deadline = setTimeout(() => {
    const reason = `Not authorized within ${limits.authorizeSeconds} seconds.`;
    // In turn, so that a client who asked in time is not punished for a slow answer.
    connection.enqueue(() => peer ?? connection.close(CLOSE.timedOut, reason));
  }, limits.authorizeSeconds * SECOND);

  async function identify(token: Credentials['token']): Promise<Visitor> {
    const { ip } = connection;
    // By address, so that opening more sockets does not make more viewers.
    const name = GUEST_PREFIX + signer.digest('guest address', addressKey(ip)).slice(0, 8);
    const visitor = await (token
      ? account.visitors.ofNodeToken(token, ip)
      : account.visitors.refresh(db.root, { loginId: null, name, ip }));
    if (!visitor) throw realtimeRefusals.invalid_token();
    return visitor;
  }

  async function admit({ token }: Credentials): Promise<P> {
    const visitor = await identify(token);
    const model = await findModel();
    const reason = await roster.denial(visitor, model);
    if (reason) throw accessRefusals[reason]();
    const admitted: Peer = {
      ...{ connection, visitor, model, id: random.token(9), isHidden: false },
      channels: new Set(),
      send: (event, payload) => connection.send(event, payload),
    };
    return admitted as P;
  }

  async function tellChange(changed: P, denial?: Denial): Promise<void> {
    if (denial) return hooks.denied.forEach((listener) => listener(changed, denial));
    for (const listener of hooks.change) await listener(changed);
  }

  async function join(joiner: P, { compact, cursors: given }: Credentials): Promise<void> {
    const release = connection.hold();
    const heads: Cursors = {};
    const replay: (Parcel | undefined)[] = [];
    for (const channel of channelsOf(joiner)) {
      const feed = feedOf(channel);
      joiner.channels.add(channel);
      const { head, missed } = await feeds.follow(joiner, channel, given?.[feed]);
      heads[feed] = head;
      replay.push(missed);
    }
    const resumed = !replay.includes(undefined);
    const { name, user } = joiner.visitor;
    const record = {
      username: name,
      is_guest: !user,
      socket_id: joiner.id,
      ...(await describe?.(joiner)),
    };

    if (compact) {
      connection.send(socketEvents.templates, { templates });
      connection.templates = templates;
    }
    connection.send(socketEvents.authorized, { success: true, user: record, resumed });
    for (const missed of replay) if (missed) connection.write(missed);
    // A new tab has just fetched all that the lobby's snapshot would say.
    if (!resumed && (joiner.model || Object.keys(given ?? {}).length > 0)) {
      for (const listener of hooks.snapshot) await listener(joiner, heads);
    }
    // Only now, so that a socket that drops in the middle asks for the rest of it next time.
    connection.send(socketEvents.caughtUp, { cursors: heads });
    for (const listener of hooks.join) await listener(joiner);
    release();
  }

  async function authorize([, payload]: Message): Promise<void> {
    if (peer) throw realtimeRefusals.already_authorized();
    let credentials: Credentials;
    try {
      credentials = parsePayload(socketRequests.authorize, payload);
      peer = await roster.enrol(() => admit(credentials), tellChange);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return sendFailure(connection, error);
    }
    clearTimeout(deadline);
    await join(peer, credentials).catch((cause: unknown) => {
      // Not even a Refusal may leave a socket half joined.
      throw new Error('A socket could not join.', { cause });
    });
  }

  async function answer(message: Message): Promise<void> {
    const [name, payload] = message;
    if (name === socketRequests.authorize.name) return authorize(message);
    if (!peer) throw realtimeRefusals.not_authorized();
    if (name === socketRequests.visibility.name) {
      peer.isHidden = parsePayload(socketRequests.visibility, payload).hidden;
      return tellChange(peer);
    }
    const known = hooks.handlers.get(name);
    if (!known) throw realtimeRefusals.unknown_event();
    await known.handler(peer, parsePayload(known.event, payload) as never);
  }

  async function leave(): Promise<void> {
    if (!peer) return;
    roster.remove(peer);
    for (const channel of peer.channels) feeds.unfollow(peer, channel);
    for (const listener of hooks.leave) await listener(peer);
  }

  connection.ws.on('close', () => {
    clearTimeout(deadline);
    connection.enqueue(leave);
  });
  // A last frame before the client hangs up still counts, but none after we have cut it off.
  readFrames(connection, limits.frameRate, (message) => connection.wasCut || answer(message));
  connection.send(socketEvents.version, { version: platform.version });
}
