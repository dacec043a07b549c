import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import type { PayloadOf, SocketEvent } from '#protocol/event.ts';
import type { Templates } from '#protocol/realtime/wire.ts';
import { Parcel } from './parcel.ts';
import { writeNow } from './write-now.ts';

/** Close codes. Those from 4000 up are ours, and end in the matching HTTP status. */
export const CLOSE = {
  policy: 1008,
  failure: 1011,
  restarting: 1012,
  loginEnded: 4401,
  denied: 4403,
  timedOut: 4408,
} as const;

/** With this much work waiting, the socket is not read until it has been done. */
const MAX_WAITING_TASKS = 32;
const MAX_HELD_PARCELS = 1000;

export interface ConnectionParts {
  ws: WebSocket;
  /** The stream under `ws`. */
  socket: Duplex;
  ip: string;
  /** The site's origin, as this visitor reaches it. */
  origin: string;
  /** The browser's, as two letters. */
  language: string;
}

/** What all the connections of a gateway share. */
export interface Host {
  backlogBytes: number;
  /** Counts against what an address may ask of the server, and throws a Refusal past that. */
  charge: (ip: string) => Promise<void>;
  onSlowReader: () => void;
  onFailure: (error: unknown) => void;
}

/** One open socket: what it is sent, and the order in which its work is done. */
export class Connection {
  readonly ws: WebSocket;
  readonly ip: string;
  readonly origin: string;
  readonly language: string;
  /** The server has closed it. */
  wasCut = false;
  /** Set once the client has been sent them. Until then, frames are plain. */
  templates: Templates | undefined;

  readonly #socket: Duplex;
  readonly #host: Host;
  #lastTask = Promise.resolve();
  #waitingTasks = 0;
  #holds = 0;
  #held: Parcel[] | undefined;

  constructor(parts: ConnectionParts, host: Host) {
    this.#host = host;
    this.#socket = parts.socket;
    this.ws = parts.ws;
    this.ip = parts.ip;
    this.origin = parts.origin;
    this.language = parts.language;
  }

  charge(): Promise<void> {
    return this.#host.charge(this.ip);
  }

  get isOpen(): boolean {
    return this.ws.readyState === this.ws.OPEN;
  }

  /** Sends at once, ahead of anything held. */
  send<E extends SocketEvent>(event: E, payload: PayloadOf<E>): void {
    this.write(new Parcel([[event.name, event.payload.parse(payload)]]));
  }

  write(parcel: Parcel): void {
    if (!this.isOpen) return;
    if (this.#socket.writableLength > this.#host.backlogBytes) return this.#dropSlowReader();
    // Past `ws`, which would frame it again for each socket. Without compression, `ws` holds
    // nothing back, so its own frames and ours cannot get out of order.
    const bytes = parcel.bytes(this.templates);
    if (bytes.length > 0) writeNow(this.#socket, bytes);
  }

  /** Sends what is meant for many, unless {@link hold} is keeping it back. */
  deliver(parcel: Parcel): void {
    if (this.#holds === 0) this.write(parcel);
    else if ((this.#held ??= []).push(parcel) > MAX_HELD_PARCELS) this.#dropSlowReader();
  }

  /** Keeps deliveries back until the returned function is called. */
  hold(): () => void {
    this.#holds++;
    return () => {
      if (--this.#holds > 0) return;
      const held = this.#held ?? [];
      this.#held = undefined;
      for (const parcel of held) this.write(parcel);
    };
  }

  /** Runs after all earlier tasks, so a client may send frames without waiting for answers. */
  enqueue(task: () => unknown): void {
    if (++this.#waitingTasks === MAX_WAITING_TASKS) this.ws.pause();
    this.#lastTask = this.#lastTask.then(async () => {
      try {
        await task();
      } catch (error) {
        this.#host.onFailure(error);
        this.close(CLOSE.failure, 'Something went wrong on our side.');
      }
      if (--this.#waitingTasks === 0 && this.ws.isPaused) this.ws.resume();
    });
  }

  /** Resolves when every task so far is done. */
  settled(): Promise<void> {
    return this.#lastTask;
  }

  /** What was sent before still arrives. `reason` has at most 123 bytes. */
  close(code: number, reason: string): void {
    this.wasCut = true;
    this.ws.close(code, reason);
  }

  /** It reconnects and catches up from the database, where waiting costs no memory. */
  #dropSlowReader(): void {
    this.#held = undefined;
    if (this.isOpen) this.#host.onSlowReader();
    this.ws.terminate();
  }
}
