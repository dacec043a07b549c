import { fromCallback, type CallbackActorLogic } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import type { WireCommand, WireEvent } from '#machines/realtime/socket.ts';
import { lobbyEvents, socketEvents } from '#protocol/realtime/events.ts';
import { socketRequests } from '#protocol/realtime/requests.ts';
import { decodeFrame, type Message, type Templates } from '#protocol/realtime/wire.ts';
import { wantedEvents } from './events.ts';

/** What a frame means to the chart, if anything. It throws on a malformed one. */
function meaningOf([name, payload]: Message, version: string): WireEvent[] | undefined {
  switch (name) {
    case socketEvents.version.name:
      return socketEvents.version.payload.parse(payload).version === version
        ? [{ type: 'socket.greeted' }]
        : [{ type: 'socket.greeted' }, { type: 'server.upgraded' }];
    case socketEvents.authorized.name:
      return [{ type: 'socket.authorized' }];
    case socketEvents.caughtUp.name:
      return [{ type: 'socket.caughtUp', ...socketEvents.caughtUp.payload.parse(payload) }];
    case socketEvents.authorizeFailed.name: {
      const { errorType } = socketEvents.authorizeFailed.payload.parse(payload);
      return [{ type: 'socket.refused', code: errorType }];
    }
    case socketEvents.pong.name:
      return [{ type: 'socket.ponged' }];
    case lobbyEvents.restarting.name:
      return [{ type: 'server.restarting' }];
    case lobbyEvents.refresh.name:
      return [{ type: 'server.refresh' }];
    case lobbyEvents.toUser.name:
      return [{ type: 'server.message', text: lobbyEvents.toUser.payload.parse(payload).message }];
    default:
      return undefined;
  }
}

/** Holds one WebSocket, and translates between its frames and a chart's events. */
export function bindWire(app: App): CallbackActorLogic<WireCommand, { url: string }> {
  return fromCallback(({ input, sendBack, receive }) => {
    const socket = new WebSocket(new URL(input.url, location.href).href.replace(/^http/, 'ws'));
    let templates: Templates = {};

    function say(name: string, payload: object): void {
      if (socket.readyState === socket.OPEN) socket.send(JSON.stringify([name, payload]));
    }
    const reportVisibility = (): void =>
      say(socketRequests.visibility.name, { hidden: document.hidden });

    function hear(message: Message): void {
      const [name, payload] = message;
      if (name === socketEvents.templates.name) {
        ({ templates } = socketEvents.templates.payload.parse(payload));
        return;
      }
      const meaning = meaningOf(message, app.version);
      if (!meaning && !wantedEvents.has(name)) console.debug(`Nothing listens to ${name}.`);
      for (const event of meaning ?? []) sendBack(event);
      sendBack({ type: 'socket.received', name, payload } satisfies WireEvent);
      if (name !== socketEvents.authorized.name) return;
      document.addEventListener('visibilitychange', reportVisibility);
      if (document.hidden) reportVisibility();
    }

    const drop = (entry: unknown): void => console.warn('Dropped an unreadable message.', entry);
    socket.onmessage = ({ data }) => {
      for (const message of decodeFrame(String(data), templates, drop)) {
        try {
          hear(message);
        } catch {
          drop(message);
        }
      }
    };
    // An error is always followed by a close.
    socket.onerror = () => {};
    socket.onclose = () => sendBack({ type: 'socket.closed' } satisfies WireEvent);

    receive((command) => {
      if (command.type === 'socket.send') return say(command.name, command.payload);
      if (command.type === 'socket.ping') return say(socketRequests.ping.name, {});
      const token = command.asGuest ? null : app.identity().user.node_token;
      const { cursors } = command;
      say(socketRequests.authorize.name, { token, version: app.version, compact: true, cursors });
    });

    return () => {
      document.removeEventListener('visibilitychange', reportVisibility);
      socket.onmessage = socket.onclose = null;
      socket.close();
    };
  });
}
