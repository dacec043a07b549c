import { fromCallback, fromPromise, type EventObject } from 'xstate';
import { markPrivate } from '#actors/diagnostics/privates.ts';
import { stopAll } from '#actors/room/socket.ts';
import { privateMachine, type PrivateEvent } from '#machines/shows/private.machine.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { showEvents } from '#protocol/shows/events.ts';
import { privateRoutes } from '#protocol/shows/routes.ts';
import { secondsAffordable } from '#protocol/shows/ticks.ts';
import { hasPostPay, watchFunds, type ShowRoom } from './room.ts';

function newsOf({ standing: { session } }: RoomRecord) {
  if (session?.kind !== 'private') return 'private.over';
  return session.state === 'running' ? 'private.started' : 'private.pending';
}

function hear(room: ShowRoom, send: (event: PrivateEvent) => void): () => void {
  const { app } = room;
  return stopAll([
    room.watch(newsOf, (type) => send({ type })),
    room.hear(showEvents.declined, () => send({ type: 'private.refused', outcome: 'declined' })),
    room.hear(showEvents.expired, ({ isWithdrawn }) => {
      if (!isWithdrawn) send({ type: 'private.refused', outcome: 'expired' });
    }),
    room.hear(showEvents.requestFailed, ({ error }) => {
      send({ type: 'private.refused', outcome: 'failed' });
      if (error) app.toast({ appearance: 'info', text: error });
    }),
    watchFunds(room, (balance) => {
      const meter = room.record()?.standing.session?.meter;
      if (!meter) return;
      const secondsLeft = hasPostPay(app) ? Infinity : secondsAffordable(meter, balance);
      send({ type: 'time.changed', secondsLeft });
    }),
  ]);
}

export function bindPrivate(room: ShowRoom): typeof privateMachine {
  const { app, params } = room;
  return privateMachine.provide({
    actors: {
      hearPrivate: fromCallback<EventObject, void>(({ sendBack }) => hear(room, sendBack)),
      holdPage: fromCallback<EventObject, void>(() => stopAll([app.holdPage(), markPrivate()])),
      requestPrivate: fromPromise(({ input }) => {
        const { terms, key } = input ?? {};
        const body = {
          ...{ exclusive: terms?.isExclusive, expected_terms: terms },
          expected_price: terms?.tariff.pricePerMinute,
        };
        return app.api(privateRoutes.request, { params, body, idempotencyKey: key });
      }),
      endPrivate: fromPromise<unknown, void>(() => app.api(privateRoutes.end, { params })),
    },
    actions: {
      askToLogIn: () => app.openModal({ name: 'login' }),
      clearToasts: () => app.toasts.send({ type: 'toasts.clear' }),
      announceInChat: () => room.announce('private'),
      warnOfLowTime: () => app.toast({ appearance: 'warning', text: { key: 'shows:private.low' } }),
      toastRefused(_, { outcome }) {
        const values = { name: room.record()?.user.displayName ?? params.username };
        const appearance = outcome === 'failed' ? 'error' : 'info';
        app.toast({ appearance, text: { key: `shows:private.${outcome}`, values } });
      },
      toastEnded: () => app.toast({ appearance: 'success', text: { key: 'shows:private.ended' } }),
      toastFailure: (_, { error }) => app.toastFailure(error),
    },
  });
}
