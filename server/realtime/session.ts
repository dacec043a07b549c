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
import { FrameReader, parsePayload } from './frames.ts';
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
  findModel: (username: string) => Promise<P['model']>;
  channelsOf: (peer: P) => string[];
  /** Fields for the user in `v3.authorize.success`. */
  describe?: (peer: P) => Promise<object> | undefined;
}

type Credentials = PayloadOf<typeof socketRequests.authorize>;

/**
 * Serves one socket from its first frame to its close. It is a class because a process holds
 * thousands, and methods cost no memory for each as closures would.
 */
export class Session<P extends Peer> extends FrameReader {
  readonly #parts: SessionParts;
  readonly #kind: SocketKind<P>;
  /** The room that its address names. */
  readonly #username: string;
  #peer: P | undefined;
  #deadline: NodeJS.Timeout | undefined;

  constructor(parts: SessionParts, kind: SocketKind<P>, connection: Connection, username = '') {
    super(connection, parts.limits.frameRate);
    this.#parts = parts;
    this.#kind = kind;
    this.#username = username;
  }

  start(): void {
    const { limits, platform } = this.#parts;
    this.#deadline = setTimeout(this.#onDeadline.bind(this), limits.authorizeSeconds * SECOND);
    this.connection.ws.on('close', this.#onClose.bind(this));
    this.connection.send(socketEvents.version, { version: platform.version });
  }

  #onDeadline(): void {
    const reason = `Not authorized within ${this.#parts.limits.authorizeSeconds} seconds.`;
    // In turn, so that a client who asked in time is not punished for a slow answer.
    this.connection.enqueue(() => this.#peer ?? this.connection.close(CLOSE.timedOut, reason));
  }

  #onClose(): void {
    clearTimeout(this.#deadline);
    this.connection.enqueue(() => this.#leave());
  }

  async #identify(token: Credentials['token']): Promise<Visitor> {
    const { platform, account } = this.#parts;
    const { ip } = this.connection;
    // By address, so that opening more sockets does not make more viewers.
    const name = GUEST_PREFIX + platform.signer.digest('guest address', addressKey(ip)).slice(0, 8);
    const visitor = await (token
      ? account.visitors.ofNodeToken(token, ip)
      : account.visitors.refresh(platform.db.root, { loginId: null, name, ip }));
    if (!visitor) throw realtimeRefusals.invalid_token();
    return { ...visitor, domain: new URL(this.connection.origin).hostname };
  }

  async #admit({ token }: Credentials): Promise<P> {
    const { platform, roster } = this.#parts;
    const { connection } = this;
    const visitor = await this.#identify(token);
    const model = await this.#kind.findModel(this.#username);
    const reason = await roster.denial(visitor, model);
    if (reason) throw accessRefusals[reason]();
    const id = platform.random.token(9);
    const send = connection.send.bind(connection);
    const admitted: Peer = {
      connection,
      visitor,
      model,
      id,
      send,
      isHidden: false,
      channels: new Set(),
    };
    return admitted as P;
  }

  async #tellChange(changed: P, denial?: Denial): Promise<void> {
    const { hooks } = this.#kind;
    if (denial) return hooks.denied.forEach((listener) => listener(changed, denial));
    for (const listener of hooks.change) await listener(changed);
  }

  async #join(joiner: P, { compact, cursors: given }: Credentials): Promise<void> {
    const { connection } = this;
    const { feeds, templates } = this.#parts;
    const { hooks, channelsOf, describe } = this.#kind;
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

  async #authorize([, payload]: Message): Promise<void> {
    if (this.#peer) throw realtimeRefusals.already_authorized();
    let credentials: Credentials;
    try {
      credentials = parsePayload(socketRequests.authorize, payload);
      this.#peer = await this.#parts.roster.enrol(
        () => this.#admit(credentials),
        this.#tellChange.bind(this),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return sendFailure(this.connection, error);
    }
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    await this.#join(this.#peer, credentials).catch((cause: unknown) => {
      // Not even a Refusal may leave a socket half joined.
      throw new Error('A socket could not join.', { cause });
    });
  }

  protected async answer(message: Message): Promise<void> {
    const [name, payload] = message;
    if (name === socketRequests.authorize.name) return this.#authorize(message);
    const peer = this.#peer;
    if (!peer) throw realtimeRefusals.not_authorized();
    if (name === socketRequests.visibility.name) {
      peer.isHidden = parsePayload(socketRequests.visibility, payload).hidden;
      return this.#tellChange(peer);
    }
    const known = this.#kind.hooks.handlers.get(name);
    if (!known) throw realtimeRefusals.unknown_event();
    await known.handler(peer, parsePayload(known.event, payload) as never);
  }

  async #leave(): Promise<void> {
    const peer = this.#peer;
    if (!peer) return;
    const { roster, feeds } = this.#parts;
    roster.remove(peer);
    for (const channel of peer.channels) feeds.unfollow(peer, channel);
    for (const listener of this.#kind.hooks.leave) await listener(peer);
  }
}
