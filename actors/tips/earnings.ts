import { fromCallback, fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { earningsMachine, type EarningsEvent } from '#machines/tips/earnings.machine.ts';
import { socketEvents } from '#protocol/realtime/events.ts';
import { tipEvents, type Earnings } from '#protocol/tips/events.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';

export function bindEarnings(app: App): typeof earningsMachine {
  return earningsMachine.provide({
    actors: {
      fetchEarnings: fromPromise<Earnings, void>(({ signal }) =>
        app.api(tipRoutes.earnings, { signal }),
      ),
      listen: fromCallback(({ sendBack }) => {
        const send = (event: EarningsEvent): void => sendBack(event);
        const stops = [
          app.onLobbyEvent(tipEvents.earnings, (report) =>
            send({ type: 'earnings.reported', report }),
          ),
          app.onLobbyEvent(socketEvents.authorized, ({ resumed }) => {
            if (!resumed) send({ type: 'earnings.reload' });
          }),
        ];
        return () => stops.forEach((stop) => stop());
      }),
    },
  });
}
