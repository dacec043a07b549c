import type * as z from 'zod/mini';

/** One row of the realtime catalogue: a socket event and the shape of its payload. */
export interface SocketEvent<Schema extends z.ZodMiniObject = z.ZodMiniObject> {
  name: string;
  summary: string;
  payload: Schema;
}

export type PayloadOf<E extends SocketEvent> = z.output<E['payload']>;

export function event<Schema extends z.ZodMiniObject>(
  name: string,
  summary: string,
  payload: Schema,
): SocketEvent<Schema> {
  return { name, summary, payload };
}
