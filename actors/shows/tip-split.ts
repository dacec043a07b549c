import { fromCallback, fromPromise, type EventObject } from 'xstate';
import { tipSplitMachine, type TipSplitEvent } from '#machines/shows/tip-split.machine.ts';
import { splitRoutes } from '#protocol/shows/routes.ts';
import type { ShowRoom } from './room.ts';

function hear(room: ShowRoom, send: (event: TipSplitEvent) => void): () => void {
  let isHeld = false;
  return room.watch(
    ({ tipSplit: { id, mode }, standing }) =>
      id !== null && id === standing.splitId ? mode : null,
    (mode) => {
      if (mode === 'proposed') send({ type: 'share.held' });
      else if (mode !== null || isHeld) send({ type: 'split.settled', isPaid: mode === 'success' });
      isHeld = mode === 'proposed';
    },
  );
}

export function bindTipSplit(room: ShowRoom): typeof tipSplitMachine {
  const { app, params } = room;
  return tipSplitMachine.provide({
    actors: {
      hearSplit: fromCallback<EventObject, void>(({ sendBack }) => hear(room, sendBack)),
      holdShare: fromPromise(({ input }) => {
        if (!input) throw new Error('A share was sent before it was chosen.');
        const { terms, splitId: id, key: idempotencyKey } = input;
        if (id === null)
          return app.api(splitRoutes.propose, { params, body: terms, idempotencyKey });
        const body = { id, expected_price: terms.split_amount };
        return app.api(splitRoutes.join, { params, body, idempotencyKey });
      }),
    },
    actions: {
      askToSignUp: () => app.openModal({ name: 'signUp', reason: 'tip' }),
      toastSettled: (_, { isPaid }) =>
        app.toast({
          appearance: isPaid ? 'success' : 'info',
          text: { key: isPaid ? 'shows:split.paid' : 'shows:split.returned' },
        }),
    },
  });
}
