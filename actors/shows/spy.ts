import { fromCallback, fromPromise, type EventObject } from 'xstate';
import { stopAll } from '#actors/room/socket.ts';
import { newIdempotencyKey } from '#actors/shell/action.ts';
import { spyMachine, type SpyEvent } from '#machines/shows/spy.machine.ts';
import { spyRoutes } from '#protocol/shows/routes.ts';
import { hasPostPay, pageHolder, watchFunds, type ShowRoom } from './room.ts';

const hear = (room: ShowRoom, send: (event: SpyEvent) => void): (() => void) =>
  stopAll([
    room.watch(
      ({ standing }) => standing.session?.kind === 'spy',
      (isSpying) => send({ type: isSpying ? 'spy.started' : 'spy.ended' }),
    ),
    watchFunds(room, (balance) => {
      const meter = room.record()?.standing.session?.meter;
      if (!meter) return;
      send({
        ...{ type: 'funds.changed', balance, hasPostPay: hasPostPay(room.app) },
        pricePerMinute: meter.tariff.pricePerMinute,
        // Until paid video flows, and during a pause, the held tick is not being used up.
        isPreview: meter.state !== 'running',
      });
    }),
  ]);

export function bindSpy(room: ShowRoom): typeof spyMachine {
  const { app, params } = room;
  return spyMachine.provide({
    actors: {
      hearSpy: fromCallback<EventObject, void>(({ sendBack }) => hear(room, sendBack)),
      holdPage: pageHolder(app),
      loadQuote: fromPromise(({ signal }) => app.api(spyRoutes.quote, { params, signal })),
      // A second start joins the first, so a retry needs no key of its own.
      startSpy: fromPromise(({ input }) => {
        const body = { expected_price: input?.cost_per_minute, expected_tip: input?.startup_tip };
        return app.api(spyRoutes.start, { params, body, idempotencyKey: newIdempotencyKey() });
      }),
      endSpy: fromPromise<unknown, void>(() => app.api(spyRoutes.end, { params })),
    },
    actions: {
      askToLogIn: () => app.openModal({ name: 'login' }),
      toastEnded: () => app.toast({ appearance: 'success', text: { key: 'shows:spy.ended' } }),
      toastFailure: (_, { error }) => app.toastFailure(error),
    },
  });
}
