import { useEffect, useEffectEvent } from 'react';
import type { PayloadOf, SocketEvent } from '#protocol/event.ts';
import { socketEvents } from '#protocol/realtime/events.ts';
import { useApp } from './useApp.ts';

/**
 * Calls `refresh` on any of these lobby events, and when the socket may have missed one. The list
 * must be a constant.
 */
export function useLive(events: readonly SocketEvent[], refresh: () => void): void {
  const app = useApp();
  const hear = useEffectEvent(refresh);
  useEffect(() => {
    const stops = [
      ...events.map((event) => app.onLobbyEvent(event, () => hear())),
      app.onLobbyEvent(socketEvents.authorized, ({ resumed }) => resumed || hear()),
    ];
    return () => stops.forEach((stop) => stop());
  }, [app, events]);
}

/** Hears one event of the lobby socket for as long as the component is mounted. */
export function useLobbyEvent<E extends SocketEvent>(
  event: E,
  listener: (payload: PayloadOf<E>) => unknown,
): void {
  const app = useApp();
  const hear = useEffectEvent(listener);
  useEffect(() => app.onLobbyEvent(event, (payload) => hear(payload)), [app, event]);
}
