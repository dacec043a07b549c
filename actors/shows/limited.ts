import { fromCallback, fromPromise, type EventObject } from 'xstate';
import { stopAll } from '#actors/room/socket.ts';
import { limitedMachine, type LimitedEvent } from '#machines/shows/limited.machine.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { showEvents } from '#protocol/shows/events.ts';
import { limitedRoutes } from '#protocol/shows/routes.ts';
import { pageHolder, type ShowRoom } from './room.ts';

function newsOf({ limited }: RoomRecord) {
  if (!limited?.purchased_ticket) return 'ticket.gone';
  return limited.state === 'running' ? 'show.started' : 'ticket.held';
}

const hear = (room: ShowRoom, send: (event: LimitedEvent) => void): (() => void) =>
  stopAll([
    room.watch(newsOf, (type) => send({ type })),
    room.hear(showEvents.limitedEnd, ({ outcome }) => send({ type: 'limited.ended', outcome })),
  ]);

export function bindLimited(room: ShowRoom): typeof limitedMachine {
  const { app, params } = room;
  return limitedMachine.provide({
    actors: {
      hearLimited: fromCallback<EventObject, void>(({ sendBack }) => hear(room, sendBack)),
      holdPage: pageHolder(app),
      buy: fromPromise(({ input }) => {
        const body = { id: input?.showId, expected_price: input?.price };
        const route = limitedRoutes[input?.item ?? 'ticket'];
        return app.api(route, { params, body, idempotencyKey: input?.key });
      }),
    },
    actions: {
      askToLogIn: () => app.openModal({ name: 'login' }),
      announceInChat: () => room.announce('ticket'),
      toastBought: (_, { item }) =>
        app.toast({ appearance: 'success', text: { key: `shows:limited.bought.${item}` } }),
      toastEnded: (_, { outcome }) =>
        app.toast({ appearance: 'info', text: { key: `shows:limited.ended.${outcome}` } }),
    },
  });
}
