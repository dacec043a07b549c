import { fromCallback, type ActorRefFrom, type EventObject } from 'xstate';
import { onSocketEvent, sendOn } from '#actors/realtime/events.ts';
import { chatMachine, type ChatEvent } from '#machines/room/chat.machine.ts';
import {
  entriesOfHistory,
  entryOfLine,
  entryOfTip,
  type Entry,
} from '#machines/room/transcript.ts';
import { moderationEvents } from '#protocol/moderation/events.ts';
import { socketEvents } from '#protocol/realtime/events.ts';
import { Refusal } from '#protocol/refusal.ts';
import { roomEvents, roomRequests } from '#protocol/room/events.ts';
import { tipEvents } from '#protocol/tips/events.ts';
import { socketOf, stopAll, watchSocket } from './socket.ts';

export type ChatActor = ActorRefFrom<typeof chatMachine>;

/** `crypto.randomUUID` is missing on a site that is tried out over plain HTTP. */
export const newClientId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');

const hearChat = fromCallback<EventObject, void>(({ system, sendBack }) => {
  const socket = socketOf(system);
  const send: (event: ChatEvent) => void = sendBack;
  const add = (entry: Entry): void => send({ type: 'entry.arrived', entry });
  return stopAll([
    onSocketEvent(socket, roomEvents.message, (line) => add(entryOfLine(line))),
    onSocketEvent(socket, tipEvents.received, (tip) => add(entryOfTip(tip))),
    onSocketEvent(socket, roomEvents.notice, ({ id, type, message }) =>
      add({ kind: 'notice', key: `notice-${id}`, notice: type, text: message }),
    ),
    onSocketEvent(socket, roomEvents.subject, ({ subject }, { seq }) => {
      // A snapshot repeats the subject without a number, and that is no news.
      if (seq === undefined || !subject) return;
      add({ kind: 'notice', key: `subject-${seq}`, notice: 'subject', text: subject });
    }),
    onSocketEvent(socket, moderationEvents.moderate, (change, { seq }) =>
      add({ kind: 'moderation', key: `moderation-${seq}`, change, text: '' }),
    ),
    onSocketEvent(socket, moderationEvents.clearUser, ({ username }) =>
      send({ type: 'user.cleared', username }),
    ),
    onSocketEvent(socket, roomEvents.history, (history) =>
      send({ type: 'history.arrived', entries: entriesOfHistory(history) }),
    ),
    onSocketEvent(socket, roomEvents.permission, (permission) =>
      send({ type: 'permission.changed', permission }),
    ),
    onSocketEvent(socket, roomEvents.accepted, ({ client_id }) =>
      send({ type: 'line.accepted', clientId: client_id }),
    ),
    onSocketEvent(socket, socketEvents.refused, ({ client_id, errorType, error, ...details }) => {
      if (client_id === undefined) return;
      const refusal = new Refusal(errorType, 400, error, details);
      send({ type: 'line.refused', clientId: client_id, refusal });
    }),
    watchSocket(
      socket,
      (snapshot) => snapshot.hasTag('joined'),
      (isJoined) => send({ type: isJoined ? 'socket.joined' : 'socket.dropped' }),
    ),
  ]);
});

export const boundChat = chatMachine.provide({
  actors: { hearChat },
  actions: {
    say({ system }, { lines }) {
      for (const { text, clientId } of lines) {
        sendOn(socketOf(system), roomRequests.message, { message: text, client_id: clientId });
      }
    },
  },
});
