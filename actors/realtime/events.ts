import type * as z from 'zod/mini';
import type { SendFrame, SocketMessage } from '#machines/realtime/socket.ts';
import type { PayloadOf, SocketEvent } from '#protocol/event.ts';
import { socketEvents, type Position } from '#protocol/realtime/events.ts';

/** A running lobbySocket or roomSocket chart. */
export interface SocketRef {
  on: (
    type: 'socket.message',
    listener: (message: SocketMessage) => void,
  ) => { unsubscribe: () => void };
  send: (event: SendFrame) => void;
  getSnapshot: () => { hasTag: (tag: 'joined') => boolean };
}

/** The events that some part of this tab has asked for. Any other is only logged. */
export const wantedEvents = new Set<string>();

/**
 * Hears one event of the catalogue, parsed, until the returned function is called. A stored event
 * also has its `seq`, which orders it among the others of its feed.
 */
export function onSocketEvent<E extends SocketEvent>(
  socket: SocketRef,
  event: E,
  listener: (payload: PayloadOf<E>, position: Partial<Position>) => void,
): () => void {
  wantedEvents.add(event.name);
  const subscription = socket.on('socket.message', ({ name, payload }) => {
    if (name !== event.name) return;
    const parsed = event.payload.safeParse(payload);
    if (!parsed.success) return console.warn(`Dropped a malformed ${name}.`, parsed.error);
    try {
      listener(parsed.data as PayloadOf<E>, payload);
    } catch (error) {
      // One faulty listener must not take the socket down for all the others.
      console.error(error);
    }
  });
  return () => subscription.unsubscribe();
}

/** Says a frame if the socket has joined, and tells whether it had. */
export function sendOn<E extends SocketEvent>(
  socket: SocketRef,
  { name }: E,
  payload: z.input<E['payload']>,
): boolean {
  const isJoined = socket.getSnapshot().hasTag('joined');
  if (isJoined) socket.send({ type: 'socket.send', name, payload });
  return isJoined;
}

/**
 * Runs now if the socket has joined, and again each time that it joins: the moment to resend what
 * was not answered, and to restart what the server forgets with a socket, such as the user list.
 */
export function whenJoined(socket: SocketRef, act: () => void): () => void {
  if (socket.getSnapshot().hasTag('joined')) act();
  return onSocketEvent(socket, socketEvents.authorized, () => act());
}
