import { useEffect, useEffectEvent } from 'react';
import type { SocketEvent } from '#protocol/event.ts';
import { useApp } from '../shell/useApp.ts';

/** Calls `reload` whenever the lobby socket brings this event. */
export function useReloadOn(event: SocketEvent, reload: () => void): void {
  const app = useApp();
  const hear = useEffectEvent(reload);
  useEffect(() => app.onLobbyEvent(event, () => hear()), [app, event]);
}
