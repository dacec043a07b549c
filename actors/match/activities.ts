import { fromCallback, type CallbackActorLogic, type EventObject } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import type { SocketEvent } from '#protocol/event.ts';
import { HEARTBEAT_MS } from '#protocol/match/common.ts';
import { Refusal } from '#protocol/refusal.ts';

type Activity = CallbackActorLogic<EventObject, void>;

const NOWHERE = { status: 1, match: null, isWaiting: false };

/** If `giveUp` is lost, the place lapses and the closing connection ends the chat. */
export const keepPlace = (app: App, giveUp: () => Promise<unknown>): Activity =>
  fromCallback(() => {
    const release = app.holdPage();
    return () => {
      release();
      giveUp().catch(() => {});
    };
  });

/** Asks the server how things stand: at once, on each heartbeat, and on each of the events. */
export const follow = (
  app: App,
  events: Record<string, SocketEvent>,
  load: (signal: AbortSignal) => Promise<unknown>,
): Activity =>
  fromCallback(({ sendBack }) => {
    const tell = (standing: unknown): void => sendBack({ type: 'standing.heard', standing });
    let asking = new AbortController();
    function ask(): void {
      asking.abort();
      asking = new AbortController();
      load(asking.signal).then(tell, (error: unknown) => {
        // Asking for the next one then meets the same refusal, and shows it.
        if (error instanceof Refusal && error.httpStatus < 500) tell(NOWHERE);
      });
    }
    ask();
    const timer = setInterval(ask, HEARTBEAT_MS);
    const stops = Object.values(events).map((event) => app.onLobbyEvent(event, ask));
    return () => {
      clearInterval(timer);
      asking.abort();
      stops.forEach((stop) => stop());
    };
  });
