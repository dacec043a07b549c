import type { PayloadOf, SocketEvent } from '#protocol/event.ts';
import { socketEvents } from '#protocol/realtime/events.ts';
import { realtimeRefusals } from '#protocol/realtime/refusals.ts';
import { socketRequests } from '#protocol/realtime/requests.ts';
import { fromPlain, parseJson, type Message, type Payload } from '#protocol/realtime/wire.ts';
import { Refusal } from '#protocol/refusal.ts';
import { findUnstorableText } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Rate } from '#server/platform/limiter.ts';
import { CLOSE, type Connection } from './connection.ts';

/** An answer repeats what the client called things, but never at any length. */
const ECHO_LENGTH = 100;

export function parsePayload<E extends SocketEvent>(event: E, payload: Payload): PayloadOf<E> {
  const { data, error } = event.payload.safeParse(payload);
  const [issue] = error?.issues ?? [];
  const field = issue ? issue.path.join('.').slice(0, ECHO_LENGTH) : findUnstorableText(data);
  if (field === undefined) return data as PayloadOf<E>;
  const cause = issue?.message ?? 'holds a character that is not text';
  throw shellRefusals.invalid_request({ field, reason: `${field}: ${cause}` });
}

function refuse(connection: Connection, refusal: Refusal, message?: Message): void {
  const { status, ...cause } = refusal.toJSON();
  const clientId = message?.[1].client_id;
  connection.send(socketEvents.refused, {
    ...cause,
    event: message?.[0].slice(0, ECHO_LENGTH) ?? null,
    ...(typeof clientId === 'string' && { client_id: clientId.slice(0, ECHO_LENGTH) }),
  });
}

/** Reads a socket's frames within the rate, and has each answered in turn. */
export abstract class FrameReader {
  protected readonly connection: Connection;
  readonly #rate: Rate;
  #windowEndsAtMs = 0;
  #framesInWindow = 0;

  constructor(connection: Connection, rate: Rate) {
    this.connection = connection;
    this.#rate = rate;
    connection.ws.on('ping', this.#onPing.bind(this)).on('message', this.#onFrame.bind(this));
  }

  /** A Refusal that it throws is sent to the client. */
  protected abstract answer(message: Message): Promise<void>;

  #isWithinRate(): boolean {
    const { connection } = this;
    const { count, seconds } = this.#rate;
    const nowMs = performance.now();
    if (nowMs >= this.#windowEndsAtMs) {
      this.#windowEndsAtMs = nowMs + seconds * SECOND;
      this.#framesInWindow = 0;
    }
    if (++this.#framesInWindow <= count) return connection.isOpen;
    if (!connection.isOpen) return false;
    const limit = `${count} frames in ${seconds} seconds`;
    const retryAfterSeconds = Math.ceil((this.#windowEndsAtMs - nowMs) / SECOND);
    refuse(connection, shellRefusals.too_many_requests({ limit, retryAfterSeconds }));
    connection.close(CLOSE.policy, `The limit is ${limit}.`);
    return false;
  }

  #onPing(data: Buffer): void {
    if (this.#isWithinRate()) this.connection.ws.pong(data);
  }

  #onFrame(data: Buffer, isBinary: boolean): void {
    const { connection } = this;
    if (!this.#isWithinRate()) return;
    const message = isBinary ? undefined : fromPlain(parseJson(data.toString()));
    if (!message) return refuse(connection, realtimeRefusals.bad_frame());
    // Out of turn, so that a slow database does not look like a dead line.
    if (message[0] === socketRequests.ping.name) return connection.send(socketEvents.pong, {});
    connection.enqueue(async () => {
      try {
        await connection.charge();
        // A last frame before the client hangs up still counts, but none after we have cut it off.
        if (!connection.wasCut) await this.answer(message);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refuse(connection, error, message);
      }
    });
  }
}
