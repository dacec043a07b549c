import type { Denial } from '#protocol/access/refusals.ts';
import type { PayloadOf, SocketEvent } from '#protocol/event.ts';
import type { User, Visitor } from '#server/account/index.ts';
import type { Connection } from './connection.ts';

/** An authorized socket. `visitor` and `model` are replaced whenever they change. */
export interface Peer<Model extends User | null = User | null> {
  readonly connection: Connection;
  /** Opaque, and never used again. */
  readonly id: string;
  /** The channels that it follows. */
  readonly channels: Set<string>;
  visitor: Visitor;
  /** Whose room this is. Null on the lobby socket. */
  model: Model;
  isHidden: boolean;
  /** To this socket alone. It is not stored, so nothing replays it. */
  send: <E extends SocketEvent>(event: E, payload: PayloadOf<E>) => void;
}

export type LobbyPeer = Peer<null>;
export type RoomPeer = Peer<User>;

type Listener<P extends Peer> = (peer: P) => unknown;

/** How a higher area takes part in one kind of socket. Each socket's calls come one at a time. */
export interface SocketHooks<P extends Peer> {
  /** Answers a client's event. A Refusal that it throws reaches the client as `v3.error`. */
  handle: <E extends SocketEvent>(
    event: E,
    handler: (peer: P, payload: PayloadOf<E>) => unknown,
  ) => void;
  /**
   * Sends the present state to a socket whose missed events cannot be replayed, and to each that
   * is new to a room. Events after `heads`, which is by feed, follow it.
   */
  onSnapshot: (listener: (peer: P, heads: Record<string, number>) => unknown) => void;
  /** Runs after the replay or the snapshot, and before any new event. */
  onJoin: (listener: Listener<P>) => void;
  /** The visitor, the model or `isHidden` may have changed, and access still holds. */
  onChange: (listener: Listener<P>) => void;
  /** The last word to a socket that is about to be closed, as it has lost its access. */
  onDenied: (listener: (peer: P, reason: Denial) => void) => void;
  onLeave: (listener: Listener<P>) => void;
}

export interface Hooks<P extends Peer> {
  handlers: Map<string, { event: SocketEvent; handler: (peer: P, payload: never) => unknown }>;
  snapshot: ((peer: P, heads: Record<string, number>) => unknown)[];
  join: Listener<P>[];
  change: Listener<P>[];
  denied: ((peer: P, reason: Denial) => void)[];
  leave: Listener<P>[];
}

export function createHooks<P extends Peer>(): [Hooks<P>, SocketHooks<P>] {
  const hooks: Hooks<P> = {
    handlers: new Map(),
    snapshot: [],
    join: [],
    change: [],
    denied: [],
    leave: [],
  };
  return [
    hooks,
    {
      handle(event, handler) {
        if (hooks.handlers.has(event.name)) throw new Error(`${event.name} has two handlers.`);
        hooks.handlers.set(event.name, { event, handler });
      },
      onSnapshot: (listener) => void hooks.snapshot.push(listener),
      onJoin: (listener) => void hooks.join.push(listener),
      onChange: (listener) => void hooks.change.push(listener),
      onDenied: (listener) => void hooks.denied.push(listener),
      onLeave: (listener) => void hooks.leave.push(listener),
    },
  ];
}
