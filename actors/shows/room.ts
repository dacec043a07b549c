import { fromCallback, type EventObject } from 'xstate';
import { onSocketEvent } from '#actors/realtime/events.ts';
import type { RoomActor } from '#actors/room/room.ts';
import type { App, Unsubscribe } from '#actors/shell/app.ts';
import type { PayloadOf, SocketEvent } from '#protocol/event.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';

/** The open room, as the charts of its shows use it. */
export interface ShowRoom {
  app: App;
  params: { username: string };
  record: () => RoomRecord | undefined;
  /** Calls back at the start, and whenever `read` gives something new. */
  watch: <Value>(
    read: (record: RoomRecord) => Value,
    onChange: (value: Value, record: RoomRecord) => void,
  ) => Unsubscribe;
  hear: <E extends SocketEvent>(event: E, listener: (payload: PayloadOf<E>) => void) => Unsubscribe;
  /** A line that only this viewer's chat shows. */
  announce: (notice: 'private' | 'ticket') => void;
}

/** For a room that is ready. */
export function showRoomOf(app: App, room: RoomActor): ShowRoom {
  const { context, children } = room.getSnapshot();
  const record = (): RoomRecord | undefined => room.getSnapshot().context.record;
  return {
    app,
    record,
    params: { username: context.username },
    watch(read, onChange) {
      let last: unknown[] = [];
      function look(): void {
        const now = record();
        if (!now) return;
        const value = read(now);
        if (last.length > 0 && last[0] === value) return;
        last = [value];
        onChange(value, now);
      }
      look();
      const subscription = room.subscribe(look);
      return () => subscription.unsubscribe();
    },
    hear: (event, listener) =>
      children.roomSocket ? onSocketEvent(children.roomSocket, event, listener) : () => {},
    announce(notice) {
      const entry = { kind: 'show', key: `${notice}-${Date.now()}`, text: '', notice } as const;
      children.chat?.send({ type: 'entry.arrived', entry });
    },
  };
}

export const pageHolder = (app: App) => fromCallback<EventObject, void>(() => app.holdPage());

export const hasPostPay = (app: App): boolean =>
  app.settings.getSnapshot().context.values.postpay === '1';

/** A tick changes the balance and the reading over two sockets, so we wait until both are in. */
const SETTLE_MS = 700;

/** Calls back with the balance once it, and the viewer's meter, have changed and come to rest. */
export function watchFunds(room: ShowRoom, onChange: (balance: number) => void): Unsubscribe {
  const { wallet } = room.app;
  let timer: ReturnType<typeof setTimeout> | undefined;
  function lookSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => onChange(wallet.getSnapshot().context.tokens), SETTLE_MS);
  }
  const balances = wallet.subscribe(lookSoon);
  const stopWatching = room.watch(({ standing }) => standing.session?.meter, lookSoon);
  return () => {
    clearTimeout(timer);
    balances.unsubscribe();
    stopWatching();
  };
}
